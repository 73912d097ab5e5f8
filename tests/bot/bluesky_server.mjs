// Bluesky's reference server, with an identity directory of its own so that no account is registered in public.
// Usage: node serve.mjs FOLDER_WITH_NODE_MODULES DATA_FOLDER DIRECTORY_PORT SERVER_PORT
import { randomBytes } from "node:crypto";
import { createRequire } from "node:module";
import { Server } from "node:net";

const [installed, dataDirectory, directoryPort, serverPort] = process.argv.slice(2);
const require = createRequire(`${installed}/`);
const { PlcServer, Database } = require("@did-plc/server");
const { PDS, envToCfg, envToSecrets } = await import(require.resolve("@atproto/pds"));

// Neither has a setting for the interface.
const { listen } = Server.prototype;
Server.prototype.listen = function (port) {
  return listen.call(this, port, "127.0.0.1");
};

const secret = () => randomBytes(32).toString("hex");
const settings = {
  port: Number(serverPort),
  didPlcUrl: `http://127.0.0.1:${directoryPort}`,
  dataDirectory,
  blobstoreDiskLocation: `${dataDirectory}/blobs`,
  serviceHandleDomains: [".test"],
  devMode: true,
  inviteRequired: false,
  rateLimitsEnabled: true,
  adminPassword: secret(),
  jwtSecret: secret(),
  plcRotationKeyK256PrivateKeyHex: secret(),
};
await PlcServer.create({ db: Database.mock(), port: Number(directoryPort) }).start();
await (await PDS.create(envToCfg(settings), envToSecrets(settings))).start();
console.log("ready");
