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
from kingsley.kernels.expert.limits import GLANCE, SearchLimits
from kingsley.kernels.expert.memory import new_expert_memory
from kingsley.kernels.expert.plans import play_expertly
from kingsley.kernels.players.simple import SIMPLE_PLAYER, play_simply
from kingsley.kernels.routing.router import new_router
from kingsley.solving.bridge.compiling import prepare
from kingsley.solving.bridge.encoding import encode, new_board, new_tables
from kingsley.solving.bridge.routing import Routes, on_real_piles
from kingsley.solving.bridge.shapes import kind_of
from kingsley.solving.playing.calibration import experts_chance
from kingsley.solving.playing.limits import expert_limits, master_limits
from kingsley.solving.weights import calibration_for, weights_for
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


class Expert(Strategy):
    """It plans with a network, as kernels/expert/ describes. Its nodes are the states that it meets."""

    limits_for = staticmethod(expert_limits)

    def __init__(self, variant: Variant) -> None:
        self._memory = new_expert_memory(weights_for(variant, EXPERT)[0])
        self._routes = Routes(variant, self._memory.tree)
        self.limits = GLANCE  # The game that compiles the kernels needs no thought.
        super().__init__(variant)
        self.limits = self.limits_for(variant)

    def play(self, start: EncodedPosition, seed: int) -> Playout:
        is_won, _, line = self._play(start, start.stock, self.limits)
        return Playout(is_won, line, int(self._memory.meter.nodes_spent))

    def plan(self, position: Position) -> list[Move]:
        """Return its moves up to the next unseen card, as far as real piles allow them.

        They fall short only in Racing Aces, where the counts of a typed position can promise too much.
        """
        _, _, line = self._play_one_turn(position, self.limits)
        for length in range(len(line), 0, -1):
            if moves := self._routes.real_moves(position, line[:length]):
                return moves
        return []

    def chance(self, position: Position) -> float:
        """Estimate the chance that `expert` wins. If the stock can lie only one way, this player plays it out."""
        if len(set(position.stock)) <= 1:
            return float(self.play(encode(position), 0).is_won)
        _, score, _ = self._play_one_turn(position, GLANCE)
        return experts_chance(calibration_for(position.variant), position.variant, len(position.stock), score)

    def routed(self, start: EncodedPosition, line: Array) -> Array | None:
        return self._routes.routed(start.foundations, line)

    def _play_one_turn(self, position: Position, limits: SearchLimits) -> tuple[bool, int, Array]:
        return self._play(encode(position), np.zeros(0, np.int64), limits)

    def _play(self, start: EncodedPosition, cards: Array, limits: SearchLimits) -> tuple[bool, int, Array]:
        face_down = start._replace(stock=np.zeros_like(start.stock))
        is_won, score, length = play_expertly(
            self._kind, self._board, self._memory, limits, face_down, cards, self._line
        )
        return bool(is_won), int(score), self._line[:length]


class Master(Expert):
    """It is the expert with much wider limits, and it gives the hints."""

    limits_for = staticmethod(master_limits)
