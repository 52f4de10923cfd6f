"""From games and positions to the engine's arrays."""

import random
from collections.abc import Sequence

import numpy as np

import kingsley.engine.kinds  # noqa: F401  Registers the kernels of each kind.
from kingsley.engine.counts import ONE_OF_EACH
from kingsley.engine.jit import Array, Record, new_records
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay
from kingsley.engine.search import Deal
from kingsley.engine.shuffle import deal_into
from kingsley.engine.state import BOARD
from kingsley.game import rules as games
from kingsley.game.cards import RANK_OF, UNSEEN
from kingsley.game.dealing import base_ids, deal
from kingsley.game.position import Pile, Position
from kingsley.game.rules import RESERVE_SIZE, Game, Rules
from kingsley.game.seeds import FIRST_TWISTER_SEED
from kingsley.solving.compiling import prepare

_KINDS: dict[str, Kind] = {
    games.ACEY_AND_KINGSLEY.name: TwoWay(piles=4),
    games.ACES_AND_KINGS.name: TwoWay(piles=4),
    games.RACING_ACES.name: FourWay(piles=6, seam=6),
    games.DEUCES_AND_QUEENS.name: Ring(piles=4),
}
_RANK_OR_EMPTY = {**RANK_OF, UNSEEN: 0}


def kind_of(game: Game) -> Kind:
    return _KINDS[game.name]


def is_guided_by_deadlines(game: Game) -> bool:
    """Whether the solver's evaluation reads the deadlines. With three reserves they cost more than they bring."""
    return game.reserves <= 2 and not game.builds_on_tableau


def new_board(game: Game, rules: Rules) -> Record:
    board = new_records(BOARD, 1)[0]
    board.all_cards = game.copies * ONE_OF_EACH
    board.refills_tableau, board.refills_waste = rules.refills_tableau, rules.refills_waste
    board.reserve_count, board.foundation_kinds = game.reserves, len(game.foundation_kinds)
    for number, run in enumerate(game.foundation_kinds):
        board.runs[number, 1 : len(run) + 1] = run
        board.heights[number, run] = range(1, len(run) + 1)
    return board


def encode(position: Position) -> Deal:
    """Unseen cards become EMPTY."""
    return Deal(
        foundations=np.array([len(pile) for pile in position.foundations], np.int64),
        reserves=_rows(position.reserves, RESERVE_SIZE),
        tableau=_rows(position.tableau, max(map(len, position.tableau))),
        waste=ranks_of(position.waste),
        stock=ranks_of(position.stock),
    )


class SeededDeals:
    """Encodes seeded deals without making positions of them. Each deal overwrites the one before."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._deal, self._twister = encode(deal(1, game.name, rules.name)), random.Random()
        self._rank_of_id = np.arange(game.cards, dtype=np.int64) % 13 + 1
        self._rank_of_id[base_ids(game)] = 0
        self._no_words = np.frombuffer(b"", "<u4")
        prepare("shuffle", lambda: self.encoded(1))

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
