"""The kinds of model. Each class is imported when it is needed, so an n-gram loads without torch."""

from typing import NamedTuple


class Kind(NamedTuple):
    model: str  # a `Model` with `from_file`
    task: str = ""  # a `Task(texts, options, seed, device)` with a recipe of its own, which `bot train KIND` runs


KINDS = {
    "ngram": Kind("trainer.ngram:Ngram"),
    "rnn": Kind("trainer.rnn:Rnn"),
    "blend": Kind("trainer.blend:Blend"),
    "pretrained": Kind("trainer.pretrained:Pretrained", "trainer.pretrained_training:PretrainedTask"),
}
TASK_OPTIONS = ("learning_rate", "steps", "checks")  # all of such a recipe that the operator may change


def tasks() -> dict[str, str]:
    return {name: kind.task for name, kind in KINDS.items() if kind.task}
