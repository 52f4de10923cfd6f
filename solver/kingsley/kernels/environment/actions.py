"""An action is a source and a target, as the referee numbers its piles. The referee says whether it is legal.

A target may also be CELL, for the first free cell. Or it may be ANY_FOUNDATION, and the router then finds the fewest
transfers that make room for the card.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.counts import KING, PILES_PER_SEQUENCE, one_card
from kingsley.kernels.core.jit import Array, Record, generic, implements, int64, kernel, routine
from kingsley.kernels.core.moves import ANY_FOUNDATION, CELL, PILE, STOCK, WASTE, encode_move, is_barred
from kingsley.kernels.core.trail import NO_LINE
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.kinds.interface import FourWay, Kind, Ring, TwoWay, foundations_hold
from kingsley.kernels.referee import (
    FIRST_FOUNDATION,
    NO_PILE,
    PILE_COUNT,
    first_target,
    is_legal,
    play,
    real_move,
    top_card,
    wanted_card,
)
from kingsley.kernels.routing.router import QUICKEST, Router, find_route

MAX_MOVES = 256  # No action needs this many transfers.
_EVERY_RANK = (1 << (KING + 1)) - 2  # Like the other sets of ranks here, it has a bit for each.
GAME = np.dtype(
    [
        ("home", "i8"),  # These two are Counts.
        ("in_stock", "i8"),
        ("steps", "i8"),
        ("ranks_routed", "i8"),  # The router has been asked about these, since the foundations last changed,
        ("ranks_with_room", "i8"),  # and has found room for these.
    ]
)
LAST_ACTION = np.dtype([("length", "i8"), ("moves", "i8", (MAX_MOVES, 2))])
SUMMARY = np.dtype([("top", "i8", (PILE_COUNT,)), ("may_take", "i8", (PILE_COUNT,))])


class Actions(NamedTuple):
    """All the games of an environment share this."""

    piles: Array  # A row has the source and the target of one action.
    summary: Record  # It has each pile's top rank, and the ranks that each target might take.
    routed: Array
    last: Record  # It has the real moves that the last action made.


@kernel
def list_legal_actions(
    kind: Kind, board: Record, router: Router, actions: Actions, table: Record, game: Record, mask: Array
) -> bool:
    """Set the mask to 1 for each legal action, and tell whether there is any."""
    summary = actions.summary
    wanted = _summarize(board, table, summary)
    has_any = False
    for action in range(len(mask)):
        source, target = actions.piles[action, 0], actions.piles[action, 1]
        rank = summary.top[source]
        if not _has_rank(summary.may_take[target], rank):  # This settles most actions at a glance.
            is_allowed = False
        elif target == ANY_FOUNDATION:
            is_allowed = _has_rank(wanted, rank) or _can_make_room(kind, board, router, actions, table, game, rank)
        elif target == CELL:
            is_allowed = not is_barred(table, int64(source))
        else:
            is_allowed = is_legal(table, int64(source), int64(target))
        mask[action] = is_allowed
        has_any |= is_allowed
    return has_any


@kernel
def _has_rank(ranks: int, rank: int) -> bool:
    return ((ranks >> rank) & 1) != 0


@kernel
def _summarize(board: Record, table: Record, summary: Record) -> int:
    """Fill in the summary, and return the ranks that some foundation takes as it is."""
    summary.may_take[WASTE] = summary.may_take[ANY_FOUNDATION] = _EVERY_RANK
    summary.may_take[CELL] = 0
    for pile in range(PILE):
        summary.top[pile] = top_card(table, pile)
    for pile in range(PILE, PILE + table.tableau_piles):
        summary.top[pile] = top_card(table, pile)
        summary.may_take[pile] = table.accepted[summary.top[pile]]
        summary.may_take[CELL] |= summary.may_take[pile]
    wanted = 0
    for pile in range(FIRST_FOUNDATION, _end_of_foundations(board)):
        summary.top[pile] = top_card(table, pile)
        summary.may_take[pile] = (1 << wanted_card(table, pile)) & _EVERY_RANK
        wanted |= summary.may_take[pile]
    return wanted


@kernel
def _end_of_foundations(board: Record) -> int:
    return FIRST_FOUNDATION + PILES_PER_SEQUENCE * board.sequence_count


@kernel
def _can_make_room(
    kind: Kind, board: Record, router: Router, actions: Actions, table: Record, game: Record, rank: int
) -> bool:
    if table.no_transfer or not foundations_hold(kind, game.home + one_card(rank)):
        return False
    if _counts_decide(kind, table):
        return True
    if not _has_rank(game.ranks_routed, rank):
        game.ranks_routed |= 1 << rank
        if _route_home(board, router, table, rank, WASTE, actions.routed) != NO_LINE:
            game.ranks_with_room |= 1 << rank
    return _has_rank(game.ranks_with_room, rank)


@generic
def _counts_decide(kind: Kind, table: Record) -> bool:
    """Return True only if transfers make room for every card that the counts allow. See docs/proofs.md."""


@implements(_counts_decide, TwoWay)
@kernel
def _always(kind: TwoWay, table: Record) -> bool:
    return True


@implements(_counts_decide, Ring)
@kernel
def _never(kind: Ring, table: Record) -> bool:
    return False


@implements(_counts_decide, FourWay)
@kernel
def _unless_overtaken(kind: FourWay, table: Record) -> bool:
    """Tell whether no long pile has gone further than a short one of its direction."""
    rising, falling = FIRST_FOUNDATION, FIRST_FOUNDATION + PILES_PER_SEQUENCE
    to_short = 2 * PILES_PER_SEQUENCE
    is_in_order = True
    for long in range(PILES_PER_SEQUENCE):
        for short in range(to_short, to_short + PILES_PER_SEQUENCE):
            is_in_order &= table.sizes[rising + long] <= kind.seam + table.sizes[rising + short]
            is_in_order &= table.sizes[falling + long] <= KING - kind.seam + table.sizes[falling + short]
    return is_in_order


@routine
def _route_home(board: Record, router: Router, table: Record, rank: int, source: int, routed: Array) -> int:
    """Write the transfers and the play that bring a card home. Returns their number, or NO_LINE."""
    routed[0] = encode_move(rank, source, ANY_FOUNDATION)
    heights = table.sizes[FIRST_FOUNDATION : _end_of_foundations(board)]
    return find_route(board, router, heights, routed[:1], QUICKEST, NO_LIMIT, routed)


@kernel
def take_action(board: Record, router: Router, actions: Actions, table: Record, game: Record, action: int) -> None:
    """Make the real moves of a legal action."""
    source, place = int64(actions.piles[action, 0]), int64(actions.piles[action, 1])
    rank = top_card(table, source)
    target = place
    if place == CELL:
        target = first_target(table, source, CELL)
    elif place == ANY_FOUNDATION:
        target = _foundation_for(board, table, rank)
    if target != NO_PILE:
        _make_move(table, game, actions.last, source, target)
        return
    for index in range(_route_home(board, router, table, rank, source, actions.routed)):
        giver, taker = real_move(table, actions.routed[index])
        _make_move(table, game, actions.last, giver, taker)


@kernel
def _foundation_for(board: Record, table: Record, rank: int) -> int:
    """Return a foundation that takes the rank, or NO_PILE. Short ones come first, which keeps the long ones free."""
    for foundation in range(_end_of_foundations(board) - 1, FIRST_FOUNDATION - 1, -1):
        if wanted_card(table, foundation) == rank:
            return foundation
    return NO_PILE


@kernel
def _make_move(table: Record, game: Record, last: Record, source: int, target: int) -> None:
    card = one_card(top_card(table, source))
    if source >= FIRST_FOUNDATION:
        game.home -= card
    if target >= FIRST_FOUNDATION:
        game.home += card
    if max(source, target) >= FIRST_FOUNDATION:
        game.ranks_routed = game.ranks_with_room = 0

    stock_size, next_card = table.sizes[STOCK], one_card(top_card(table, STOCK))
    play(table, source, target)
    if table.sizes[STOCK] < stock_size:
        game.in_stock -= next_card

    last.moves[last.length, 0] = source
    last.moves[last.length, 1] = target
    last.length += 1
