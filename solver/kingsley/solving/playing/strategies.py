"""How the players who cannot see the stock play."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.core.board import Deal
from kingsley.engine.core.jit import Array
from kingsley.engine.core.memory import new_record
from kingsley.engine.core.tree import new_meter, new_tree
from kingsley.engine.expert.plans import Thought, play_expertly
from kingsley.engine.expert.turns import new_mind
from kingsley.engine.players.simple import SIMPLE_GAME, play_simply
from kingsley.engine.routing.router import new_router
from kingsley.game.dealing import seeded_position
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, kind_of, new_board, new_tables
from kingsley.solving.bridge.routing import Routes, on_real_piles
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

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


AT_A_GLANCE = Thought(expansions=200)
FOR_A_HINT = Thought(200, later_expansions=60, plans=8, margin=1.2, finalists=3, final_margin=0.2, pace=12_000)


def thought_in_games(variant: Variant) -> Thought:
    if not variant.game.is_two_way_cell_game:  # These are nearly always won.
        return Thought(100, later_expansions=20, plans=4, margin=0.6, safe=3.0, pace=500)
    if variant.rules.refills_tableau:  # So many turns are close that there is no time to look two cards ahead.
        return Thought(200, later_expansions=25, plans=6, margin=0.9, pace=600)
    return Thought(150, later_expansions=35, plans=6, margin=0.55, finalists=2, final_margin=0.05, safe=4.3, pace=650)


class Expert(Strategy):
    """Its nodes are the states that it meets."""

    def __init__(self, variant: Variant) -> None:
        self.thought, self._mind = thought_in_games(variant), new_mind(weights_for(variant, EXPERT)[0])
        self._for_a_hint = FOR_A_HINT if variant.game.is_two_way_cell_game else self.thought
        self._routes = Routes(variant, self._mind.tree)
        super().__init__(variant)

    def play(self, start: Deal, seed: int) -> Playout:
        chance, line = self._play(start, start.stock, self.thought)
        return Playout(chance == 1, line, int(self._mind.meter.nodes_spent))

    def plan(self, position: Position) -> list[Move]:
        """Its moves up to the next unseen card, as far as real piles allow them: see `settle`."""
        line = self._play(start := encode(position), start.stock[:0], self._for_a_hint)[1]
        plans = (self._routes.real_moves(position, line[:length]) for length in range(len(line), 0, -1))
        return next(filter(None, plans), [])

    def outlook(self, position: Position) -> float:
        """Its chance of winning, by its network."""
        return self._play(start := encode(position), start.stock[:0], AT_A_GLANCE)[0]

    def routed(self, start: Deal, line: Array) -> Array | None:
        return self._routes.routed(start.foundations, line)

    def _play(self, start: Deal, cards: Array, thought: Thought) -> tuple[float, Array]:
        face_down = start._replace(stock=np.zeros_like(start.stock))
        chance, length = play_expertly(self._kind, self._board, self._mind, thought, face_down, cards, self._line)
        return float(chance), self._line[:length]
