"""From games and positions to the engine's arrays."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import BOARD, Deal
from kingsley.engine.core.counts import ONE_OF_EACH
from kingsley.engine.core.jit import Array, Record, new_record
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay
from kingsley.engine.players.shuffle import deal_into
from kingsley.game import rules as games
from kingsley.game.cards import RANK_OF, UNSEEN
from kingsley.game.dealing import base_ids, seeded_position
from kingsley.game.position import Pile, Position
from kingsley.game.rules import RESERVE_SIZE, Game
from kingsley.game.seeds import FIRST_TWISTER_SEED
from kingsley.game.variant import Variant, variant_of
from kingsley.solving.compiling import prepare

_KINDS: dict[Game, Callable[[int], Kind]] = {
    games.ACEY_AND_KINGSLEY: TwoWay,
    games.ACES_AND_KINGS: TwoWay,
    games.RACING_ACES: partial(FourWay, seam=6),
    games.DEUCES_AND_QUEENS: Ring,
}
_RANK_OR_EMPTY = {**RANK_OF, UNSEEN: 0}


def kind_of(variant: Variant) -> Kind:
    return _KINDS[variant.game](variant.tableau_piles)


def is_guided_by_deadlines(game: Game) -> bool:
    """Whether the solver's evaluation reads the deadlines. With three reserves they cost more than they bring."""
    return game.reserves <= 2 and not game.builds_on_tableau


def new_board(variant: Variant) -> Record:
    board, game, rules = new_record(BOARD), variant.game, variant.rules
    board.all_cards = game.copies * ONE_OF_EACH
    board.refills_tableau, board.refills_waste = rules.refills_tableau, rules.refills_waste
    set_restrictions(board, variant)
    board.shifts_through_cells = board.no_transfer and not board.no_take_back and isinstance(kind_of(variant), TwoWay)
    board.reserve_count, board.sequence_count = game.reserves, len(game.sequences)
    for number, sequence in enumerate(game.sequences):
        board.sequences[number, 1 : len(sequence) + 1] = sequence
        board.heights[number, sequence] = range(1, len(sequence) + 1)
    return board


def set_restrictions(records: Record, variant: Variant) -> None:
    """A board and the referee's tables have a field for each."""
    for restriction in variant.restrictions:
        records[restriction.name.replace("-", "_")] = True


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
    return Start(variant_of(position), encode(position), lambda: position)


class SeededDeals:
    """Encodes seeded deals without making positions of them. Each deal overwrites the one before."""

    def __init__(self, variant: Variant) -> None:
        self._deal, self._twister = encode(seeded_position(variant, 1)), random.Random()
        self._rank_of_id = np.arange(variant.game.cards, dtype=np.int64) % 13 + 1
        self._rank_of_id[base_ids(variant.game)] = 0
        self._no_words = np.frombuffer(b"", "<u4")
        prepare(deal_into, lambda: self.encoded(1))

    def encoded(self, seed: int) -> Deal:
        ranks = self._rank_of_id.copy()
        if seed < FIRST_TWISTER_SEED:
            deal_into(self._deal, ranks, seed, self._no_words)
        else:
            self._twister.seed(seed)
            deal_into(self._deal, ranks, 0, np.frombuffer(self._twister.randbytes(8 * len(ranks)), "<u4"))
        return self._deal


def ranks_of(pile: Pile) -> Array:
    return np.array([_RANK_OR_EMPTY[card] for card in pile], np.int64)


def _rows(piles: Sequence[Pile], length: int) -> Array:
    return np.array([[RANK_OF[card] for card in pile] + [0] * (length - len(pile)) for pile in piles], np.int64)
