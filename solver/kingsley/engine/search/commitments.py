"""Commitments, for hints: the moves that cannot be undone, and the one that wins."""

from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import total
from kingsley.engine.core.jit import Array, Record, entry, kernel, wide
from kingsley.engine.core.moves import ALL_NEEDED, NO_MOVE, for_line, gain_of
from kingsley.engine.core.state import State, key_of, state_of
from kingsley.engine.core.trail import START, step_of, write_line
from kingsley.engine.core.visited import visit
from kingsley.engine.kinds.interface import Kind, spaces
from kingsley.engine.search.common import first_state
from kingsley.engine.search.settings import KEEPS_NOTHING
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import generate, is_won, made, needs_refill, turned

_MAX_STATES = 1_000_000


@kernel
def stage(in_stock: int, in_waste: int, in_reserves: int, closed_piles: int, is_won: bool) -> int:
    """The definition of a commitment: it raises this number, and no other move changes it.

    A closed pile is an empty tableau pile that accepts no card.
    """
    return closed_piles + is_won - 2 * in_stock - in_waste - in_reserves


@kernel
def _stage_of(kind: Kind, board: Record, stacks: Array, state: State) -> int:
    in_stock = board.stock_size - state.dealt - wide(needs_refill(kind, board, state))
    closed_piles = spaces(kind, state) if board.closes_spaces else 0
    return stage(in_stock, wide(stacks[state.waste].length), total(state.reserves), closed_piles, is_won(board, state))


@entry
def list_commitments(kind: Kind, board: Record, space: Space, deal: Deal, only_plays: bool, lines: Array) -> int:
    """Fill the rows of `lines` with the shortest ways to commitments, nearest first, and return their number.

    With `only_plays`, every move before the commitment puts a card on a foundation. Rows are padded with NO_MOVE.
    """
    store, move_list, visited, trail = space.store, space.move_list, space.tree.visited, space.tree.trail
    state, found, index = first_state(kind, board, space, deal, KEEPS_NOTHING), 0, 0
    now = _stage_of(kind, board, store.stacks, state)
    visit(visited, key_of(state), START, NO_MOVE)
    while index < min(visited.used.nodes, _MAX_STATES) and found < len(lines) and not space.meter.is_overrun:
        node, index = visited.nodes[index], index + 1
        state, step = state_of(node), step_of(trail, node)
        if _stage_of(kind, board, store.stacks, state) != now:
            found += write_line(trail, node, lines[found]) > 0
            continue
        for move in move_list.moves[: generate(kind, board, store.stacks, move_list, ALL_NEEDED, state)]:
            after = made(kind, board, store, state, move)
            if not only_plays or gain_of(move) > 0 or _stage_of(kind, board, store.stacks, after) != now:
                visit(visited, key_of(after), step, for_line(move))
        if state.dealt < board.stock_size:
            after, move = turned(kind, board, store, state, board.stock[state.dealt], False)
            visit(visited, key_of(after), step, move)
    return found
