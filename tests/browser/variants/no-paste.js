// An editor that lets only part of a scripted paste through.
const transfer = DataTransfer.prototype.getData;
DataTransfer.prototype.getData = function (type) {
  return transfer.call(this, type).slice(0, 5);
};
