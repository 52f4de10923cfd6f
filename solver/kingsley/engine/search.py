"""What the searches have in common: their start, their outcomes, and how a state is admitted."""

from typing import NamedTuple

from kingsley.engine.counts import KING, PILES_PER_KIND, Counts, one
from kingsley.engine.evaluation import evaluate
from kingsley.engine.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.kinds.interface import Kind, encode_foundations, is_doomed, with_card_on
from kingsley.engine.space import Space
from kingsley.engine.stacks import forget_stacks, pushed
from kingsley.engine.state import EMPTY, UNSCORED, State, load_board
from kingsley.engine.table import NOT_ADDED, add, reset_table, spend_node, write_line

RUNNING = 0  # The slice of nodes is used up: call again to go on.
WON = 1  # `work.best_node` is the won state.
EXHAUSTED = 2  # Every state in the search's style was examined, and none is won.
GAVE_UP = 3  # States were dropped, so nothing is proved.
OUT_OF_MEMORY = 4


class Deal(NamedTuple):
    """A position as ranks. Rows run from bottom to top, and are padded with EMPTY."""

    foundations: Array  # The height of each pile.
    reserves: Array
    tableau: Array
    waste: Array
    stock: Array


@kernel
def foundation_cards(board: Record, heights: Array) -> Counts:
    counts = 0
    for pile in range(len(heights)):
        for height in range(1, heights[pile] + 1):
            counts += one(board.runs[pile // PILES_PER_KIND, height])
    return counts


@routine
def first_state(kind: Kind, board: Record, space: Space, deal: Deal) -> State:
    """Forget the last search, and take in a position."""
    work, stacks = space.work, space.stacks
    load_board(board, deal.reserves, deal.stock)
    reset_table(work)
    work.searches += 1
    if not work.keeps_stacks:
        forget_stacks(work, stacks)
    work.expanded = work.dropped_states = work.stuck_waste = work.open_questions = 0
    counts, full_up_piles = foundation_cards(board, deal.foundations), 0
    for pile in range(PILES_PER_KIND):
        full_up_piles += wide(deal.foundations[pile] == KING)
    waste = EMPTY
    for rank in deal.waste:
        waste = pushed(work, stacks, waste, wide(rank), 0)
    state = State(encode_foundations(kind, counts, full_up_piles), 0, 0, waste, board.full_reserves, 0)
    for pile in range(len(deal.tableau)):
        for card in range(deal.tableau.shape[1]):
            if deal.tableau[pile, card] != EMPTY:
                state = with_card_on(kind, work, stacks, state, pile, wide(deal.tableau[pile, card]))
    return state


@routine
def admit(kind: Kind, board: Record, space: Space, weights: Array, state: State, step: int, move: int) -> int:
    """Add and score a state, unless it is known or doomed. Returns its index, or NOT_ADDED."""
    work = space.work
    work.known_node = NOT_ADDED
    if work.uses_deadlines and is_doomed(kind, board, space, state):
        return NOT_ADDED
    index = add(space, state, step, move)
    if index == NOT_ADDED:
        return NOT_ADDED
    spend_node(work)
    if work.width != UNSCORED:
        space.nodes[index].score = evaluate(kind, board, work, space.stacks, space.deadlines, weights, state)
    return index


@entry
def best_line(space: Space, line: Array) -> int:
    """Write the moves that lead to `work.best_node`, and return their number, or -1 if they were not kept."""
    return write_line(space, space.nodes[space.work.best_node], line)
