"""This kernel cuts detours out of a routed win. Where a card moves twice, one move may do, or none at all."""

from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, entry, kernel
from kingsley.kernels.core.moves import NO_MOVE, STOCK, decode_move, encode_move
from kingsley.kernels.referee import cards_left, play_routed, set_up

_MAX_EFFORT = 5_000_000  # It replays at most this many moves, which takes under a tenth of a second.


@entry
def cut_detours(tables: Array, position: EncodedPosition, moves: Array) -> None:
    """Replace each move that can be cut by NO_MOVE. `tables` must hold two of the referee's tables."""
    set_up(tables[0], position)
    now = effort = 0
    while now < len(moves) and effort < _MAX_EFFORT:
        later = _next_move_of_card(moves, now)
        if later < len(moves):
            if _cut_detour(tables, moves, now, later):
                effort += 2 * (len(moves) - now)
                continue  # The shorter way may be a detour too.
            effort += 2 * (later - now)
        if moves[now] != NO_MOVE:
            play_routed(tables[0], moves[now])
        now += 1


@kernel
def _next_move_of_card(moves: Array, now: int) -> int:
    """Return the index of the move that takes the same card on, or len(moves) if it stays.

    Cards of one rank are alike, so the last to come to a place counts as the first to leave it.
    """
    rank, source, target = decode_move(moves[now])
    if source == STOCK:
        return len(moves)
    newcomers = 0
    for later in range(now + 1, len(moves)):
        other_rank, other_source, other_target = decode_move(moves[later])
        if other_rank == rank and other_source == target:
            if newcomers == 0:
                return later
            newcomers -= 1
        elif other_rank == rank and other_target == target:
            newcomers += 1
    return len(moves)


@kernel
def _cut_detour(tables: Array, moves: Array, now: int, later: int) -> bool:
    """Try one direct move in place of these two, at either time. Keeps it and returns True if the line still wins."""
    first, second = moves[now], moves[later]
    rank, source, _ = decode_move(first)
    _, _, target = decode_move(second)
    direct = NO_MOVE if source == target else encode_move(rank, source, target)
    for pair in ((direct, NO_MOVE), (NO_MOVE, direct)):
        moves[now], moves[later] = pair
        if _wins_from(tables, moves, now):
            return True
    moves[now], moves[later] = first, second
    return False


@kernel
def _wins_from(tables: Array, moves: Array, now: int) -> bool:
    tables[1] = tables[0]
    for move in moves[now:]:
        if move != NO_MOVE and not play_routed(tables[1], move):
            return False
    return cards_left(tables[1]) == 0
