"""This module lists the kinds of game, and the kernels that each must implement.

The searches know no more of a game than this.

Numba names compiled code by the types of a tuple's fields and not by its class, so no two kinds have the same types.
"""

from typing import NamedTuple

from kingsley.kernels.core.counts import Counts
from kingsley.kernels.core.jit import Array, Record, generic, kernel
from kingsley.kernels.core.stacks import StackStore
from kingsley.kernels.core.state import State, cards_home

FIRST_SPACE = -1
TABLEAU_FEATURES = 384


class TwoWay(NamedTuple):
    """Foundations run up from aces and down from kings. Tableau piles are cells, which hold one card."""

    piles: int


class FourWay(NamedTuple):
    """This is TwoWay with short foundations too, which run outwards from between the rank `seam` and the next."""

    piles: int
    seam: int


class Ring(NamedTuple):
    """Foundations run round the corner, and tableau piles are built up or down."""

    piles: int
    wraps: bool = True


Kind = TwoWay | FourWay | Ring

# These kernels are about the foundations.


@generic
def excess(kind: Kind, counts: Counts) -> int:
    """Return 0 or less exactly when the foundations can hold these cards. Below 0, they have room to spare."""


@kernel
def foundations_hold(kind: Kind, counts: Counts) -> bool:
    return excess(kind, counts) <= 0


@generic
def crowding(kind: Kind, pool: Counts) -> int:
    """Estimate how many of these cards the foundations cannot hold. Only the networks use this."""


@generic
def pool_fits(kind: Kind, pool: Counts, cells: int) -> bool:
    """Return False only if these cards cannot be shared between the foundations and this many cells."""


@generic
def cards_too_many(kind: Kind, pool: Counts, rank: int, cells: int) -> int:
    """Return a lower bound on how many cards fewer the pool must have for a cell or a foundation to take this rank."""


@kernel
def can_enter(kind: Kind, pool: Counts, rank: int, cells: int) -> bool:
    """Return False only if this rank has nowhere to go, however the cards of the pool lie."""
    return cards_too_many(kind, pool, rank, cells) == 0


@generic
def encode_foundations(kind: Kind, counts: Counts, complete_piles: int) -> int:
    """Return a state's field `foundations`: the counts, and whatever else no transfer can change."""


# These kernels are about the tableau.


@generic
def list_moves(kind: Kind, board: Record, stacks: Array, move_list: Record, selection: int, state: State) -> None:
    """Append each move of the selection that takes no card from the stock.

    Restrictions are applied afterwards, so the list must include every move that is still needed under them.
    """


@generic
def obvious_play(kind: Kind, board: Record, state: State) -> tuple[int, State]:
    """Return a move that a selective search makes without scoring it, or NO_MOVE, and the state after it."""


@generic
def spaces(kind: Kind, state: State) -> int:
    """Count the empty tableau piles."""


@generic
def with_card_on(kind: Kind, store: StackStore, state: State, pile: int, rank: int) -> State:
    """Put a card on this tableau pile or, given FIRST_SPACE, on the first empty one."""


@generic
def without_card_on(kind: Kind, stacks: Array, state: State, pile: int, rank: int) -> State:
    """Lift a card of this rank off the top of this tableau pile."""


@generic
def tableau_cards(kind: Kind, stacks: Array, state: State) -> Counts:
    """Return all the cards of the tableau, covered ones too."""


@kernel
def pool_in(kind: Kind, stacks: Array, state: State) -> Counts:
    """Return the state's pool: the cards on the foundations and the tableau."""
    return cards_home(state) + tableau_cards(kind, stacks, state)


@generic
def accepted_ranks(kind: Kind, stacks: Array, state: State) -> int:
    """Return a bit for each rank that some tableau pile accepts."""


@generic
def tableau_features(kind: Kind, stacks: Array, state: State, features: Array, count: int) -> int:
    """Append features that describe the tableau, all below TABLEAU_FEATURES, and return the new count."""
