"""What the training loop needs from a network."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from trainer.models import Model
from trainer.recipe import Recipe


class Task(nn.Module, ABC):
    """A network with its data. All that changes from step to step is in parameters and buffers, so it can be saved."""

    recipe: Recipe
    validation: list[str]

    @abstractmethod
    def load(self, step: int) -> None:
        """Makes ready the batch, which depends only on the seed and the step."""

    @abstractmethod
    def loss(self) -> Tensor:
        """On that batch, in nats a token."""

    @abstractmethod
    def validate(self) -> float:
        """The loss on the held-out posts, in nats a character."""

    @abstractmethod
    def model(self, *, final: bool) -> Model:
        """The network as it stands. The final one may take a few seconds more."""
