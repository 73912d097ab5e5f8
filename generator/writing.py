"""Draws from the samplers until enough posts have passed, or it is plain that they never will."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from generator.errors import GeneratorError
from generator.filters import Filters
from generator.lengths import Lengths
from generator.sampling import Sampler
from generator.variety import Seen, arrange

SAMPLES_PER_POST = 30  # with SPARE_SAMPLES, the bound on all sampling
SPARE_SAMPLES = 2000
PATIENCE = 8  # samples a post, after which any length will do


@dataclass(frozen=True)
class Written:
    text: str
    model: str
    hold: str | None = None  # why a person must read it first
    speaker: str | None = None


@dataclass
class Tally:
    samples: int = 0
    accepted: int = 0
    turned_away: Counter[str] = field(default_factory=Counter)  # by filter

    def __str__(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.turned_away.most_common()) or "none"
        return f"{self.accepted:,} posts from {self.samples:,} samples. Turned away: {reasons}."


@dataclass
class Writer:
    corpus: Sequence[str]
    samplers: Mapping[str, Sampler]
    filters: Filters
    rng: np.random.Generator
    taken: Sequence[str] = ()  # what the queue holds or has sent, in order
    prefix: str = ""
    fits: Callable[[str], bool] = lambda _: True  # at the destination
    report: Callable[[float], None] = lambda _: None
    cast: Sequence[str] = ("",)  # each post's speaker is drawn from these; "" is nobody
    tallies: dict[str, Tally] = field(default_factory=dict)
    held: list[Written] = field(default_factory=list)
    _speakers: dict[str, str] = field(default_factory=dict)  # by text

    def write(self, slots: Sequence[str]) -> list[Written]:
        """A post for each slot, by the model that it names. Raises rather than return fewer."""
        seen = Seen(self.corpus, self.taken)
        pools = {name: self._fill(name, count, seen, len(slots)) for name, count in Counter(slots).items()}
        pairs = zip(arrange(slots, pools, self.taken), slots, strict=True)
        return [Written(text, name, None, self._speakers.get(text)) for text, name in pairs]

    def _fill(self, name: str, count: int, seen: Seen, planned: int) -> list[str]:
        sampler, tally = self.samplers[name], self.tallies.setdefault(name, Tally())
        lengths = Lengths(
            [text for text in self.corpus[:20_000] if self.fits(text)] or self.corpus, count, self.rng, len(self.prefix)
        )
        accepted: list[str] = []
        while missing := count - len(accepted):
            # Stop as soon as the rate so far shows that the bound would be passed.
            if tally.samples > SAMPLES_PER_POST * len(accepted) + SPARE_SAMPLES:
                raise GeneratorError(self._shortfall(name, count))
            size = int(np.clip(missing * (tally.samples + 2) / (len(accepted) + 1), 8, sampler.batch_size))
            speakers = [self.cast[index] for index in self.rng.integers(len(self.cast), size=size).tolist()]
            drawn = sampler.draw(lengths.aims(size, self.rng), speakers, self.rng)
            self._speakers |= {text: who for text, who in zip(drawn, speakers, strict=True) if text and who}
            texts = [text for text in drawn if text]
            tally.samples += size
            tally.turned_away += Counter(unfinished=size - len(texts))
            is_choosy = tally.samples < PATIENCE * (len(accepted) + 50)

            for text, verdict in zip(texts, self.filters.judge(texts), strict=True):
                if verdict and not verdict.hold:
                    reason = verdict.filter
                elif not self.fits(text):
                    reason = "too long"
                elif seen.repeats(text):
                    reason = "repeat"
                elif verdict:
                    reason = verdict.filter
                    self.held.append(Written(text, name, f"{reason}: {verdict.words}", self._speakers.get(text)))
                    seen.add(text)
                elif len(accepted) == count:
                    reason = "left over"
                elif is_choosy and not lengths.has_room(text):
                    reason = "length"
                elif not self.prefix and seen.opening_is_worn(text, planned):
                    reason = "worn opening"
                else:
                    accepted.append(text)
                    seen.add(text)
                    lengths.take(text)
                    tally.accepted += 1
                    continue
                tally.turned_away[reason] += 1
            self.report(sum(each.accepted for each in self.tallies.values()) / planned)
        return [accepted[index] for index in self.rng.permutation(count).tolist()]

    def _shortfall(self, name: str, count: int) -> str:
        return (
            f"The {name} model could not write {count:,} acceptable posts. It gave {self.tallies[name]} "
            f"The corpus of {len(self.corpus):,} posts is too small for that many original ones, or the prefix, "
            "temperature, deny list or length limit leaves too little choice. "
            "Import more posts and train again, or ask for fewer."
        )
