"""The pooled search solves the pooled game, whose losses are real. For a win, it then looks for real cells.

A pooled win says in which order the cards enter the pool. What is left to find is which of them wait in the cells. A
small best-first search does that. It follows the line as far as it can, and plays from the cells or takes cards back
only where it must.
"""

from typing import NamedTuple

from kingsley.kernels.bounds.frames import LOST, PENDING
from kingsley.kernels.bounds.interface import ask_pooled_game
from kingsley.kernels.bounds.pooled import write_pooled_win
from kingsley.kernels.core.board import EncodedPosition, spaces_stay_empty
from kingsley.kernels.core.counts import (
    NO_CARDS,
    Counts,
    count_of,
    lowest_card,
    lowest_rank,
    one_card,
    one_of_each,
    total,
    without_lowest_card,
)
from kingsley.kernels.core.jit import Array, Record, entry, kernel, routine
from kingsley.kernels.core.moves import (
    ANY_FOUNDATION,
    CELL,
    NO_MOVE,
    STOCK,
    decode_move,
    encode_move,
    is_barred,
    source_of,
)
from kingsley.kernels.core.queue import dequeue, enqueue, queue_length
from kingsley.kernels.core.state import ANY_LAYOUT, State
from kingsley.kernels.core.trail import NO_LINE, START, add_step, step_of
from kingsley.kernels.core.tree import Tree, clear_tree
from kingsley.kernels.core.visited import NO_NODE, key_in, visit
from kingsley.kernels.kinds.interface import Kind, foundations_hold
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import (
    EXHAUSTED,
    ONLY_POOLED,
    OVERRUN,
    RUNNING,
    WON,
    Slice,
    SliceResult,
    begin_search,
    begin_slice,
    end_slice,
)

_MAX_STATES = 3000  # A line that needs more hardly ever has real cells.

# A state's priority is its progress along the line, less a little for each use of a cell. It is even until the state
# has tried the line's next move. The state then waits, one lower, to try moves between the cells and the foundations.
_PRIORITY_PER_MOVE = 1 << 12
_PRICE_OF_A_CELL = 2


class PooledSettings(NamedTuple):
    visits_for_exits: int  # A waste gets a list of exits once it has been met in this many states.
    restart: int  # Each number but 0 shuffles the order of the moves in a way of its own.


class _Progress(NamedTuple):
    """This is a state of the search for real cells. The line says what the waste and the reserves hold."""

    foundations: Counts
    cells: Counts
    moves_done: int
    dealt: int


@routine
def run_pooled_slice(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    settings: PooledSettings,
    position: EncodedPosition,
    part: Slice,
    line: Array,
) -> SliceResult:
    begin_slice(memory.meter, part)
    root = memory.pooled_root
    if part.is_first:
        first = begin_search(kind, board, memory, position, part.keeps)
        root.foundations = first.foundations
        root.cells = first.tableau
        root.waste = first.waste
        memory.bounds.pooled.progress.restart = settings.restart

    state = State(root.foundations, root.cells, 0, root.waste, board.first_reserves, 0, ANY_LAYOUT)
    answer = ask_pooled_game(kind, board, memory.store, memory.bounds, state, settings.visits_for_exits, part.pause_at)
    won_node = NO_NODE
    if answer == PENDING:
        outcome = OVERRUN if memory.meter.is_overrun else RUNNING
    elif answer == LOST:
        outcome = EXHAUSTED
    else:
        length = write_pooled_win(memory.bounds.pooled, line)
        if length != NO_LINE and not board.no_transfer:  # Without transfers, cells alone would not make it real.
            won_node = _find_real_cells(kind, board, memory.tree, state, line[:length])
        outcome = ONLY_POOLED if won_node == NO_NODE else WON
    return end_slice(memory, outcome, won_node, 0, line)


search_pooled = entry(run_pooled_slice)  # Python calls this one.


@routine
def _find_real_cells(kind: Kind, board: Record, tree: Tree, root: State, line: Array) -> int:
    """Return the node of a real win along the line, or NO_NODE, which proves nothing. This clears the tree."""
    visited = tree.visited
    clear_tree(tree)
    _add_state(tree, _Progress(root.foundations, root.tableau, 0, 0), START, NO_MOVE, 0)
    while queue_length(tree.queue) > 0 and visited.used.nodes < _MAX_STATES and not visited.meter.is_overrun:
        priority, index = dequeue(tree.queue)
        node = visited.nodes[index]
        foundations, cells, moves_done, dealt, _ = key_in(node)
        if foundations == board.all_cards:
            return index

        progress = _Progress(foundations, cells, moves_done, dealt)
        has_tried_the_line = priority & 1
        if has_tried_the_line:
            _rearrange(kind, board, tree, progress, step_of(tree.trail, node), priority - 1)
        else:
            enqueue(tree.queue, priority - 1, index)
            if moves_done < len(line):
                _follow_line(kind, board, tree, progress, step_of(tree.trail, node), line)
    return NO_NODE


@routine
def _add_state(tree: Tree, progress: _Progress, step: int, move: int, priority: int) -> None:
    key = progress.foundations, progress.cells, progress.moves_done, progress.dealt, 0
    index, is_new = visit(tree.visited, key, step, move)
    if is_new:
        enqueue(tree.queue, priority, index)


@kernel
def _follow_line(kind: Kind, board: Record, tree: Tree, progress: _Progress, step: int, line: Array) -> None:
    """Make any turns that come next in the line, and then its next other move."""
    foundations, cells, moves_done, dealt = progress
    cells_are_free = spaces_stay_empty(board, dealt)
    move = line[moves_done]
    moves_done += 1
    while source_of(move) == STOCK:
        dealt += 1
        if spaces_stay_empty(board, dealt) != cells_are_free:  # The refills have ended, which allows new moves.
            _add_state(
                tree, _Progress(foundations, cells, moves_done, dealt), step, move, moves_done * _PRIORITY_PER_MOVE
            )
            return
        step = add_step(tree.trail, step, move)
        move = line[moves_done]
        moves_done += 1

    rank, source, _ = decode_move(move)
    card = one_card(rank)
    can_play = foundations_hold(kind, foundations + card)
    priority = moves_done * _PRIORITY_PER_MOVE
    if source == CELL:
        if can_play and count_of(cells, rank) > 0:
            if not cells_are_free:
                cells += one_card(board.stock[dealt])
                dealt += 1
            _add_state(tree, _Progress(foundations + card, cells - card, moves_done, dealt), step, move, priority)
        return

    if can_play:
        _add_state(tree, _Progress(foundations + card, cells, moves_done, dealt), step, move, priority)
    can_park = total(cells) < kind.piles and not is_barred(board, source)
    can_play_and_take_back = can_play and not is_barred(board, ANY_FOUNDATION)
    if can_park and not can_play_and_take_back:
        parked = _Progress(foundations, cells + card, moves_done, dealt)
        _add_state(tree, parked, step, encode_move(rank, source, CELL), priority - _PRICE_OF_A_CELL)


@kernel
def _rearrange(kind: Kind, board: Record, tree: Tree, progress: _Progress, step: int, priority: int) -> None:
    """Try each take-back, and each play from a cell."""
    foundations, cells, moves_done, dealt = progress
    if not spaces_stay_empty(board, dealt):
        return

    can_take_back = total(cells) < kind.piles and not is_barred(board, ANY_FOUNDATION)
    cards = one_of_each(foundations) if can_take_back else NO_CARDS
    while cards != NO_CARDS:
        card = lowest_card(cards)
        cards = without_lowest_card(cards)
        if foundations_hold(kind, foundations - card):
            after = _Progress(foundations - card, cells + card, moves_done, dealt)
            take_back = encode_move(lowest_rank(card), ANY_FOUNDATION, CELL)
            _add_state(tree, after, step, take_back, priority - _PRICE_OF_A_CELL)

    cards = one_of_each(cells)
    while cards != NO_CARDS:
        card = lowest_card(cards)
        cards = without_lowest_card(cards)
        if foundations_hold(kind, foundations + card):
            after = _Progress(foundations + card, cells - card, moves_done, dealt)
            _add_state(tree, after, step, encode_move(lowest_rank(card), CELL, ANY_FOUNDATION), priority)
