"""For hints, this search lists the ways to the next irreversible move: one that cannot be undone, or that wins."""

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.counts import total
from kingsley.kernels.core.jit import Array, Record, entry, int64, kernel
from kingsley.kernels.core.moves import ALL_NEEDED, NO_MOVE, gain_of, without_complete_piles
from kingsley.kernels.core.state import State, key_of, state_of
from kingsley.kernels.core.trail import START, step_of, write_line
from kingsley.kernels.core.visited import visit
from kingsley.kernels.kinds.interface import Kind, spaces
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import KEEPS_NOTHING, begin_search
from kingsley.kernels.search.successors import after_move, after_stock_card, generate_moves, is_won, needs_refill

_MAX_STATES = 1_000_000


@kernel
def game_stage(in_stock: int, in_waste: int, in_reserves: int, closed_piles: int, is_won: bool) -> int:
    """Return a number that every irreversible move raises, and that no other move changes.

    A closed pile is an empty tableau pile that accepts no card.
    """
    return closed_piles + is_won - 2 * in_stock - in_waste - in_reserves


@kernel
def _stage_of(kind: Kind, board: Record, stacks: Array, state: State) -> int:
    in_stock = board.stock_size - state.dealt - int64(needs_refill(kind, board, state))
    in_waste = int64(stacks[state.waste].length)
    closed_piles = spaces(kind, state) if board.closes_spaces else 0
    return game_stage(in_stock, in_waste, total(state.reserves), closed_piles, is_won(board, state))


@entry
def list_irreversible_lines(
    kind: Kind, board: Record, memory: SearchMemory, position: EncodedPosition, only_plays: bool, lines: Array
) -> int:
    """Write a shortest line to each irreversible move in a row of `lines`, nearest first, and return their number.

    With `only_plays`, every earlier move of a line puts a card on a foundation. The rest of each row is left as it is.
    """
    store, move_list = memory.store, memory.move_list
    visited, trail = memory.tree.visited, memory.tree.trail
    root = begin_search(kind, board, memory, position, KEEPS_NOTHING)
    stage = _stage_of(kind, board, store.stacks, root)
    visit(visited, key_of(root), START, NO_MOVE)

    # The nodes lie in the order in which they were met, so going through them is a breadth-first search.
    found = index = 0
    while index < min(visited.used.nodes, _MAX_STATES) and found < len(lines) and not memory.meter.is_overrun:
        node = visited.nodes[index]
        index += 1
        state = state_of(node)
        step = step_of(trail, node)
        if _stage_of(kind, board, store.stacks, state) != stage:
            found += write_line(trail, node, lines[found]) > 0
            continue

        count = generate_moves(kind, board, store.stacks, move_list, ALL_NEEDED, state)
        for move in move_list.moves[:count]:
            after = after_move(kind, board, store, state, move)
            if not only_plays or gain_of(move) > 0 or _stage_of(kind, board, store.stacks, after) != stage:
                visit(visited, key_of(after), step, without_complete_piles(move))
        if state.dealt < board.stock_size:
            after, move = after_stock_card(kind, board, store, state, board.stock[state.dealt], False)
            visit(visited, key_of(after), step, move)
    return found
