"""This module turns games and positions into the kernels' records and arrays."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kingsley.game.cards import KING, RANK_OF, UNSEEN, Cards
from kingsley.game.dealing import FIRST_TWISTER_SEED, base_ids, seeded_position
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile
from kingsley.game.position import Position
from kingsley.game.rules import RESERVE_SIZE
from kingsley.game.variant import Variant
from kingsley.kernels.core import moves as codes
from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.board import BOARD, EncodedPosition
from kingsley.kernels.core.counts import ONE_OF_EACH
from kingsley.kernels.core.jit import Array, Record
from kingsley.kernels.core.state import EMPTY
from kingsley.kernels.kinds.interface import TwoWay
from kingsley.kernels.players.shuffle import Shuffles, deal_into
from kingsley.kernels.referee import FIRST_FOUNDATION, TABLE, place_of_pile
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.shapes import kind_of

_RANK_OR_EMPTY = {**RANK_OF, UNSEEN: EMPTY}
_WORDS_PER_DRAW, _BYTES_PER_WORD = 2, 4  # These are the Mersenne Twister's.


@cache
def pile_numbers(variant: Variant) -> dict[Pile, int]:
    """Return the referee's number for each real pile."""
    first_numbers = {
        STOCK.kind: codes.STOCK,
        WASTE.kind: codes.WASTE,
        RESERVE: codes.RESERVE,
        TABLEAU: codes.PILE,
        FOUNDATION: FIRST_FOUNDATION,
    }
    return {
        pile: first + index for kind, first in first_numbers.items() for index, pile in enumerate(variant.piles[kind])
    }


@cache
def places_of(variant: Variant) -> dict[Pile, int]:
    """Return what a routed move calls each real pile."""
    return {pile: place_of_pile(number) for pile, number in pile_numbers(variant).items()}


def new_board(variant: Variant) -> Record:
    """Return a board that has the variant's rules, and no cards yet."""
    game, rules = variant.game, variant.rules
    is_two_way = isinstance(kind_of(variant), TwoWay)
    board = new_record(BOARD)
    board.all_cards = game.copies * ONE_OF_EACH
    board.reserve_count = game.reserves
    board.closes_spaces = not game.tableau.fills_spaces
    board.refills_tableau = rules.refills_tableau
    board.refills_waste = rules.refills_waste
    board.tracks_refilled_cells = rules.refills_tableau and is_two_way

    barred = [place for pile, place in places_of(variant).items() if not variant.allows(pile.kind, TABLEAU)]
    board.barred_from_tableau = _bits(barred if variant.has_take_backs else [*barred, codes.ANY_FOUNDATION])
    board.never_parks = not any(variant.allows(source, TABLEAU) for source in (WASTE.kind, RESERVE, FOUNDATION))
    board.no_transfer = not variant.has_transfers
    board.transfers_by_cell = not variant.has_transfers and variant.has_take_backs and is_two_way

    board.sequence_count = len(game.sequences)
    for number, sequence in enumerate(game.sequences):
        board.sequences[number, 1 : len(sequence) + 1] = sequence
        board.heights[number, sequence] = range(1, len(sequence) + 1)
    return board


def new_tables(variant: Variant, count: int) -> Array:
    """Return this many of the referee's tables, which have the variant's rules, and no cards yet."""
    kind = kind_of(variant)
    numbers = pile_numbers(variant)
    tables = new_records(TABLE, count)
    tables["tableau_piles"] = kind.piles
    tables["refilled"] = _bits(numbers[pile] for pile in numbers if variant.refills(pile))
    tables["barred_from_tableau"] = _bits(numbers[pile] for pile in numbers if not variant.allows(pile.kind, TABLEAU))
    tables["no_transfer"] = not variant.has_transfers
    tables["accepted"] = [_bits(variant.game.tableau.ranks_on(top or None)) for top in range(KING + 1)]
    for pile, sequence in zip(variant.piles[FOUNDATION], variant.game.foundations, strict=True):
        tables["ranks"][:, numbers[pile], 1 : len(sequence) + 1] = sequence
    return tables


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def encode(position: Position) -> EncodedPosition:
    """Return the position's ranks. An unseen card becomes EMPTY."""
    return EncodedPosition(
        foundations=heights_of(position),
        reserves=_rows(position.reserves, RESERVE_SIZE),
        tableau=_rows(position.tableau, max(map(len, position.tableau))),
        waste=_ranks(position.waste),
        stock=_ranks(position.stock),
    )


def heights_of(position: Position) -> Array:
    return np.array([len(pile) for pile in position.foundations], np.int64)


def _ranks(pile: Cards) -> Array:
    return np.array([_RANK_OR_EMPTY[card] for card in pile], np.int64)


def _rows(piles: Sequence[Cards], length: int) -> Array:
    return np.array([[RANK_OF[card] for card in pile] + [EMPTY] * (length - len(pile)) for pile in piles], np.int64)


class Start(NamedTuple):
    """A search starts from this. A batch seldom needs the real position, so that is made only when it is asked for."""

    variant: Variant
    encoded: EncodedPosition
    position: Callable[[], Position]


def start_at(position: Position) -> Start:
    return Start(position.variant, encode(position), lambda: position)


class SeededDeals:
    """It encodes the deals of seeds without making positions of them. Each deal overwrites the one before."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self.encoded = encode(seeded_position(variant, 1))
        self._twister = random.Random()
        self._pack = np.arange(variant.game.cards, dtype=np.int64) % KING + 1
        self._pack[base_ids(variant.game)] = EMPTY
        self._ranks = self._pack.copy()
        prepare(deal_into, lambda: self.start(1))

    def start(self, seed: int) -> Start:
        deal_into(self.encoded, self.shuffles([seed]), 0)
        return Start(self._variant, self.encoded, partial(seeded_position, self._variant, seed))

    def shuffles(self, seeds: Sequence[int]) -> Shuffles:
        small_seeds = np.array([seed if seed < FIRST_TWISTER_SEED else 0 for seed in seeds], np.int64)
        words = np.frombuffer(b"".join(map(self._twister_bytes, seeds)), "<u4")
        return Shuffles(self._pack, self._ranks, small_seeds, words.reshape(-1, _WORDS_PER_DRAW * len(self._pack)))

    def _twister_bytes(self, seed: int) -> bytes:
        length = _BYTES_PER_WORD * _WORDS_PER_DRAW * len(self._pack)
        if seed < FIRST_TWISTER_SEED:  # Its shuffle reads none of them.
            return bytes(length)
        self._twister.seed(seed)
        return self._twister.randbytes(length)
