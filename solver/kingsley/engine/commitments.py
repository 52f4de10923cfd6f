"""Commitments, for hints: the moves that cannot be undone, and the one that wins."""

from kingsley.engine.counts import ACE
from kingsley.engine.jit import Array, Record, entry, kernel
from kingsley.engine.kinds.interface import Kind, pile_accepts, spaces
from kingsley.engine.moves import child_at, generate, is_won, needs_refill, turned
from kingsley.engine.search import Deal, first_state
from kingsley.engine.space import Space
from kingsley.engine.state import ANY_FOUNDATION, EMPTY, NO_MOVE, PILE, WASTE, State, parts_of
from kingsley.engine.table import NOT_ADDED, START, add, state_of, step_of, write_line

_MAX_STATES = 1_000_000


@kernel
def _commits(kind: Kind, board: Record, before: State, move: int, after: State) -> bool:
    gives_up_a_pile = spaces(kind, after) > spaces(kind, before) and not pile_accepts(kind, EMPTY, ACE)
    from_waste_or_reserve = WASTE <= parts_of(move)[1] < PILE
    return from_waste_or_reserve or gives_up_a_pile or needs_refill(kind, board, after) or is_won(board, after)


@entry
def list_commitments(kind: Kind, board: Record, space: Space, deal: Deal, only_plays: bool, lines: Array) -> int:
    """Fill the rows of `lines` with the shortest ways to commitments, nearest first, and return their number.

    With `only_plays`, every move before the commitment puts a card on a foundation. Rows are padded with NO_MOVE.
    """
    work, found, index = space.work, 0, 0
    _mark(space, add(space, first_state(kind, board, space, deal), START, NO_MOVE), False)
    while index < min(work.nodes, _MAX_STATES) and found < len(lines) and not work.is_full:
        node, index = space.nodes[index], index + 1
        state, step = state_of(node), step_of(space, node)
        if node.score:  # It marks a commitment.
            found += write_line(space, node, lines[found]) > 0
            continue
        for row in range(generate(kind, board, work, space.stacks, state)):
            move, after = work.moves[row], child_at(work, row)
            commits = _commits(kind, board, state, move, after)
            if commits or not only_plays or parts_of(move)[2] == ANY_FOUNDATION:
                _mark(space, add(space, after, step, move), commits)
        if state.dealt < board.stock_size:
            after, move = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])
            _mark(space, add(space, after, step, move), True)
    return found


@kernel
def _mark(space: Space, index: int, commits: bool) -> None:
    if index != NOT_ADDED:
        space.nodes[index].score = commits
