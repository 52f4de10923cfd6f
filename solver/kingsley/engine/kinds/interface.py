"""The kinds of game, and the kernels that each must implement. Only the bounds know more of a game than this.

Numba names compiled code by the types of a tuple's fields, not by its class, so no two kinds have the same types.
"""

from typing import NamedTuple

from kingsley.engine.core.counts import Counts
from kingsley.engine.core.jit import Array, Record, by_kind, kernel
from kingsley.engine.core.stacks import StackStore
from kingsley.engine.core.state import State

FIRST_SPACE = -1
TABLEAU_FEATURES = 384


class TwoWay(NamedTuple):
    """Foundations run up from aces and down from kings. Tableau piles are cells that hold one card."""

    piles: int


class FourWay(NamedTuple):
    """As TwoWay, with short foundations too, which run outwards from between `seam` and the next rank."""

    piles: int
    seam: int


class Ring(NamedTuple):
    """Foundations run round the corner, and tableau piles are built up or down."""

    piles: int
    wraps: bool = True


Kind = TwoWay | FourWay | Ring


# The foundations.


@by_kind
def excess(kind: Kind, counts: Counts) -> int:
    """At most 0 exactly when the foundations can hold these cards. Below 0, they have room to spare."""


@by_kind
def crowding(kind: Kind, pool: Counts) -> int:
    """A quick estimate of how many of these cards the foundations cannot hold, for the evaluation."""


@by_kind
def pool_fits(kind: Kind, pool: Counts, cells: int) -> bool:
    """False only if these cards cannot be shared between the foundations and so many cells."""


@by_kind
def cards_too_many(kind: Kind, pool: Counts, rank: int, cells: int) -> int:
    """At least so many cards must leave the pool before a cell or a foundation has a place for one of this rank."""


@kernel
def can_enter(kind: Kind, pool: Counts, rank: int, cells: int) -> bool:
    return cards_too_many(kind, pool, rank, cells) == 0


@by_kind
def encode_foundations(kind: Kind, counts: Counts, full_up_piles: int) -> int:
    """A state's `foundations`: the counts, and whatever else moves between foundations cannot change."""


# The tableau.


@by_kind
def list_moves(kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> None:
    """Call `emit` for each move of the selection that takes no card from the stock.

    These are moves of the free game. Under restrictions they must include every move that is still needed.
    """


@by_kind
def plain_play(kind: Kind, board: Record, state: State) -> tuple[int, State]:
    """A move so plainly good that a picky search makes it without a look, and its result. NO_MOVE if there is none."""


@by_kind
def spaces(kind: Kind, state: State) -> int:
    """How many tableau piles are empty."""


@by_kind
def with_card_on(kind: Kind, store: StackStore, state: State, pile: int, rank: int) -> State:
    """The state with one more card on this tableau pile, or with FIRST_SPACE, on the first empty one."""


@by_kind
def without_card_on(kind: Kind, stacks: Array, state: State, pile: int, rank: int) -> State:
    """The state with this rank lifted off the top of this tableau pile."""


@by_kind
def tableau_cards(kind: Kind, stacks: Array, state: State) -> Counts:
    """All of them, and not just the top ones."""


@by_kind
def accepted_ranks(kind: Kind, stacks: Array, state: State) -> int:
    """A bit for each rank that some tableau pile accepts."""


@by_kind
def tableau_features(kind: Kind, stacks: Array, state: State, features: Array, count: int) -> int:
    """Append features below TABLEAU_FEATURES that describe the tableau, and return the new count."""
