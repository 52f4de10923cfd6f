"""What the searches have in common: their start, their outcomes, and how a state is admitted."""

from kingsley.engine.bounds.interface import is_doomed, restart_bounds
from kingsley.engine.core.board import Deal, foundation_cards, load_board
from kingsley.engine.core.jit import Record, kernel, routine, wide
from kingsley.engine.core.layouts import full_up_piles, layout_of
from kingsley.engine.core.stacks import LEVELS, StackStore, forget_stacks, pushed
from kingsley.engine.core.state import EMPTY, LOOSE, State, key_of, state_of, with_layout
from kingsley.engine.core.tree import clear_tree, forget_ways, spend_node
from kingsley.engine.core.visited import NO_NODE, visit
from kingsley.engine.kinds.interface import Kind, encode_foundations, spaces, with_card_on
from kingsley.engine.kinds.restrictions import can_shift
from kingsley.engine.scoring.evaluation import evaluate
from kingsley.engine.search.settings import KEEPS_LOSSES, KEEPS_NOTHING, Settings, is_scored
from kingsley.engine.search.space import Space

# A search returns one of these. None is a verdict: see solving/proving/proofs.py.
RUNNING = 0  # The slice of nodes is used up: call again to go on.
WON = 1
EXHAUSTED = 2  # Every state that the selected moves reach was examined, and none is won.
GAVE_UP = 3  # States were dropped.
OVERRUN = 4  # An array or the budget ran out.
ONLY_POOLED = 5  # The pooled game is won, but no real cells were found for its line.


@routine
def first_state(kind: Kind, board: Record, space: Space, deal: Deal, keeps: int) -> State:
    """Forget the last search, and take in a position."""
    store, progress = space.store, space.progress
    if keeps == KEEPS_LOSSES:
        forget_ways(space.tree)
    else:
        clear_tree(space.tree)
    progress.run = progress.run + 1 if keeps == KEEPS_LOSSES else 0
    if keeps == KEEPS_NOTHING:
        forget_stacks(store)
    restart_bounds(space.bounds, keeps != KEEPS_NOTHING)
    store.used.searches += 1
    progress.expanded = progress.old_nodes = progress.turned = progress.dropped_states = progress.stuck_waste = 0
    progress.is_safe = progress.glances = progress.deepest_layer = 0
    return taken_in(kind, board, store, deal)


@kernel
def taken_in(kind: Kind, board: Record, store: StackStore, deal: Deal) -> State:
    """A position's state. Its reserves and its stock go to the board."""
    load_board(board, deal.reserves, deal.stock)
    counts, layout = foundation_cards(board, deal.foundations), layout_of(deal.foundations)
    waste = EMPTY
    for rank in deal.waste:
        waste = pushed(store, waste, wide(rank), 0)
    state = State(encode_foundations(kind, counts, full_up_piles(layout)), 0, 0, waste, board.full_reserves, 0, LOOSE)
    for pile in range(len(deal.tableau)):
        for card in range(deal.tableau.shape[1]):
            if deal.tableau[pile, card] != EMPTY:
                state = with_card_on(kind, store, state, pile, wide(deal.tableau[pile, card]))
    is_loose = not board.no_transfer or can_shift(board, state, spaces(kind, state))
    return state if is_loose else with_layout(state, layout)


@kernel
def admit(
    kind: Kind, board: Record, space: Space, settings: Settings, state: State, step: int, move: int
) -> tuple[int, bool]:
    """Visit a state. Returns its node, or NO_NODE if it is doomed, and whether it is new."""
    levels = LEVELS if is_scored(settings) else 1
    if settings.uses_deadlines and is_doomed(kind, board, space.store, space.bounds, state, levels):
        return NO_NODE, False
    return visit(space.tree.visited, key_of(state), step, move)


@kernel
def appraise(kind: Kind, board: Record, space: Space, settings: Settings, node: Record) -> None:
    """Pay for a node that has just been admitted, and score it."""
    spend_node(space.meter)
    if is_scored(settings):
        stacks, rows = space.store.stacks, space.bounds.deadlines.rows
        node.score = evaluate(kind, board, stacks, rows, space.scorer, settings.uses_deadlines, state_of(node))
        space.progress.is_safe |= node.score >= settings.safe_score
