"""How much the readers take. Below these, time and memory grow in step with the input."""

from trainer.errors import TrainerError

MAX_BYTES = 1_000_000_000  # for what is read piece by piece
MAX_WHOLE_BYTES = 200_000_000  # for what is held in memory at once
MAX_EXPANSION = 100  # text packs about 4 to 1, and indented JSON about 30 to 1
ANY_EXPANSION_BYTES = 20_000_000


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise TrainerError(f"it holds over {limit // 10**6:,} MB to read. Split it into smaller files.")


def most_unpacked(packed: int) -> int:
    return max(ANY_EXPANSION_BYTES, MAX_EXPANSION * packed)


def check_expansion(packed: int, unpacked: int) -> None:
    check_size(unpacked)
    if unpacked > most_unpacked(packed):
        raise TrainerError(
            f"it unpacks to over {MAX_EXPANSION} times its size, which posts do not. If you trust it, unpack it first."
        )
