"""Carries a run out, or on from its checkpoint, and keeps its folder up to date."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pkgutil import resolve_name

import torch

from trainer.atomic import replace_file
from trainer.errors import Collapsed, TrainerError
from trainer.kinds import TASK_OPTIONS, tasks
from trainer.model_file import ModelFile, read_model, write_model
from trainer.models import Model
from trainer.plots import loss_plot
from trainer.recipe import Recipe
from trainer.rnn_training import RnnTask
from trainer.runs import Run, Standing
from trainer.sizing import choose_recipe
from trainer.stepping import Stepper
from trainer.task import Task
from trainer.training import Hooks, Training


def fit(
    run: Run,
    texts: Sequence[str],
    speakers: Mapping[str, str],
    device: torch.device,
    hooks: Hooks,
    sample: Callable[[Model], str] = lambda _: "",
) -> None:
    """Leaves the best weights in the run's folder, even if it is stopped. Raises if a finished run has none."""
    record = run.record
    if not run.learned_from(texts):
        raise TrainerError(f"Posts have left the corpus since {run.id} began. Run `bot train {record.name}` afresh.")
    texts, checkpoint = texts[: record.posts], None
    speakers = {text: speakers[text] for text in texts if text in speakers}
    if run.checkpoint.exists():
        file = read_model(run.checkpoint, texts, record.name)
        record.standing = Standing.from_json(file.settings)
        checkpoint = {name: torch.from_numpy(value) for name, value in file.arrays.items()}
    else:
        record.standing = Standing()
    standing, record.device = record.standing, device.type
    training = _begin(run, texts, speakers, device, checkpoint, hooks)
    task = training.task
    run.save()

    def save_checkpoint() -> None:
        arrays = {name: value.cpu().contiguous().numpy() for name, value in training.checkpoint().items()}
        write_model(run.checkpoint, ModelFile("checkpoint", asdict(standing), arrays), texts)

    def checked() -> None:
        standing.curve[-1].sample = sample(task.model(final=False))
        if not standing.finished:
            if standing.curve[-1].validation_loss == standing.best_loss:
                write_model(run.weights, task.model(final=False).to_file(), texts)
                record.validation_nats_per_char = standing.best_loss
            save_checkpoint()
            run.save()

    training.run(record.seconds or math.inf, replace(hooks, checked=checked))
    if not standing.finished:
        save_checkpoint()
    if training.best:
        training.stepper.restore(training.best)
        model = task.model(final=True)
        write_model(run.weights, model.to_file(), texts)
        loss = model.nats_per_char(task.validation, speakers) if task.recipe.blend else standing.best_loss
        record.validation_nats_per_char = loss
        replace_file(run.folder / "loss.png", loss_plot({run.id: standing.curve}, "png"))
    run.save()
    if standing.finished:
        run.checkpoint.unlink(missing_ok=True)
        if not training.best:
            raise Collapsed(f"{run.id} collapsed at every check and gave no model. Try a lower --learning-rate.")


def _begin(
    run: Run,
    texts: Sequence[str],
    speakers: Mapping[str, str],
    device: torch.device,
    checkpoint: Mapping[str, torch.Tensor] | None,
    hooks: Hooks,
) -> Training:
    """Halves the batch until a trial step fits the GPU."""
    record = run.record
    if record.name in tasks():
        task: Task = resolve_name(tasks()[record.name])(texts, record.options, record.seed, device)
        chosen = {name: value for name, value in record.options.items() if value and name in TASK_OPTIONS}
        task.recipe = replace(task.recipe, **record.recipe | chosen)
        record.recipe = {name: getattr(task.recipe, name) for name in TASK_OPTIONS}
        return Training(task, record.standing, checkpoint)

    on_gpu = device.type == "cuda"
    recipe = Recipe(**record.recipe) if checkpoint else choose_recipe(record.options, texts, record.seconds, on_gpu)
    while True:
        record.recipe = asdict(recipe)
        try:
            if on_gpu:
                Stepper(RnnTask(texts, speakers, recipe, record.seed, device)).step(0, 0)
            return Training(RnnTask(texts, speakers, recipe, record.seed, device), record.standing, checkpoint)
        except torch.OutOfMemoryError:
            if checkpoint or recipe.batch_size == 1:
                raise TrainerError("The GPU's memory is too small. Try a smaller --width, or --device cpu.") from None
        recipe = replace(recipe, batch_size=recipe.batch_size // 2)
        hooks.say(f"The GPU's memory is too small for that batch. Trying {recipe.batch_size} rows.")
