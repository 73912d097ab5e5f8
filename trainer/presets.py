"""Well-known recipes for this job, by name. The default is not among them: sizing.py fits it to the corpus."""

from trainer.recipe import Options

CLASSIC: Options = {"layers": 2, "norm": "none", "optimiser": "adam", "learning_rate": 1e-3}
WORDS: Options = {"tokens": "words", "embedding": 128, "learning_rate": 4e-3, "weight_decay": 0.1, "dropout": 0.4}

PRESETS: dict[str, Options] = {
    "lstm-2x256": CLASSIC | {"dropout": 0.2, "window": 50, "batch_size": 64},
    "lstm-1x512": CLASSIC | {"layers": 1, "width": 512, "dropout": 0.4, "window": 150, "batch_size": 256},
    "gru-2x512": CLASSIC
    | {"cell": "gru", "width": 512, "norm": "batch", "dropout": 0.4}
    | {"window": 100, "batch_size": 256, "learning_rate": 3e-4},
    "lstm-2x512": CLASSIC | {"width": 512, "dropout": 0.2, "optimiser": "rmsprop", "window": 20, "batch_size": 256},
    "lstm-3-layer": {"layers": 3, "dropout": 0.1, "optimiser": "adadelta", "window": 50},
    "names": {"cell": "rnn", "layers": 2, "width": 128, "norm": "none", "window": 16}
    | {"optimiser": "sgd", "learning_rate": 0.5, "schedule": "plateau"},
    "word-lstm": WORDS | {"window": 20},
    "word-bilstm": WORDS | {"bidirectional": True, "width": 128, "window": 8},
}
