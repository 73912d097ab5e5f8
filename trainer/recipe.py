"""The RNN's size and training settings, chosen for the corpus and the device."""

from dataclasses import dataclass

from trainer.rnn import Shape


@dataclass(frozen=True)
class Recipe:
    shape: Shape
    steps: int
    batch_size: int = 32
    window: int = 32
    learning_rate: float = 0.01
    weight_decay: float = 0.1


def choose_recipe(characters: int, on_gpu: bool) -> Recipe:
    return Recipe(Shape(), 10 * characters // 1024)
