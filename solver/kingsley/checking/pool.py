"""This is a plain check of a loss. docs/checking.md has the argument, with an example.

The pool is the cards on the foundations and in the cells. At every moment of a real game the pool fits there. The
checker plays an easier game in which that is the only rule, so what cannot be won here cannot be won on real piles.
"""

from collections.abc import Callable, Iterator

import numpy as np

from kingsley.game.cards import KING
from kingsley.game.errors import InputError
from kingsley.game.position import Position
from kingsley.game.rules import PILES_PER_SEQUENCE
from kingsley.game.symmetry import ranks
from kingsley.game.variant import Variant

Waste = tuple[int, ...]  # These are its ranks, from the bottom.
Moment = tuple[int, ...]  # These are the numbers of cards left in the stock, and in each of the two reserves.
Moments = np.ndarray  # It has True or False for each moment.


def covers(variant: Variant) -> bool:
    """The checker knows cells, two reserves, and foundations that run up from aces and down from kings."""
    return variant.game.is_two_way_cell_game and variant.game.reserves == 2


def is_lost(position: Position, check_in: Callable[[], object]) -> bool:
    """Return True only if the position is lost. False proves nothing."""
    game = PooledGame(position)
    return not Search(game, check_in).succeeds(game.waste, game.moment)


def fit(pools: np.ndarray, cells: int) -> np.ndarray:
    """Tell for each pool whether the foundations can take all but this many cards.

    The first axis is the rank, with a wall at each end. Each step down from one rank's count to the next is the top of
    a rising foundation, and there are four of those. Setting aside a peak that is w ranks wide saves one step. Each
    round below makes every peak one rank narrower, so a peak that has to go is counted once for each of its cards.
    """
    pools = pools.copy()
    set_aside = np.zeros_like(pools[0])
    for _ in range(cells + 1):
        lower_of_neighbours = np.minimum(pools[:-1], pools[1:])
        steps_down = (pools[:-1] - lower_of_neighbours).sum(axis=0, dtype=np.int8)
        too_many = steps_down - PILES_PER_SEQUENCE
        set_aside += too_many * (too_many > 0)
        pools[1:-1] = lower_of_neighbours[1:]
    return set_aside <= cells


def ahead_of(moment: Moment, moments: Moments) -> Moments:
    """Return a view of those moments that are still to come."""
    stock, first_reserve, second_reserve = moment
    return moments[: stock + 1, : first_reserve + 1, : second_reserve + 1]


def in_time_for(moments: Moments) -> Moments:
    """Return the moments that have one of these ahead of them."""
    stock_left = np.arange(len(moments), dtype=np.int8)[:, None, None]
    fewest_left = np.where(moments.any(axis=0), moments.argmax(axis=0), len(moments)).astype(np.int8)
    with_lower_reserves = np.minimum.accumulate(np.minimum.accumulate(fewest_left, axis=0), axis=1)
    return stock_left >= with_lower_reserves


def _counts(pile: tuple[int, ...]) -> np.ndarray:
    return np.bincount(np.array(pile, int), minlength=KING + 2).astype(np.int8)


def _counts_by_height(pile: tuple[int, ...]) -> np.ndarray:
    return np.stack([_counts(pile[:height]) for height in range(len(pile) + 1)], axis=1)


class PooledGame:
    def __init__(self, position: Position) -> None:
        if not covers(position.variant):
            raise InputError(f"the plain checker does not cover {position.variant.game.title}")
        self.stock = ranks(position.stock[::-1])
        self.waste = ranks(position.waste)
        self.cells = len(position.tableau)
        piles = [self.stock, *map(ranks, position.reserves)]
        self.moment = tuple(map(len, piles))

        # For each rank and moment, `out` counts the cards that are in the pool or the waste.
        all_cards = np.array([PILES_PER_SEQUENCE, *[position.variant.game.copies] * KING, PILES_PER_SEQUENCE], np.int8)
        stock, first_reserve, second_reserve = map(_counts_by_height, piles)
        still_to_come = stock[:, :, None, None] + first_reserve[:, None, :, None] + second_reserve[:, None, None, :]
        self.out = all_cards[:, None, None, None] - still_to_come
        self._fits: dict[Waste, Moments] = {}

    def fits(self, waste: Waste) -> Moments:
        """Return the moments at which the pool fits, if the waste is this one."""
        key = tuple(sorted(waste))
        if key not in self._fits:
            self._fits[key] = fit(self.out - _counts(waste)[:, None, None, None], self.cells)
        return self._fits[key]

    def moves(self, waste: Waste, moment: Moment) -> Iterator[tuple[Waste, Moment]]:
        """Yield the state after each move: a card enters the pool, which must then fit, or the stock is turned."""
        stock, first_reserve, second_reserve = moment
        plays = []
        if waste:
            plays.append((waste[:-1], moment))
        if first_reserve:
            plays.append((waste, (stock, first_reserve - 1, second_reserve)))
        if second_reserve:
            plays.append((waste, (stock, first_reserve, second_reserve - 1)))
        yield from ((rest, then) for rest, then in plays if self.fits(rest)[then])
        if stock:
            yield (*waste, self.stock[stock - 1]), (stock - 1, first_reserve, second_reserve)


class Search:
    """It looks for a win or, given a `floor`, for a way to bring the waste down to this many cards.

    It calls `check_in` for each new state, and that may raise an error to end the search.
    """

    def __init__(self, game: PooledGame, check_in: Callable[[], object], floor: int | None = None) -> None:
        self._game = game
        self._check_in = check_in
        self._floor = floor
        self._answers: dict[tuple[Waste, Moment], bool] = {}
        self._exits: dict[Waste, Moments] = {}

    def succeeds(self, waste: Waste, moment: Moment) -> bool:
        is_won = not waste and not any(moment)
        if is_won or len(waste) == self._floor:
            return True
        if (waste, moment) not in self._answers:
            self._check_in()
            moves = self._game.moves(waste, moment) if not waste or self._has_an_exit(waste, moment) else ()
            self._answers[waste, moment] = any(self.succeeds(*after) for after in moves)
        return self._answers[waste, moment]

    def _has_an_exit(self, waste: Waste, moment: Moment) -> bool:
        """This is the only cut. The top card has to leave, now or later, and the search has to succeed from there."""
        ahead = ahead_of(moment, self.exits(waste))
        while ahead.any():
            latest = tuple(map(int, np.unravel_index(ahead.argmax(), ahead.shape)))
            if self.succeeds(waste[:-1], latest):
                return True
            ahead[latest] = False
        return False

    def exits(self, waste: Waste) -> Moments:
        """Return when the top card might leave: the pool fits before and after, and the next card can still leave."""
        if waste not in self._exits:
            below = waste[:-1]
            in_time = in_time_for(self.exits(below)) if len(below) > (self._floor or 0) else True
            self._exits[waste] = self._game.fits(waste) & self._game.fits(below) & in_time
        return self._exits[waste]
