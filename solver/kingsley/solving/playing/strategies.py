"""How the players who cannot see the stock play."""

import math
from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array, new_record, new_records
from kingsley.engine.core.tree import new_meter, new_tree
from kingsley.engine.core.visited import NODE
from kingsley.engine.players.expert import CANDIDATES, play_expertly
from kingsley.engine.players.simple import SIMPLE_GAME, play_simply
from kingsley.engine.routing.router import new_router
from kingsley.engine.scoring.evaluation import SCORE_PER_LOGIT
from kingsley.engine.search.space import new_space
from kingsley.game.dealing import seeded_position
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, kind_of, new_board, new_tables
from kingsley.solving.bridge.routing import Routes, on_real_piles
from kingsley.solving.weights import EXPERT, weights_for

_EXPERTS_MEMORY = 256  # Megabytes, of which a game touches few.
_ROUTING_NODES = 1 << 21
_MAX_LINE = 1 << 14
_SEED_MODULUS = (1 << 61) - 1  # A prime that fits a word.


class Playout(NamedTuple):
    is_won: bool
    line: Array  # The kernels' moves, valid until the next game.
    nodes: int


class Strategy:
    """Owns the memory for one variant. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        self._kind, self._board = kind_of(variant), new_board(variant)
        self._line = np.zeros(_MAX_LINE, np.int64)
        prepare((type(self).__name__, variant.game), lambda: self.game_from(seeded_position(variant, 1), 1))

    def play(self, start: Deal, seed: int) -> Playout:
        raise NotImplementedError

    def routed(self, start: Deal, line: Array) -> Array | None:
        """A line of `play` as moves between real foundations, or None if those do not allow it."""
        return line

    def game_from(self, position: Position, seed: int) -> list[Move] | None:
        """Its real moves to the end of a game, or None if real piles do not allow them."""
        routed = self.routed(start := encode(position), self.play(start, seed).line)
        return None if routed is None else on_real_piles(position, routed)


class Casual(Strategy):
    """Its nodes are its moves."""

    makes_room = False  # By transfers.

    def __init__(self, variant: Variant) -> None:
        self._table, self._game = new_tables(variant, 1)[0], new_record(SIMPLE_GAME)
        self._router = new_router(new_tree(new_meter(), _ROUTING_NODES, slots=2 * _ROUTING_NODES, steps=_ROUTING_NODES))
        super().__init__(variant)

    def play(self, start: Deal, seed: int) -> Playout:
        left, length = self._play(start, seed)
        return Playout(left == 0, self._line[:length], int(length))

    def cards_left(self, position: Position, games: int) -> int:
        """How many do not come home, over so many games."""
        start = encode(position)
        return sum(self._play(start, seed)[0] for seed in range(games))

    def _play(self, start: Deal, seed: int) -> tuple[int, int]:
        self._game.seed, memory = seed % _SEED_MODULUS, (self._router, self._table, self._game)
        return play_simply(self._kind, self._board, *memory, start, self.makes_room, self._line)


class Greedy(Casual):
    makes_room = True


class Expert(Strategy):
    def __init__(self, variant: Variant) -> None:
        self._space = new_space(_EXPERTS_MEMORY, variant.game.reserves, weights_for(variant, EXPERT))
        self._routes, self._plans = Routes(variant, self._space.tree), new_records(NODE, CANDIDATES)
        super().__init__(variant)

    def play(self, start: Deal, seed: int) -> Playout:
        return self._play(start, start.stock)

    def wins(self, position: Position) -> bool:
        return self.play(encode(position), 0).is_won

    def plan(self, position: Position) -> list[Move]:
        """Its moves up to the next unseen card, as far as real piles allow them: see `settle`."""
        line = self._play(start := encode(position), start.stock[:0]).line
        plans = (self._routes.real_moves(position, line[:length]) for length in range(len(line), 0, -1))
        return next(filter(None, plans), [])

    def outlook(self, position: Position) -> float:
        """The chance of winning that its network gives to the best of those plans."""
        is_won = self._play(start := encode(position), start.stock[:0]).is_won
        if is_won or not position.stock:
            return float(is_won)
        return (1 + math.tanh(int(self._plans[0].score) / SCORE_PER_LOGIT / 2)) / 2

    def routed(self, start: Deal, line: Array) -> Array | None:
        return self._routes.routed(start.foundations, line)

    def _play(self, start: Deal, cards: Array) -> Playout:
        meter, face_down = self._space.meter, start._replace(stock=np.zeros_like(start.stock))
        meter.nodes_spent = 0
        is_won, length = play_expertly(self._kind, self._board, self._space, face_down, self._plans, cards, self._line)
        return Playout(bool(is_won), self._line[:length], int(meter.nodes_spent))
