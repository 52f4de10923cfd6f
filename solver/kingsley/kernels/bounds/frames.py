"""The pooled game is solved on a stack of frames. They take the place of recursion, so that the search can pause.

The stack has a frame for each state that waits for the answer of the next:

    frame   waste   dealt   stage           The next frame is the state...
      0     7 4      10     trying moves    after a turn of the stock.
      1     7 4 9    11     seeking exit    after the 9 has left, with 30 cards dealt.
      2     7 4      30     new

Each frame is further on in the game than the one before it, so no answer depends on itself.
"""

import numpy as np

from kingsley.kernels.bounds.pooled_moves import MOVES_TO_TRY, PooledState
from kingsley.kernels.core.jit import Record, kernel
from kingsley.kernels.core.visited import NO_NODE

LOST = 0
NOT_LOST = 1  # The pooled game can be won. The real one may or may not be.
PENDING = 2  # There is no answer yet.
CUT_SHORT = 3  # The search for an exit has used up its nodes. Nothing follows from that.

# A frame goes through the first three of these stages. A frame at the last one seeks an exit only to extend a waste's
# list, until the list is complete or the stock alone reaches a winning exit. Its answer is thrown away.
NEW, SEEKING_EXIT, TRYING_MOVES, LISTING_EXITS = range(4)
NOT_SEEKING = -1

MAX_FRAMES = 1024  # Each frame is at least a move further on than the last, and no game has this many pooled moves.
FRAME = np.dtype(
    [
        # These four fields are a PooledState.
        ("waste", "i8"),
        ("reserves", "i8"),
        ("dealt", "i8"),
        ("cells", "i8"),
        ("node", "i8"),
        ("stage", "i8"),
        ("cut_short_after", "i8"),  # The frame is dropped once the meter has counted more nodes than this.
        ("moves", MOVES_TO_TRY),
        # The rest is for the search for an exit.
        ("exit_waste", "i8"),  # It seeks one for this stack, which is the frame's waste or a lower part of that.
        ("seeking_since", "i8"),  # The meter had this count when it began with that stack, or else it is NOT_SEEKING.
        ("seeking_until", "i8"),  # It gives up on that stack once the meter has passed this count.
        ("listing_reserves", "i8"),  # The moments of all lower packed heights have been listed.
    ]
)


@kernel
def begin_frame(frame: Record, state: PooledState, stage: int, cut_short_after: int) -> int:
    """Set up a frame for the state. Returns PENDING, which is the answer of the frame that waits for it."""
    frame.waste, frame.reserves, frame.dealt, frame.cells = state
    frame.node = NO_NODE
    frame.stage = stage
    frame.cut_short_after = cut_short_after
    frame.exit_waste = frame.waste
    frame.seeking_since = NOT_SEEKING
    frame.seeking_until = cut_short_after
    frame.listing_reserves = 0
    return PENDING
