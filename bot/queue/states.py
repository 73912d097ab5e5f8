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


UNSENT = (State.HELD, State.QUEUED)
FOUND_SENT = {State.POSTED, State.UNCERTAIN}  # what an old copy of the queue learns of a post that it lists as unsent

MOVES = {
    State.HELD: {State.HELD, State.QUEUED, State.DROPPED, *FOUND_SENT},
    State.QUEUED: {State.HELD, State.QUEUED, State.SENDING, State.DROPPED, *FOUND_SENT},
    State.SENDING: {State.QUEUED, State.POSTED, State.FAILED, State.UNCERTAIN},
    State.UNCERTAIN: {State.QUEUED, State.POSTED},
    State.FAILED: {State.QUEUED},
}
