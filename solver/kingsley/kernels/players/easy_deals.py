"""Most deals of some rules are won so quickly that Python would take a good part of their time, and hold the GIL.

So one call takes a whole chunk of seeds from the shuffle to the replay. It reports only wins that the referee has seen.
"""

from typing import NamedTuple

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.players.shuffle import Shuffles, deal_shuffle
from kingsley.kernels.referee import wins
from kingsley.kernels.routing.router import QUICKEST, Router, find_route
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.pooled import PooledSettings, run_pooled_slice
from kingsley.kernels.search.slices import Slice

NOT_WON = -1


class Workbench(NamedTuple):
    """Each deal overwrites these."""

    position: EncodedPosition
    table: Record
    line: Array
    routed: Array


@entry
def win_easy_deals(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    router: Router,
    settings: PooledSettings,
    first_slice: Slice,
    shuffles: Shuffles,
    workbench: Workbench,
    nodes: Array,
) -> None:
    """Run one slice of the pooled search on each deal. Write the nodes that its win took, or else NOT_WON."""
    position, table, line, routed = workbench
    for deal in range(len(nodes)):
        nodes[deal] = NOT_WON
        deal_shuffle(position, shuffles, deal)
        _, length, nodes_spent, _ = run_pooled_slice(kind, board, memory, settings, position, first_slice, line)
        if length == NO_LINE:
            continue
        length = find_route(board, router, position.foundations, line[:length], QUICKEST, NO_LIMIT, routed)
        if length != NO_LINE and wins(table, position, routed[:length]):
            nodes[deal] = nodes_spent
