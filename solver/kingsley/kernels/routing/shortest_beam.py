"""This beam looks for a short win. It is the sweep, with a cost model that pays for every real move.

Each state keeps the real foundations of the cheapest way to it, so a play also costs the transfers that it needs there.
The same beam finds the furthest line of a game that is not won.
"""

from typing import NamedTuple

import numpy as np

from kingsley.kernels.core.allocation import new_record, new_records
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, entry, implements, int64, kernel
from kingsley.kernels.core.layouts import PLAY, complete_rising_piles
from kingsley.kernels.core.moves import CELL, STOCK, decode_move, gain_of
from kingsley.kernels.core.state import State, cards_home, with_foundations
from kingsley.kernels.core.trail import write_line
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.core.visited import NODE, Visited
from kingsley.kernels.kinds.interface import Kind, encode_foundations
from kingsley.kernels.routing.nearest import NEARBY, OUT_OF_REACH, begin_nearby, fewest_transfers
from kingsley.kernels.search.costs import (
    SKIPPED,
    Arrival,
    Cost,
    begin_expanding,
    cost_after,
    cost_of,
    record_arrival,
    screen_arrival,
    worth_of,
)
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.slices import RUNNING, WON, Slice, SliceResult
from kingsley.kernels.search.successors import cards_not_home, needs_refill
from kingsley.kernels.search.sweep import BeamSettings, sweep

_MAX_LAYER = 1 << 17  # Nodes.
_WAY = np.dtype([("layout", "i8"), ("moves", "i4"), ("worth", "i4"), ("is_expanded", "i8")])
_PROGRESS = np.dtype(
    [
        ("nearby", NEARBY),  # These layouts are near that of the node that is being expanded.
        ("free_play_source", "i8"),  # The last move priced was a play from here that needs no transfer, or else STOCK.
        ("fewest_cards_out", "i8"),  # The best state so far has this many cards off the foundations.
        ("furthest", NODE),  # This is a copy of that state's node.
    ]
)


class MoveCosts(NamedTuple):
    ways: Array  # Each node has one.
    progress: Record
    move_price: int = 0  # A move costs so much score.
    home_bonus: int = 0  # A card on the foundations earns so much. Without that, the beam would shun every move.
    moves_to_beat: int = 0  # The beam looks only for wins of fewer moves.


def new_move_costs() -> MoveCosts:
    return MoveCosts(new_records(_WAY, _MAX_LAYER), new_record(_PROGRESS))


@kernel
def fewest_moves(cards_out: int, in_stock: int, has_refills: bool) -> int:
    """Each card needs a move to a foundation, and each stock card a turn, unless a refill may deal it."""
    return cards_out + (0 if has_refills else in_stock)


@entry
def search_shortest(
    kind: Kind,
    board: Record,
    memory: SearchMemory,
    costs: MoveCosts,
    beam: BeamSettings,
    takes_furthest: bool,
    position: EncodedPosition,
    part: Slice,
    line: Array,
) -> SliceResult:
    """Sweep for a short win. With `takes_furthest`, write the line with most cards home if there is none."""
    if part.is_first:
        costs.progress.fewest_cards_out = NO_LIMIT
    outcome, length, nodes_spent, is_whole = sweep(costs, kind, board, memory, beam, position, part, line)
    if takes_furthest and outcome != WON and outcome != RUNNING:
        length = write_line(memory.tree.trail, costs.progress.furthest, line)
    return outcome, length, nodes_spent, is_whole


@implements(cost_of, MoveCosts)
@kernel
def _cost_of(costs: MoveCosts, index: int) -> Cost:
    way = costs.ways[index]
    return Cost(int64(way.moves), way.layout)


@implements(worth_of, MoveCosts)
@kernel
def _worth_of(costs: MoveCosts, nodes: Array, index: int) -> int:
    return int64(costs.ways[index].worth)


@implements(begin_expanding, MoveCosts)
@kernel
def _begin_expanding(costs: MoveCosts, index: int) -> None:
    costs.ways[index].is_expanded = True
    costs.progress.free_play_source = STOCK
    begin_nearby(costs.progress.nearby, costs.ways[index].layout)


@implements(cost_after, MoveCosts)
@kernel
def _cost_after(costs: MoveCosts, board: Record, index: int, move: int) -> Cost:
    way, progress = costs.ways[index], costs.progress
    rank, source, target = decode_move(move)
    transfers, layout = 0, way.layout
    if gain_of(move) != 0 and not board.no_transfer:
        transfers, layout = fewest_transfers(board, progress.nearby, rank, gain_of(move))

    # A card's play is listed just before its parking, which can save nothing if the play needs no transfer.
    is_needless_parking = target == CELL and source == progress.free_play_source
    if transfers == OUT_OF_REACH or is_needless_parking:
        return Cost(SKIPPED, layout)
    is_free_play = gain_of(move) == PLAY and transfers == 0 and not board.no_transfer
    progress.free_play_source = source if is_free_play else STOCK
    return Cost(int64(way.moves) + transfers + 1, layout)


@kernel
def _fewest_in_all(board: Record, arrival: Arrival) -> int:
    """Return a lower bound on the length of any win that begins as this arrival does."""
    in_stock = board.stock_size - arrival.state.dealt
    return arrival.cost.moves + fewest_moves(cards_not_home(board, arrival.state), in_stock, board.refills_tableau != 0)


@implements(screen_arrival, MoveCosts)
@kernel
def _screen_arrival(costs: MoveCosts, kind: Kind, board: Record, arrival: Arrival) -> tuple[bool, State]:
    progress, state = costs.progress, arrival.state
    cards_out = cards_not_home(board, state)
    if cards_out < progress.fewest_cards_out:
        progress.fewest_cards_out = cards_out
        progress.furthest.step = arrival.step
        progress.furthest.move = arrival.move

    if not board.no_transfer:  # Where one play can end in several ways, the real layout says which it was.
        complete_piles = complete_rising_piles(arrival.cost.layout)
        state = with_foundations(state, encode_foundations(kind, cards_home(state), complete_piles))
    return _fewest_in_all(board, arrival) < costs.moves_to_beat, state


@implements(record_arrival, MoveCosts)
@kernel
def _record_arrival(
    costs: MoveCosts, kind: Kind, board: Record, visited: Visited, arrival: Arrival, index: int, is_new: bool
) -> bool:
    """Keep the cheapest way to each node. A node that is reached more cheaply is expanded again."""
    if index >= len(costs.ways):
        visited.meter.is_overrun = True
        return False
    node, way = visited.nodes[index], costs.ways[index]
    if not is_new and arrival.cost.moves >= way.moves:
        return False
    node.step = arrival.step
    node.move = arrival.move
    way.moves = arrival.cost.moves
    way.layout = arrival.cost.layout

    cards_out = cards_not_home(board, arrival.state)
    moves = _fewest_in_all(board, arrival)
    if arrival.state.dealt < board.stock_size:
        # The score assumes that the next card follows at once. Under refill rules, a turn for it is not counted yet.
        moves += int64(board.refills_tableau != 0 and not needs_refill(kind, board, arrival.state))
        way.worth = int64(node.score) - costs.home_bonus * cards_out - costs.move_price * moves
    else:
        # Nothing is left to foresee, so each card that is still out counts as a move and a half more.
        way.worth = -2 * moves - 3 * cards_out

    needs_queueing = is_new or way.is_expanded != 0
    way.is_expanded = False
    return needs_queueing
