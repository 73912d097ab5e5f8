"""A small open language model. Its file holds all that it needs, so only training it needs the network."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from trainer.errors import TrainerError
from trainer.model_file import ModelFile

try:
    import transformers
    from tokenizers import Tokenizer
except ImportError:
    raise TrainerError(
        "The pretrained model needs an extra. In the checkout, run `scripts/setup --pretrained`, "
        "or `pip install '.[pretrained]'`."
    ) from None

PADDING = -1
TOKENS_PER_BATCH = 512


class Pretrained(nn.Module):
    """A post is its tokens between two end-of-text tokens."""

    def __init__(self, network: Any, tokenizer: Tokenizer, end: int) -> None:
        super().__init__()
        self.network, self.tokenizer, self.end = network, tokenizer, end
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "<|endoftext|>" in a post is just text
        self.longest: int = network.config.max_position_embeddings

    @classmethod
    def download(cls, base: str) -> "Pretrained":
        """`base` is a name on the Hugging Face hub, or a folder. Neither pickles nor code are loaded from it."""
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            network = transformers.AutoModelForCausalLM.from_pretrained(
                base, dtype=torch.float32, use_safetensors=True, trust_remote_code=False
            )
            tokenizer: Any = transformers.AutoTokenizer.from_pretrained(base, trust_remote_code=False)
            return cls(network, tokenizer.backend_tokenizer, int(tokenizer.eos_token_id))
        except Exception as error:  # the hub's client, transformers and safetensors share no base class
            raise TrainerError(
                f"Cannot load {base} ({str(error).strip().partition(chr(10))[0]}). Check the network, or give --base "
                "the name or folder of a causal language model with safetensors weights."
            ) from None

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        return [[self.end, *encoding.ids, self.end] for encoding in encodings]

    def nats(self, batch: Sequence[list[int]]) -> Tensor:
        """The loss on each token. Padding comes last, where a causal model cannot see it, so no mask is needed."""
        ids = pad_sequence([torch.tensor(post) for post in batch], True, PADDING).to(self.device)
        hidden = self.network.base_model(ids[:, :-1].clamp(min=0), use_cache=False).last_hidden_state
        is_real = ids[:, 1:] != PADDING
        logits = self.network.get_output_embeddings()(hidden[is_real])
        return cross_entropy(logits, ids[:, 1:][is_real], reduction="none")

    @torch.inference_mode()
    def nats_per_char(self, texts: Sequence[str], speakers: Mapping[str, str] | None = None) -> float:
        self.eval()
        size = min(self.longest, TOKENS_PER_BATCH)
        windows = [post[at : at + size + 1] for post in self.encode(texts) for at in range(0, len(post) - 1, size)]
        nats = sum(self.nats(batch).sum().item() for batch in batches_by_length(windows))
        return float(nats / sum(len(text) + 1 for text in texts))

    def to_file(self) -> ModelFile:
        arrays = {name: value.detach().half().cpu().numpy() for name, value in self.network.named_parameters()}
        tokenizer = np.frombuffer(self.tokenizer.to_str().encode(), np.uint8)
        config = json.loads(self.network.config.to_json_string(use_diff=False)) | {"_name_or_path": ""}
        return ModelFile("pretrained", {"config": config, "end": self.end}, arrays | {"tokenizer": tokenizer})

    @classmethod
    def from_file(cls, file: ModelFile) -> "Pretrained":
        config = transformers.AutoConfig.for_model(**file.settings["config"])
        network = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.float32)  # type: ignore[no-untyped-call]
        with torch.no_grad():
            for name, parameter in network.named_parameters():
                parameter.copy_(torch.from_numpy(file.arrays[name]))
        return cls(
            network, Tokenizer.from_str(file.arrays["tokenizer"].tobytes().decode()), file.settings["end"]
        ).eval()


def batches_by_length(posts: Sequence[list[int]]) -> Iterator[list[list[int]]]:
    """Posts of like length together, so that little is spent on padding."""
    batch: list[list[int]] = []
    for post in sorted(posts, key=len):
        if batch and (len(batch) + 1) * len(post) > TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(post)
    yield batch
