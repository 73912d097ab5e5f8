"""Completes a recipe: a size, a duration and a regularisation that suit the corpus, the device and the time."""

import math
from collections.abc import Sequence
from dataclasses import replace

from trainer.presets import PRESETS
from trainer.recipe import USUAL_RATES, Options, Recipe

CPU_SECONDS, GPU_SECONDS = 140, 60  # aimed at when no budget is given
USUAL_PASSES, MOST_PASSES = 15, 40
CHARS_PER_WORD = 4.5


def choose_recipe(options: Options, texts: Sequence[str], seconds: float | None, on_gpu: bool) -> Recipe:
    """It depends on no measurement, so the same options give the same recipe on any machine of a kind."""
    chosen = PRESETS.get(options.get("preset", ""), {}) | {key: options[key] for key in options.keys() - {"preset"}}
    share = min(1, (chosen.get("posts") or len(texts)) / len(texts))
    tokens = share * (sum(map(len, texts)) + len(texts)) / (CHARS_PER_WORD if chosen.get("tokens") == "words" else 1)
    budget = seconds or (GPU_SECONDS if on_gpu else CPU_SECONDS)
    recipe = Recipe(**chosen) if "preset" in options else _default(chosen, tokens, budget, on_gpu)

    per_step = recipe.batch_size * recipe.window
    steps = (MOST_PASSES if seconds else USUAL_PASSES) * tokens / per_step
    affordable = budget * _tokens_per_second(recipe, on_gpu) / per_step
    return replace(
        recipe,
        learning_rate=recipe.learning_rate or USUAL_RATES[recipe.optimiser],
        steps=recipe.steps or max(100, math.ceil(steps if seconds else min(steps, affordable))),
        checks=chosen.get("checks", min(max(4, int(budget / 15)), Recipe.checks)),
    )


def _default(chosen: Options, tokens: float, budget: float, on_gpu: bool) -> Recipe:
    """The widest network that the corpus can feed and the time can train. More passes need more dropout."""

    def passes(recipe: Recipe) -> float:
        if recipe.steps:
            return recipe.steps * recipe.batch_size * recipe.window / tokens
        return min(MOST_PASSES, budget * _tokens_per_second(recipe, on_gpu) / tokens)

    start: Options = {"blend": True, "batch_size": 64 if on_gpu else 32}
    recipe = Recipe(**start | chosen)
    for width in (384, 512, 1024):
        wider = replace(recipe, width=chosen.get("width", width))
        trained = budget * _tokens_per_second(wider, on_gpu)
        if tokens > 3 * width**2 and trained > 60 * width**2:
            recipe = wider
    strength = min(max(math.log2(passes(recipe) / 4), 0), 3)
    decay = 0.06 if recipe.optimiser == "adamw" else 0  # the others add it to the gradient, where it is far stronger
    recipe = replace(recipe, weight_decay=decay, dropout=round(0.05 * strength, 2), weight_drop=round(strength / 10, 2))
    return replace(recipe, **chosen)


def _tokens_per_second(recipe: Recipe, on_gpu: bool) -> float:
    """Roughly, on two CPU cores or one GPU."""
    inputs = recipe.embedding + (recipe.layers - 1) * recipe.width
    weights = {"rnn": 2, "gru": 5, "lstm": 4}[recipe.cell] * recipe.width * (inputs + recipe.layers * recipe.width)
    weights *= 2 * recipe.window if recipe.bidirectional else 1
    weights += recipe.width * (12_000 if recipe.tokens == "words" else 100)
    return (30 if on_gpu else 1) / (6e-6 + 17e-12 * weights)
