"""The players who cannot see the stock."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.expert import CANDIDATES, play_expertly
from kingsley.engine.jit import Array, new_records
from kingsley.engine.search import Deal
from kingsley.engine.simple_players import PILES_SHAPE, play_simply
from kingsley.engine.space import NODE, new_space
from kingsley.game.dealing import deal
from kingsley.game.position import Position
from kingsley.game.rules import Game, Rules
from kingsley.game.table import Move, Table
from kingsley.solving.compiling import prepare
from kingsley.solving.encoding import encode, kind_of, new_board
from kingsley.solving.expansion import expand, name_piles
from kingsley.solving.weights import weights_for

_MEMORY = 256  # Megabytes, of which a game touches few.
_MAX_LINE = 1 << 14
_SEED_MODULUS = (1 << 61) - 1  # A prime that fits a word.


class Playout(NamedTuple):
    is_won: bool
    line: Array  # The engine's moves, valid until the next game.
    nodes: int


class Player:
    """Owns the tables for one game and rule set."""

    def __init__(self, game: Game, rules: Rules) -> None:
        self._kind, self._board, self._space = kind_of(game), new_board(game, rules), new_space(_MEMORY, 1)
        self._line = np.zeros(_MAX_LINE, np.int64)
        prepare((type(self).__name__, game), lambda: self._exercise(deal(1, game.name, rules.name)))

    def play(self, start: Deal, seed: int) -> Playout:
        raise NotImplementedError

    def replay(self, table: Table, line: Array) -> list[Move] | None:
        """Play a line by the plain rules, and return its real moves, or None if real piles do not allow it."""
        raise NotImplementedError

    def _exercise(self, position: Position) -> None:
        self.replay(Table(position), self.play(encode(position), 1).line)


class SimplePlayer(Player):
    """`casual`, or `greedy` if it makes room by moves between foundations. Its nodes are its moves."""

    def __init__(self, game: Game, rules: Rules, makes_room: bool) -> None:
        self._makes_room, self._piles = makes_room, np.zeros(PILES_SHAPE, np.int64)
        super().__init__(game, rules)

    def play(self, start: Deal, seed: int) -> Playout:
        is_won, length = play_simply(
            self._kind, self._board, self._space, self._piles, start, self._makes_room, seed % _SEED_MODULUS, self._line
        )
        return Playout(bool(is_won), self._line[:length], int(length))

    def replay(self, table: Table, line: Array) -> list[Move] | None:
        return name_piles(table, line.tolist())


class Expert(Player):
    def __init__(self, game: Game, rules: Rules) -> None:
        self._weights, self._plans = weights_for(game, rules, sees_stock=False), new_records(NODE, CANDIDATES)
        super().__init__(game, rules)

    def play(self, start: Deal, seed: int) -> Playout:
        return self._play(start, start.stock)

    def plan(self, start: Deal) -> Playout:
        """Its moves up to the next unseen card."""
        return self._play(start, start.stock[:0])

    def replay(self, table: Table, line: Array) -> list[Move] | None:
        return expand(self._board, self._space, table, line)

    def _play(self, start: Deal, cards: Array) -> Playout:
        work = self._space.work
        work.width, work.postpones, work.nodes_spent = 1, True, 0
        face_down = start._replace(stock=np.zeros_like(start.stock))
        is_won, length = play_expertly(
            self._kind, self._board, self._space, self._weights, face_down, self._plans, cards, self._line
        )
        return Playout(bool(is_won), self._line[:length], int(work.nodes_spent))


def new_player(name: str, game: Game, rules: Rules) -> Player:
    return Expert(game, rules) if name == "expert" else SimplePlayer(game, rules, makes_room=name == "greedy")
