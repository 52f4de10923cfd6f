"""The one way in to both searches, so that what they share is compiled once."""

from typing import NamedTuple

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, Record, entry
from kingsley.engine.core.moves import NO_MOVE
from kingsley.engine.core.trail import NO_LINE, START, write_line
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.evaluation import set_prices
from kingsley.engine.search.common import WON, first_state
from kingsley.engine.search.dfs import dfs, reach
from kingsley.engine.search.pooled import search_pooled, start_pooled
from kingsley.engine.search.settings import Settings, is_scored
from kingsley.engine.search.space import Space
from kingsley.engine.search.sweep import start_layer, sweep


class Slice(NamedTuple):
    """A part of a search, counted in the nodes spent on its position."""

    is_start: bool
    nodes_spent: int
    pause_at: int
    max_nodes: int


@entry
def run_search(
    kind: Kind, board: Record, space: Space, settings: Settings, deal: Deal, part: Slice, line: Array
) -> tuple[int, int, int, bool]:
    """Returns the outcome, the length of the winning line that it has written or NO_LINE, the nodes spent, and whether
    it has dropped no state and filled no array.
    """
    space.meter.nodes_spent, space.meter.max_nodes = part.nodes_spent, part.max_nodes
    if part.is_start:
        if is_scored(settings):
            set_prices(space.scorer.prices, space.store.stacks, space.progress.stuck_waste, settings.restart)
        state = first_state(kind, board, space, deal, settings.keeps)
        if settings.is_pooled:
            start_pooled(space, state)
        elif settings.is_depth_first:
            reach(kind, board, space, settings, state, START, NO_MOVE)
        else:
            start_layer(kind, board, space, settings, state)
    if settings.is_pooled:
        outcome, won = search_pooled(kind, board, space, settings, part.pause_at, line)
    elif settings.is_depth_first:
        outcome, won = dfs(kind, board, space, settings, part.pause_at)
    else:
        outcome, won = sweep(kind, board, space, settings, part.pause_at)
    length = write_line(space.tree.trail, space.tree.visited.nodes[won], line) if outcome == WON else NO_LINE
    is_whole = bool(space.meter.is_overrun == 0 and space.progress.dropped_states == 0)
    return outcome, length, int(space.meter.nodes_spent), is_whole
