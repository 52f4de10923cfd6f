"""From games and positions to the engine's arrays."""

from collections.abc import Sequence

import numpy as np

import kingsley.engine.kinds  # noqa: F401  Registers the kernels of each kind.
from kingsley.engine.counts import ONE_OF_EACH
from kingsley.engine.jit import Array, Record, new_records
from kingsley.engine.kinds.interface import FourWay, Kind, Ring, TwoWay
from kingsley.engine.search import Deal
from kingsley.engine.state import BOARD
from kingsley.game import rules as games
from kingsley.game.cards import RANK_OF, UNSEEN
from kingsley.game.dealing import base_ids, deal, shuffled_ids
from kingsley.game.position import Pile, Position
from kingsley.game.rules import RESERVE_SIZE, Game, Rules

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
    """Encodes seeded deals without making positions of them, which would take longer than a simple player's game."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game, self._foundations = game, encode(deal(1, game.name, rules.name)).foundations
        self._rank_of_id = np.arange(game.cards) % 13 + 1
        self._rank_of_id[base_ids(game)] = 0
        self._tableau_start = game.reserves * RESERVE_SIZE
        self._waste_start = self._tableau_start + game.tableau_piles
        self._stock_start = self._waste_start + rules.refills_tableau

    def encoded(self, seed: int) -> Deal:
        ranks = self._rank_of_id[np.frombuffer(bytes(shuffled_ids(self._game, seed)), np.uint8)]
        ranks = ranks[ranks > 0]
        return Deal(
            self._foundations,
            ranks[: self._tableau_start].reshape(RESERVE_SIZE, -1).T.copy(),
            ranks[self._tableau_start : self._waste_start].reshape(-1, 1),
            ranks[self._waste_start : self._stock_start],
            ranks[self._stock_start :],
        )


def ranks_of(pile: Pile) -> Array:
    return np.array([_RANK_OR_EMPTY[card] for card in pile], np.int64)


def _rows(piles: Sequence[Pile], length: int) -> Array:
    return np.array([[RANK_OF[card] for card in pile] + [0] * (length - len(pile)) for pile in piles], np.int64)
