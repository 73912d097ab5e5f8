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
MAYBE_OUT = {State.SENDING, State.UNCERTAIN, State.POSTED}
FOUND_SENT = {State.POSTED, State.UNCERTAIN}  # what an old copy of the queue learns of a post that it lists as unsent

MOVES = {
    State.HELD: {State.HELD, State.QUEUED, State.DROPPED, *FOUND_SENT},
    State.QUEUED: {State.HELD, State.QUEUED, State.SENDING, State.DROPPED, State.FAILED, *FOUND_SENT},
    State.SENDING: {State.QUEUED, State.POSTED, State.FAILED, State.UNCERTAIN},
    State.UNCERTAIN: {State.QUEUED, State.POSTED},
    State.FAILED: {State.QUEUED},
    State.DROPPED: {State.HELD, State.QUEUED},  # only by undoing, as is the move from queued to failed
}
