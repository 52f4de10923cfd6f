"""Each strategy runs the kernels of one of our players who cannot see the order of the stock."""

from typing import NamedTuple

import numpy as np

from kingsley.game.dealing import seeded_position
from kingsley.game.moves import Move
from kingsley.game.position import Position
from kingsley.game.variant import Variant
from kingsley.kernels.core.allocation import new_record
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array
from kingsley.kernels.core.tree import new_meter, new_tree
from kingsley.kernels.expert.plans import SearchLimits, play_expertly
from kingsley.kernels.expert.turns import new_expert_memory
from kingsley.kernels.players.simple import SIMPLE_PLAYER, play_simply
from kingsley.kernels.routing.router import new_router
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_board, new_tables
from kingsley.solving.bridge.routing import Routes, on_real_piles
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.weights import weights_for
from kingsley.solving.weights.files import EXPERT

_ROUTING_NODES = 1 << 21
_MAX_LINE = 1 << 14
_SEED_MODULUS = (1 << 61) - 1  # Seeds outgrow a word, and this prime does not.


class Playout(NamedTuple):
    is_won: bool
    line: Array  # These are the kernels' moves. The next game overwrites them.
    nodes: int


class Strategy:
    """It owns the memory for one variant. Making one compiles what it needs."""

    def __init__(self, variant: Variant) -> None:
        self._kind = kind_of(variant)
        self._board = new_board(variant)
        self._line = np.zeros(_MAX_LINE, np.int64)
        prepare((type(self).__name__, variant.game), lambda: self.game_from(seeded_position(variant, 1), 1))

    def play(self, start: EncodedPosition, seed: int) -> Playout:
        """Play a game to its end. The seed is the source of any random choices."""
        raise NotImplementedError

    def routed(self, start: EncodedPosition, line: Array) -> Array | None:
        """Return a line of `play` as a routed line, or None if real foundations do not allow it."""
        return line

    def game_from(self, position: Position, seed: int) -> list[Move] | None:
        """Play a game to its end. Returns the real moves, or None if real piles do not allow them."""
        start = encode(position)
        routed = self.routed(start, self.play(start, seed).line)
        return None if routed is None else on_real_piles(position, routed)


class Casual(Strategy):
    """It plays what fits. Its nodes are its moves."""

    makes_room = False

    def __init__(self, variant: Variant) -> None:
        self._table = new_tables(variant, 1)[0]
        self._player = new_record(SIMPLE_PLAYER)
        self._router = new_router(new_tree(new_meter(), _ROUTING_NODES, slots=2 * _ROUTING_NODES, steps=_ROUTING_NODES))
        super().__init__(variant)

    def play(self, start: EncodedPosition, seed: int) -> Playout:
        cards_left, length = self._play(start, seed)
        return Playout(cards_left == 0, self._line[:length], int(length))

    def cards_left(self, position: Position, games: int) -> int:
        """Count the cards that do not come home, over this many games."""
        start = encode(position)
        return sum(self._play(start, seed)[0] for seed in range(games))

    def _play(self, start: EncodedPosition, seed: int) -> tuple[int, int]:
        self._player.seed = seed % _SEED_MODULUS
        return play_simply(
            self._kind, self._board, self._router, self._table, self._player, start, self.makes_room, self._line
        )


class Greedy(Casual):
    """It also makes room for a card, by transfers between the foundations."""

    makes_room = True


ONE_TURN_LIMITS = SearchLimits(expansions=200)
HINT_LIMITS = SearchLimits(
    expansions=200, later_expansions=60, plans=8, margin=1.2, finalists=3, final_margin=0.2, nodes_per_card=12_000
)


def batch_limits(variant: Variant) -> SearchLimits:
    """Return the limits within which the expert plays whole games."""
    if not variant.game.is_two_way_cell_game:  # These games are nearly always won.
        return SearchLimits(100, later_expansions=20, plans=4, margin=0.6, safe_log_odds=3.0, nodes_per_card=500)
    if variant.rules.refills_tableau:  # Most turns are close, which leaves no time to look two cards ahead.
        return SearchLimits(200, later_expansions=25, plans=6, margin=0.9, nodes_per_card=600)
    return SearchLimits(
        150,
        later_expansions=35,
        plans=6,
        margin=0.55,
        finalists=2,
        final_margin=0.05,
        safe_log_odds=4.3,
        nodes_per_card=650,
    )


class Expert(Strategy):
    """It plans with a network, as kernels/expert/ describes. Its nodes are the states that it meets."""

    def __init__(self, variant: Variant) -> None:
        self.limits = batch_limits(variant)
        self._hint_limits = HINT_LIMITS if variant.game.is_two_way_cell_game else self.limits
        self._memory = new_expert_memory(weights_for(variant, EXPERT)[0])
        self._routes = Routes(variant, self._memory.tree)
        super().__init__(variant)

    def play(self, start: EncodedPosition, seed: int) -> Playout:
        chance, line = self._play(start, start.stock, self.limits)
        return Playout(chance == 1, line, int(self._memory.meter.nodes_spent))

    def plan(self, position: Position) -> list[Move]:
        """Return its moves up to the next unseen card, as far as real piles allow them.

        They fall short only in Racing Aces, where the counts of a typed position can promise too much.
        """
        _, line = self._play_one_turn(position, self._hint_limits)
        for length in range(len(line), 0, -1):
            if moves := self._routes.real_moves(position, line[:length]):
                return moves
        return []

    def chance(self, position: Position) -> float:
        """Return its chance of winning, as its network estimates it."""
        chance, _ = self._play_one_turn(position, ONE_TURN_LIMITS)
        return chance

    def routed(self, start: EncodedPosition, line: Array) -> Array | None:
        return self._routes.routed(start.foundations, line)

    def _play_one_turn(self, position: Position, limits: SearchLimits) -> tuple[float, Array]:
        return self._play(encode(position), np.zeros(0, np.int64), limits)

    def _play(self, start: EncodedPosition, cards: Array, limits: SearchLimits) -> tuple[float, Array]:
        face_down = start._replace(stock=np.zeros_like(start.stock))
        chance, length = play_expertly(self._kind, self._board, self._memory, limits, face_down, cards, self._line)
        return float(chance), self._line[:length]
