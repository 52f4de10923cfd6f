"""The one way in to both searches, so that what they share is compiled once."""

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, Record, entry
from kingsley.engine.core.trail import NO_LINE, write_line
from kingsley.engine.kinds.interface import Kind
from kingsley.engine.scoring.prices import set_prices
from kingsley.engine.search.common import WON, first_state
from kingsley.engine.search.dfs import dfs, start_dfs
from kingsley.engine.search.settings import Settings, is_scored
from kingsley.engine.search.space import Space
from kingsley.engine.search.sweep import start_layer, sweep


@entry
def run_search(
    kind: Kind,
    board: Record,
    space: Space,
    settings: Settings,
    deal: Deal,
    is_start: bool,
    node_limit: int,
    line: Array,
) -> tuple[int, int]:
    """Start a search or go on with it, until it ends or the nodes spent reach the limit.

    Returns the outcome, and the length of the winning line that it has written, or NO_LINE.
    """
    if is_start:
        if is_scored(settings):
            set_prices(space.scorer.prices, space.store.stacks, space.progress.stuck_waste, settings.restart)
        state = first_state(kind, board, space, deal, settings.keeps)
        if settings.is_depth_first:
            start_dfs(space, state)
        else:
            start_layer(kind, board, space, settings, state)
    if settings.is_depth_first:
        outcome, won = dfs(kind, board, space, settings, node_limit)
    else:
        outcome, won = sweep(kind, board, space, settings, node_limit)
    return outcome, write_line(space.tree.trail, space.tree.visited.nodes[won], line) if outcome == WON else NO_LINE
