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
    def forgotten(self) -> Path:
        return self.root / "forgotten.json"

    @property
    def scraped(self) -> Path:
        return self.root / "scraped.json"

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

    @property
    def written(self) -> Path:
        """Where the `file` destination posts."""
        return self.root / "posts.jsonl"

    @property
    def has_sources(self) -> bool:
        """A bot that has never imported or trained has only hand-written posts."""
        return self.corpus.exists() or self.models.exists()

    def state(self, name: str) -> Path:
        return self.root / f".{name}.json"

    def lock(self, name: str) -> Path:
        return self.root / f".{name}.lock"
