"""Cuts detours out of a winning line of routed moves: wherever a card moves twice, once may do, or not at all."""

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, entry, kernel
from kingsley.engine.core.moves import NO_MOVE, STOCK, make_move, parts_of
from kingsley.engine.referee import cards_left, make, set_up

_MOVES_TRIED = 5_000_000  # This keeps even a line of thousands of moves under a tenth of a second.


@entry
def cut_detours(tables: Array, deal: Deal, moves: Array) -> None:
    """Moves that are cut become NO_MOVE. `tables` has room for two."""
    set_up(tables[0], deal)
    now = effort = 0
    while now < len(moves) and effort < _MOVES_TRIED:
        later, is_cut = _next_move_of_card(moves, now), False
        if later < len(moves):
            first, second = moves[now], moves[later]
            (rank, home, _), target = parts_of(first), parts_of(second)[2]
            direct = NO_MOVE if home == target else make_move(rank, home, target)
            for pair in ((direct, NO_MOVE), (NO_MOVE, direct), (first, second)):
                if not is_cut:
                    moves[now], moves[later] = pair
                    is_cut = pair != (first, second) and _wins_from(tables, deal, moves, now)
            effort += 2 * (len(moves) - now if is_cut else later - now)
        if not is_cut:
            if moves[now] != NO_MOVE:
                make(tables[0], deal, moves[now])
            now += 1


@kernel
def _next_move_of_card(moves: Array, now: int) -> int:
    """When the card that moves now moves on. Cards of one rank are alike, so the last to come is the first to go."""
    rank, source, stop = parts_of(moves[now])
    newcomers = 0
    for later in range(now + 1, len(moves) if source != STOCK else 0):
        other_rank, other_source, other_target = parts_of(moves[later])
        if other_rank == rank and other_source == stop:
            if newcomers == 0:
                return later
            newcomers -= 1
        elif other_rank == rank and other_target == stop:
            newcomers += 1
    return len(moves)


@kernel
def _wins_from(tables: Array, deal: Deal, moves: Array, now: int) -> bool:
    tables[1] = tables[0]
    for move in moves[now:]:
        if move != NO_MOVE and not make(tables[1], deal, move):
            return False
    return cards_left(tables[1]) == 0
