"""The folder that holds one bot."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Home:
    root: Path

    @property
    def env(self) -> Path:
        return self.root / ".env"

    @property
    def corpus(self) -> Path:
        return self.root / "corpus.jsonl"

    @property
    def deny(self) -> Path:
        return self.root / "deny.txt"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def queue(self) -> Path:
        return self.root / "queue.db"

    @property
    def browser(self) -> Path:
        return self.root / "browser"

    @property
    def screenshots(self) -> Path:
        return self.root / "screenshots"
