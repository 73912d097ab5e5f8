"""A post's states, and the moves allowed between them."""

from enum import StrEnum, auto


class State(StrEnum):
    HELD = auto()
    QUEUED = auto()
    SENDING = auto()
    POSTED = auto()
    FAILED = auto()
    UNCERTAIN = auto()
    DROPPED = auto()


MOVES = {
    State.HELD: {State.HELD, State.QUEUED, State.DROPPED},
    State.QUEUED: {State.HELD, State.QUEUED, State.SENDING, State.DROPPED},
    State.SENDING: {State.QUEUED, State.POSTED, State.FAILED, State.UNCERTAIN},
    State.UNCERTAIN: {State.QUEUED, State.POSTED},
}
