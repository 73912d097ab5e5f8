"""Everything that can be chosen about an RNN and its training. Each field is an option of `bot train`."""

from dataclasses import dataclass, field
from typing import Any

type Options = dict[str, Any]  # some of the fields, and perhaps a "preset"


def option(default: Any, text: str, *allowed: Any) -> Any:
    """`allowed` is the choices, or the least and the most."""
    return field(default=default, metadata={"help": text, "allowed": allowed})


@dataclass(frozen=True)
class Recipe:
    cell: str = option("lstm", "The recurrent cell.", "rnn", "gru", "lstm")
    layers: int = option(1, "Recurrent layers.", 1, 8)
    width: int = option(256, "Units in each layer.", 1, 4096)
    embedding: int = option(48, "Numbers that stand for a token.", 1, 1024)
    bidirectional: bool = option(False, "Read the last --window tokens in both directions.")
    norm: str = option("layer", "Normalisation before the output.", "none", "layer", "batch")
    init: str = option("uniform", "The first weights.", "uniform", "he", "xavier", "orthogonal")
    dropout: float = option(0.0, "After each layer.", 0, 0.9)
    weight_drop: float = option(0.0, "Dropout on the recurrent weights.", 0, 0.9)
    blend: bool = option(False, "Mix a smoothed n-gram's prediction into the network's.")

    tokens: str = option("characters", "What is predicted.", "characters", "words")
    min_count: int = option(2, "Words rarer than this are trimmed.", 1, 1000)
    alphabet: str = option("full", "basic is lower case with plain punctuation, for the n-gram too.", "full", "basic")
    posts: int = option(0, "Train on only this many posts. 0 is all.", 0, 10**8)

    window: int = option(32, "Tokens in each row of a batch.", 2, 1024)
    batch_size: int = option(32, "Rows in a batch.", 1, 8192)
    optimiser: str = option("adamw", "", "adamw", "adam", "nadam", "rmsprop", "adadelta", "sgd")
    learning_rate: float = option(0.0, "At its highest. 0 is the optimiser's usual rate.", 0, 1000)
    weight_decay: float = option(0.0, "", 0, 10)
    schedule: str = option(
        "linear", "plateau cuts the rate to 0.8 when the loss rises.", "linear", "constant", "plateau"
    )
    steps: int = option(0, "The most steps. 0 suits the corpus.", 0, 10**9)
    checks: int = option(20, "Validations in a run, each with a checkpoint.", 1, 1000)
    patience: int = option(6, "Stop after this many checks without a new best.", 1, 1000)


USUAL_RATES = {"adamw": 0.01, "adam": 0.002, "nadam": 0.002, "rmsprop": 0.002, "adadelta": 1.0, "sgd": 1.0}
