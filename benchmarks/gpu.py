"""Trains on the GPU: the default recipe, then the speed of a step with and without a CUDA graph.

    python -m benchmarks.gpu CORPUS.jsonl

It needs only trainer/, so it runs on Python 3.12.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import torch

from trainer.fitting import fit
from trainer.rnn_training import RnnTask
from trainer.runs import Run
from trainer.sizing import choose_recipe
from trainer.stepping import Stepper
from trainer.training import Hooks

GPU = torch.device("cuda")
STEPS = 100


def characters_per_second(texts: list[str], options: dict, replayed: bool) -> float:
    task = RnnTask(texts, {}, choose_recipe(options, texts, None, on_gpu=True), 0, GPU)
    task.has_fixed_shapes = replayed
    stepper = Stepper(task)
    for step in range(10 + STEPS):
        if step == 10:
            torch.cuda.synchronize()
            started = time.perf_counter()
        stepper.step(step, 1e-3)
    torch.cuda.synchronize()
    return STEPS * task.recipe.batch_size * task.recipe.window / (time.perf_counter() - started)


def main() -> None:
    texts = [json.loads(line)["text"] for line in Path(sys.argv[1]).read_bytes().splitlines()]
    print(torch.cuda.get_device_name(), "torch", torch.__version__)
    for options in ({}, {"preset": "gru-2x512"}):
        eager, graph = (characters_per_second(texts, options, replayed) for replayed in (False, True))
        print(f"{options or 'default'}: {eager:,.0f} characters a second, {graph:,.0f} with a graph")
        with tempfile.TemporaryDirectory() as folder:
            run = Run.begin(Path(folder), "rnn", options | {"alphabet": "basic"}, 0, None, texts)
            fit(run, texts, {}, GPU, Hooks())
        standing, loss = run.record.standing, run.record.validation_nats_per_char
        print(f"  {standing.step:,} steps in {standing.seconds:.1f} s: {loss:.3f} nats a character", flush=True)


if __name__ == "__main__":
    main()
