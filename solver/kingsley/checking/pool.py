"""A plain check of a loss in a two-deck cell game. docs/checking.md has the argument, with an example.

The pool is the cards on the foundations and in the cells. At every moment of a real game the pool fits there. This
plays an easier game in which that is the only rule, so what cannot be won here cannot be won on real piles.
"""

from collections.abc import Callable, Iterator

import numpy as np

from kingsley.game.cards import KING
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.game.symmetry import ranks

Waste = tuple[int, ...]  # Its ranks, from the bottom.
Moment = tuple[int, ...]  # The cards left in the stock, and in each of the two reserves.
Moments = np.ndarray  # True or False for each moment.


def fit(pools: np.ndarray, cells: int) -> np.ndarray:
    """Whether the foundations can take all but so many cards. The first axis is the rank, with a wall at each end.

    Each step down from one rank's count to the next is the top of a rising foundation, and there are four of those.
    Setting aside a peak that is w ranks wide saves one step. Every round below makes each peak one rank narrower,
    so a peak that has to go is counted once for each of its cards.
    """
    pools, set_aside = pools.copy(), np.zeros_like(pools[0])
    for _ in range(cells + 1):
        lower = np.minimum(pools[:-1], pools[1:])
        too_many = (pools[:-1] - lower).sum(axis=0, dtype=np.int8) - PILES_PER_SEQUENCE
        set_aside += too_many * (too_many > 0)
        pools[1:-1] = lower[1:]
    return set_aside <= cells


def ahead_of(moment: Moment, moments: Moments) -> Moments:
    """A view of those that are still to come."""
    stock, one, other = moment
    return moments[: stock + 1, : one + 1, : other + 1]


def in_time_for(moments: Moments) -> Moments:
    """The moments that have one of these ahead of them."""
    stock_left = np.arange(len(moments), dtype=np.int8)[:, None, None]
    deadlines = np.where(moments.any(axis=0), moments.argmax(axis=0), len(moments)).astype(np.int8)
    return stock_left >= np.minimum.accumulate(np.minimum.accumulate(deadlines, axis=0), axis=1)


def _counts(pile: tuple[int, ...]) -> np.ndarray:
    return np.bincount(np.array(pile, int), minlength=KING + 2).astype(np.int8)


class PooledGame:
    def __init__(self, position: Position) -> None:
        assert position.variant.game.is_two_way_cell_game
        piles = [ranks(pile) for pile in (position.stock[::-1], *position.reserves)]
        self.stock, self.cells = piles[0], len(position.tableau)
        self.waste, self.moment = ranks(position.waste), tuple(map(len, piles))
        a, b, c = (np.stack([_counts(pile[:left]) for left in range(len(pile) + 1)], axis=1) for pile in piles)
        whole = np.array([PILES_PER_SEQUENCE, *[position.variant.game.copies] * KING, PILES_PER_SEQUENCE], np.int8)
        # For each rank and moment, the cards that are in the pool or the waste.
        self.out = whole[:, None, None, None] - a[:, :, None, None] - b[:, None, :, None] - c[:, None, None, :]
        self._fits: dict[Waste, Moments] = {}

    def fits(self, waste: Waste) -> Moments:
        """When the pool fits, if the waste is this."""
        if (key := tuple(sorted(waste))) not in self._fits:
            self._fits[key] = fit(self.out - _counts(waste)[:, None, None, None], self.cells)
        return self._fits[key]

    def moves(self, waste: Waste, moment: Moment) -> Iterator[tuple[Waste, Moment]]:
        stock, one, other = moment
        plays = [(waste[:-1], moment)] if waste else []
        plays += [(waste, (stock, one - 1, other))] if one else []
        plays += [(waste, (stock, one, other - 1))] if other else []
        yield from ((rest, then) for rest, then in plays if self.fits(rest)[then])
        if stock:
            yield (*waste, self.stock[stock - 1]), (stock - 1, one, other)


class Search:
    """For a win or, given a `floor`, for a way to bring the waste down to so many cards.

    `check_in` is called for each new state, and may raise to end the search.
    """

    def __init__(self, game: PooledGame, check_in: Callable[[], object], floor: int | None = None) -> None:
        self._game, self._check_in, self._floor = game, check_in, floor
        self._answers: dict[tuple[Waste, Moment], bool] = {}
        self._exits: dict[Waste, Moments] = {}

    def succeeds(self, waste: Waste, moment: Moment) -> bool:
        if len(waste) == self._floor or not (waste or any(moment)):
            return True
        if (waste, moment) not in self._answers:
            self._check_in()
            moves = self._game.moves(waste, moment) if not waste or self._has_an_exit(waste, moment) else ()
            self._answers[waste, moment] = any(self.succeeds(*after) for after in moves)
        return self._answers[waste, moment]

    def _has_an_exit(self, waste: Waste, moment: Moment) -> bool:
        """The one cut: the top card has to leave, now or later, and the search has to succeed from there too."""
        ahead = ahead_of(moment, self.exits(waste))
        while ahead.any():
            latest = tuple(map(int, np.unravel_index(ahead.argmax(), ahead.shape)))
            if self.succeeds(waste[:-1], latest):
                return True
            ahead[latest] = False
        return False

    def exits(self, waste: Waste) -> Moments:
        """When the top card might leave: the pool fits before and after, and the next card can still leave too."""
        if waste not in self._exits:
            below = waste[:-1]
            in_time = in_time_for(self.exits(below)) if len(below) > (self._floor or 0) else True
            self._exits[waste] = self._game.fits(waste) & self._game.fits(below) & in_time
        return self._exits[waste]


def is_lost(position: Position, check_in: Callable[[], object]) -> bool:
    """True only if the position is lost. False proves nothing."""
    game = PooledGame(position)
    return not Search(game, check_in).succeeds(game.waste, game.moment)
