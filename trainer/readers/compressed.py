"""A single file packed with gzip, bzip2, xz or Zstandard, as dumps often are."""

import bz2
import gzip
import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import IO, Any

from trainer.errors import TrainerError
from trainer.readers import limits
from trainer.readers.file import File

REDDIT_WINDOW_LOG = 31  # the Pushshift dumps need a window of 2 GB, which is over Zstandard's default limit


@contextmanager
def _open_zstandard(raw: IO[bytes]) -> Iterator[Any]:
    from compression import zstd  # new in Python 3.14, and the trainer also runs on 3.12

    try:
        with zstd.open(raw, options={zstd.DecompressionParameter.window_log_max: REDDIT_WINDOW_LOG}) as stream:
            yield stream
    except zstd.ZstdError as error:
        raise OSError(str(error)) from None


OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".zst": _open_zstandard}
SUFFIXES = set(OPENERS)


def unpacked(file: File) -> File:
    """The file itself, if it is not compressed."""
    if file.name.lower().endswith((".tar", ".tgz", *(f".tar{suffix}" for suffix in SUFFIXES))):
        raise TrainerError("it is a tar archive. Unpack it with `tar xf`, and import the folder.")
    if file.suffix not in SUFFIXES:
        limits.check_size(file.size)
        return file

    @contextmanager
    def open_() -> Iterator[IO[bytes]]:
        with file.open() as raw, OPENERS[file.suffix](raw) as stream:
            yield stream

    with open_() as stream:
        # These formats state no size that can be trusted. A seek unpacks as far as it goes, and keeps nothing.
        size = stream.seek(min(limits.most_unpacked(file.size), limits.MAX_BYTES) + 1)
    limits.check_expansion(file.size, size)
    return replace(file, name=PurePath(file.name).stem, size=size, open=open_)
