"""Losses on text that the models never saw, through the `bot` command, and the time saved over classic training.

python -m benchmarks.training --posts FILE --continuous FILE --names FILE
"""

import json
import subprocess
import sys
import time
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from trainer.readers import ReadOptions, read_file
from trainer.vocabulary import Vocabulary
from trainer.words import identity

FILE = click.Path(exists=True, path_type=Path)
WINDOW, BATCH, WINDOWS_SCORED = 100, 256, 4096


class Home:
    def __init__(self, folder: Path, training: str, test: str, *reading: str) -> None:
        self.folder, self.test = folder, [str(folder / "test"), *reading]
        self.bot("init")
        (folder / "training").write_text(training, encoding="utf-8")
        (folder / "test").write_text(test, encoding="utf-8")
        self.bot("import", folder / "training", *reading)

    def bot(self, *arguments: object) -> str:
        command = [sys.executable, "-m", "bot", "--home", self.folder, *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def train(self, name: str, *options: object) -> dict:
        started = time.monotonic()
        self.bot("train", name, "--seed", 0, "--device", "cpu", *options)
        whole = time.monotonic() - started
        last = json.loads(self.bot("models", "--json"))[0]["curve"][-1]
        loss = json.loads(self.bot("score", *self.test, "--model", name, "--json"))["nats_per_char"]
        return {"loss": round(loss, 4), "steps": last["step"], "seconds": last["seconds"], "command": round(whole, 1)}


def split(path: Path) -> tuple[list[str], list[str]]:
    """A tenth of the distinct posts, by a hash of their words."""
    texts = list(dict.fromkeys(item.text for item in read_file(path, ReadOptions()) if not item.dropped))
    test = {text for text in texts if zlib.crc32(identity(text).encode()) % 10 == 0}
    return [text for text in texts if text not in test], [text for text in texts if text in test]


def classic(training: list[str], test: list[str], seconds: float) -> dict:
    """gru-2x512 as it is usually trained: a whole window is read to predict one character."""
    torch.manual_seed(0)
    vocabulary = Vocabulary.of(training, "basic")
    known, new = (
        torch.from_numpy(vocabulary.encode_posts(texts)).long().unfold(0, WINDOW + 1, 1) for texts in (training, test)
    )
    embedding, cells = nn.Embedding(len(vocabulary), 48), nn.GRU(48, 512, 2, batch_first=True, dropout=0.4)
    head = nn.Sequential(nn.BatchNorm1d(512), nn.Dropout(0.4), nn.Linear(512, len(vocabulary)))
    model = nn.ModuleList([embedding, cells, head])
    optimiser = torch.optim.Adam(model.parameters(), 3e-4)

    def loss(windows: torch.Tensor) -> torch.Tensor:
        return cross_entropy(head(cells(embedding(windows[:, :-1]))[0][:, -1]), windows[:, -1])

    started, steps = time.monotonic(), 0
    while (spent := time.monotonic() - started) < seconds:
        optimiser.zero_grad()
        loss(known[torch.randint(len(known), (BATCH,))]).backward()
        optimiser.step()
        steps += 1
    model.eval()
    with torch.inference_mode():
        losses = [loss(batch) for batch in new[torch.randperm(len(new))[:WINDOWS_SCORED]].split(BATCH)]
    return {"loss": round(torch.stack(losses).mean().item(), 4), "steps": steps, "seconds": round(spent, 1)}


def report(title: str, result: dict) -> None:
    print(f"{title:44}{json.dumps(result)}", flush=True)


@click.command(help=__doc__)
@click.option("--posts", type=FILE)
@click.option("--continuous", type=FILE)
@click.option("--names", type=FILE)
@click.option("--baseline-seconds", default=300)
def main(posts: Path | None, continuous: Path | None, names: Path | None, baseline_seconds: int) -> None:
    with TemporaryDirectory() as folder:
        if names:
            home = Home(Path(folder) / "names", *map(json.dumps, split(names)))
            report("names, 60 s", home.train("a", "--seconds", 60, "--alphabet", "full"))
        if continuous:
            text = continuous.read_text(encoding="utf-8")
            cut = len(text) * 9 // 10
            home = Home(Path(folder) / "continuous", text[:cut], text[cut:], "--continuous")
            report("continuous text, 240 s", home.train("a", "--seconds", 240, "--alphabet", "full"))
        if posts:
            home = Home(Path(folder) / "posts", *map(json.dumps, split(posts)))
            for seconds in (30, 300):
                report(f"posts, {seconds} s", home.train(f"s{seconds}", "--seconds", seconds, "--alphabet", "basic"))
            report("classic gru-2x512", baseline := classic(*split(posts), baseline_seconds))
            for steps in (10 * 2**power for power in range(12)):
                ours = home.train(f"n{steps}", "--steps", steps, "--checks", 1, "--no-blend", "--alphabet", "basic")
                if ours["loss"] <= baseline["loss"]:
                    report(
                        "the same loss, network alone", ours | {"ratio": round(baseline["seconds"] / ours["seconds"])}
                    )
                    break


if __name__ == "__main__":
    main()
