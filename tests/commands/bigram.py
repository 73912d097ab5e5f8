"""The least that a new kind of network needs: a table of each character's followers, learned by gradient descent."""

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from trainer.holdout import hold_out
from trainer.model_file import ModelFile
from trainer.recipe import Recipe
from trainer.task import Task
from trainer.vocabulary import Vocabulary


class Bigram(nn.Module):
    def __init__(self, vocabulary):
        super().__init__()
        self.vocabulary, self.logits = vocabulary, nn.Parameter(torch.zeros(len(vocabulary), len(vocabulary)))

    def nats(self, texts):
        ids = torch.from_numpy(self.vocabulary.encode_posts(texts)).long()
        return cross_entropy(self.logits[ids[:-1]], ids[1:])

    def nats_per_char(self, texts, speakers=None):
        return self.nats(texts).item()

    def predictor(self, speakers):
        return self  # it has no state

    def read(self, rows, ids):
        return self.logits.detach().log_softmax(1).numpy()[ids]

    def to_file(self):
        return ModelFile("bigram", self.vocabulary.to_settings(), {"logits": self.logits.detach().numpy()})

    @classmethod
    def from_file(cls, file):
        model = cls(Vocabulary.from_settings(file.settings))
        model.logits.data = torch.from_numpy(file.arrays["logits"])
        return model


class BigramTask(Task):
    def __init__(self, texts, options, seed, device):
        super().__init__()
        self.posts, self.validation = hold_out(texts)
        self.network, self.recipe = Bigram(Vocabulary.of(texts)), Recipe(learning_rate=0.5, steps=200, checks=2)

    def load(self, step):
        self.batch = self.posts[step % 10 :: 10]

    def loss(self):
        return self.network.nats(self.batch)

    def validate(self):
        return self.network.nats_per_char(self.validation)

    def model(self, *, final):
        return self.network
