"""From games and positions to the engine's arrays."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kingsley.engine.core import moves as codes
from kingsley.engine.core.board import BOARD, Deal
from kingsley.engine.core.counts import ONE_OF_EACH
from kingsley.engine.core.jit import Array, Record
from kingsley.engine.core.memory import new_record, new_records
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay
from kingsley.engine.players.shuffle import deal_into
from kingsley.engine.referee import TABLE
from kingsley.game.cards import KING, RANK_OF, UNSEEN, Cards
from kingsley.game.dealing import FIRST_TWISTER_SEED, base_ids, seeded_position
from kingsley.game.errors import InputError
from kingsley.game.moves import FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Pile
from kingsley.game.position import Position
from kingsley.game.rules import BUILT_PILES, PILES_PER_SEQUENCE, RESERVE_SIZE, RING, Game, four_ways
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare

_RANK_OR_EMPTY = {**RANK_OF, UNSEEN: 0}


def kind_of(variant: Variant) -> Kind:
    """A kind's count rule holds for exactly these foundations, so any others would make its proofs false."""
    game, piles = variant.game, variant.tableau_piles
    if game.is_two_way_cell_game:
        return TwoWay(piles)
    if game.has_cells and game.sequences == four_ways(seam := len(game.sequences[-1])):
        return FourWay(piles, seam)
    if game.tableau == BUILT_PILES and game.sequences == RING and piles <= 4:  # A state holds no more.
        return Ring(piles)
    raise InputError(f"no search covers the foundations and the tableau of {game.title}")


def is_guided_by_deadlines(game: Game) -> bool:
    """Whether the solver's evaluation reads the deadlines. With three reserves they cost more than they bring."""
    return game.reserves <= 2 and game.has_cells


@cache
def places_of(variant: Variant) -> dict[Pile, int]:
    """What the kernels' moves call each pile."""
    firsts = {STOCK.kind: codes.STOCK, WASTE.kind: codes.WASTE, RESERVE: codes.RESERVE, TABLEAU: codes.PILE}
    places = {pile: first + index for kind, first in firsts.items() for index, pile in enumerate(variant.piles[kind])}
    foundations = enumerate(variant.piles[FOUNDATION])
    return places | {pile: codes.FOUNDATION_OF_SEQUENCE + index // PILES_PER_SEQUENCE for index, pile in foundations}


def new_board(variant: Variant) -> Record:
    board, game, rules = new_record(BOARD), variant.game, variant.rules
    board.all_cards, board.closes_spaces = game.copies * ONE_OF_EACH, not game.tableau.fills_spaces
    board.refills_tableau, board.refills_waste = rules.refills_tableau, rules.refills_waste
    board.follows_refills = rules.refills_tableau and isinstance(kind_of(variant), TwoWay)
    board.barred_from_tableau, board.no_transfer = _barred_from_tableau(variant), not variant.has_transfers
    board.never_parks = not any(variant.allows(kind, TABLEAU) for kind in (WASTE.kind, RESERVE, FOUNDATION))
    takes_back = variant.has_take_backs
    board.shifts_through_cells = board.no_transfer and takes_back and isinstance(kind_of(variant), TwoWay)
    board.reserve_count, board.sequence_count = game.reserves, len(game.sequences)
    for number, sequence in enumerate(game.sequences):
        board.sequences[number, 1 : len(sequence) + 1] = sequence
        board.heights[number, sequence] = range(1, len(sequence) + 1)
    return board


def new_tables(variant: Variant, count: int) -> Array:
    """For the referee."""
    tables, game, places = new_records(TABLE, count), variant.game, places_of(variant)
    tables["refilled"] = _bits(place for pile, place in places.items() if variant.refills(pile))
    tables["barred_from_tableau"], tables["no_transfer"] = _barred_from_tableau(variant), not variant.has_transfers
    tables["accepted"] = [_bits(game.tableau.ranks_on(top or None)) for top in range(KING + 1)]
    for index, (pile, sequence) in enumerate(zip(variant.piles[FOUNDATION], game.foundations, strict=True)):
        tables["places"][:, index] = places[pile]
        tables["sequences"][:, index, 1 : len(sequence) + 1] = sequence
    return tables


def _barred_from_tableau(variant: Variant) -> int:
    places = [*places_of(variant).items(), (Pile(FOUNDATION, 1), codes.ANY_FOUNDATION)]
    return _bits(place for pile, place in places if not variant.allows(pile.kind, TABLEAU))


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def encode(position: Position) -> Deal:
    """Unseen cards become EMPTY."""
    return Deal(
        foundations=np.array([len(pile) for pile in position.foundations], np.int64),
        reserves=_rows(position.reserves, RESERVE_SIZE),
        tableau=_rows(position.tableau, max(map(len, position.tableau))),
        waste=ranks_of(position.waste),
        stock=ranks_of(position.stock),
    )


class Start(NamedTuple):
    """Where a search starts. A batch seldom needs the position, so that is made only when asked for."""

    variant: Variant
    deal: Deal
    position: Callable[[], Position]


def start_at(position: Position) -> Start:
    return Start(position.variant, encode(position), lambda: position)


class SeededDeals:
    """Encodes seeded deals without making positions of them. Each deal overwrites the one before."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._deal, self._twister = encode(seeded_position(variant, 1)), random.Random()
        self._rank_of_id = np.arange(variant.game.cards, dtype=np.int64) % 13 + 1
        self._rank_of_id[base_ids(variant.game)] = 0
        self._no_words = np.frombuffer(b"", "<u4")
        prepare(deal_into, lambda: self.start(1))

    def start(self, seed: int) -> Start:
        ranks = self._rank_of_id.copy()
        if seed < FIRST_TWISTER_SEED:
            deal_into(self._deal, ranks, seed, self._no_words)
        else:
            self._twister.seed(seed)
            deal_into(self._deal, ranks, 0, np.frombuffer(self._twister.randbytes(8 * len(ranks)), "<u4"))
        return Start(self._variant, self._deal, partial(seeded_position, self._variant, seed))


def ranks_of(pile: Cards) -> Array:
    return np.array([_RANK_OR_EMPTY[card] for card in pile], np.int64)


def _rows(piles: Sequence[Cards], length: int) -> Array:
    return np.array([[RANK_OF[card] for card in pile] + [0] * (length - len(pile)) for pile in piles], np.int64)
