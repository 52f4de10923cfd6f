"""The thrifty beam, which looks for a short win. It goes through the stock as a sweep does, but pays for real moves.

Each state keeps the real foundations of the cheapest way to it, so a play costs the transfers that it needs there.
"""

from typing import NamedTuple

import numpy as np

from kingsley.engine.bounds.interface import is_doomed
from kingsley.engine.core.board import Deal
from kingsley.engine.core.counts import ALL_RANKS, total
from kingsley.engine.core.jit import Array, Record, entry, kernel, routine, wide
from kingsley.engine.core.layouts import Layout, full_up_piles, layout_of
from kingsley.engine.core.memory import new_record, new_records
from kingsley.engine.core.moves import CELL, NO_MOVE, STOCK, THRIFTY, for_line, gain_of, parts_of
from kingsley.engine.core.queue import dequeue, empty_queue, enqueue, queued
from kingsley.engine.core.stacks import LEVELS
from kingsley.engine.core.state import EMPTY, State, key_of, state_of, with_foundations
from kingsley.engine.core.trail import NO_LINE, START, step_of, write_line
from kingsley.engine.core.tree import NO_LIMIT, forget_nodes, spend_node
from kingsley.engine.core.visited import NODE, visit
from kingsley.engine.kinds.interface import Kind, encode_foundations
from kingsley.engine.routing.nearest import NEARBY, OUT_OF_REACH, nearest_after, start_from
from kingsley.engine.scoring.evaluation import evaluate, set_prices
from kingsley.engine.search.common import first_state
from kingsley.engine.search.settings import KEEPS_NOTHING
from kingsley.engine.search.space import Space
from kingsley.engine.search.successors import generate, is_won, made, needs_refill, turned

GOES_ON = -2  # In place of a line's length: the slice of nodes is used up.
MAX_WIDTH = 1024
_MAX_WAYS, _SLICE, _NO_PROMISE = 1 << 17, 20_000, -(1 << 30)
_LAST_LAYER_EFFORT, _LAST_LAYER_BONUS = 4, 200  # As in a sweep.
_WAY = np.dtype([("layout", "i8"), ("moves", "i4"), ("worth", "i4"), ("is_expanded", "i8")])
_FURTHEST = np.dtype([("cards_out", "i8"), ("step", "i4"), ("move", "i2")])  # With the way there, as a node has it.


class Thrift(NamedTuple):
    """How one beam is to go."""

    width: int
    expansions: int
    price: int  # In units of score: what a move costs,
    bonus: int  # and what a card on the foundations earns. Without that, the beam shuns every move.
    uses_deadlines: bool
    to_beat: int  # It looks only for wins of fewer moves.
    takes_any_end: bool  # Without a win, it then gives the line that brought most cards home.


class Ledger(NamedTuple):
    ways: Array  # For each node.
    kept_nodes: Array  # Those that go on to the next layer,
    kept_ways: Array  # and their ways.
    nearby: Record
    furthest: Record


class _Arrival(NamedTuple):
    state: State
    step: int
    move: int
    layout: Layout
    moves: int


def new_ledger() -> Ledger:
    kept = new_records(NODE, MAX_WIDTH), new_records(_WAY, MAX_WIDTH)
    return Ledger(new_records(_WAY, _MAX_WAYS), *kept, new_record(NEARBY), new_record(_FURTHEST))


@kernel
def fewest_moves(cards_out: int, in_stock: int, has_refills: bool) -> int:
    """Each card goes to a foundation, and each stock card is turned, unless a refill may deal it."""
    return cards_out + (0 if has_refills else in_stock)


@entry
def search_thriftily(
    kind: Kind,
    board: Record,
    space: Space,
    ledger: Ledger,
    thrift: Thrift,
    deal: Deal,
    starts: bool,
    max_nodes: int,
    line: Array,
) -> tuple[int, int]:
    """Returns the length of the line that it has written, NO_LINE or GOES_ON, and the nodes that it spent."""
    meter, tree = space.meter, space.tree
    meter.nodes_spent, meter.max_nodes = 0, max_nodes
    if starts:
        set_prices(space.scorer.prices, space.store.stacks, EMPTY, 0)
        state = first_state(kind, board, space, deal, KEEPS_NOTHING)
        ledger.furthest.cards_out = NO_LIMIT
        _offer(
            kind,
            board,
            space,
            ledger,
            thrift,
            _Arrival(state, START, NO_MOVE, layout_of(deal.foundations), 0),
            _NO_PROMISE,
        )
    while tree.visited.used.nodes > 0 and not meter.is_overrun:
        if meter.nodes_spent > _SLICE:
            return GOES_ON, meter.nodes_spent
        is_last = state_of(tree.visited.nodes[0]).dealt == board.stock_size
        allowed = _LAST_LAYER_EFFORT * thrift.expansions + _LAST_LAYER_BONUS if is_last else thrift.expansions
        while allowed > 0 and queued(tree.queue) > 0 and not meter.is_overrun:
            index = dequeue(tree.queue)[1]
            if is_won(board, state_of(tree.visited.nodes[index])):
                return write_line(tree.trail, tree.visited.nodes[index], line), meter.nodes_spent
            allowed -= _expand(kind, board, space, ledger, thrift, index)
        if is_last or meter.is_overrun:
            break
        _turn_the_best(kind, board, space, ledger, thrift)
    return write_line(tree.trail, ledger.furthest, line) if thrift.takes_any_end else NO_LINE, meter.nodes_spent


@routine
def _offer(
    kind: Kind, board: Record, space: Space, ledger: Ledger, thrift: Thrift, arrival: _Arrival, promise: int
) -> None:
    """Queue a state that is new, or has now been reached more cheaply, with a priority of at least `promise`."""
    state, has_refills = arrival.state, board.refills_tableau != 0
    cards_out, in_stock = total(board.all_cards - (state.foundations & ALL_RANKS)), board.stock_size - state.dealt
    least = arrival.moves + fewest_moves(cards_out, in_stock, has_refills)
    if cards_out < ledger.furthest.cards_out:
        ledger.furthest.cards_out, ledger.furthest.step, ledger.furthest.move = cards_out, arrival.step, arrival.move
    if least >= thrift.to_beat:
        return
    if thrift.uses_deadlines and is_doomed(kind, board, space.store, space.bounds, state, LEVELS):
        return
    index, is_new = visit(space.tree.visited, key_of(state), arrival.step, arrival.move)
    space.meter.is_overrun |= index >= len(ledger.ways)
    if space.meter.is_overrun or not (is_new or arrival.moves < ledger.ways[index].moves):
        return
    node, way = space.tree.visited.nodes[index], ledger.ways[index]
    if is_new:
        spend_node(space.meter)
        rows = space.bounds.deadlines.rows
        node.score = evaluate(kind, board, space.store.stacks, rows, space.scorer, thrift.uses_deadlines, state)
    node.step, node.move, way.layout, way.moves = arrival.step, arrival.move, arrival.layout, arrival.moves
    if in_stock > 0:  # A score assumes that the next card follows at once, which is a move unless it is a refill.
        least += wide(has_refills and not needs_refill(kind, board, state))
        way.worth = wide(node.score) - thrift.bonus * cards_out - thrift.price * least
    else:  # Nothing is left to foresee, so a card that is still out counts as a move and a half more.
        way.worth = -2 * least - 3 * cards_out
    if is_new or way.is_expanded:
        way.is_expanded = False
        enqueue(space.tree.queue, max(wide(way.worth), promise), index)


@kernel
def _expand(kind: Kind, board: Record, space: Space, ledger: Ledger, thrift: Thrift, index: int) -> int:
    """Returns 1 if the state has moves, and otherwise 0."""
    node, way, move_list = space.tree.visited.nodes[index], ledger.ways[index], space.move_list
    state, played_freely_from, way.is_expanded = state_of(node), STOCK, True
    count, is_routed = generate(kind, board, space.store.stacks, move_list, THRIFTY, state), not board.no_transfer
    start_from(ledger.nearby, way.layout)
    for move in move_list.moves[:count]:
        (rank, source, target), transfers, layout = parts_of(move), 0, way.layout
        if gain_of(move) != 0 and is_routed:
            transfers, layout = nearest_after(board, ledger.nearby, rank, gain_of(move))
        if transfers == OUT_OF_REACH or (target == CELL and source == played_freely_from):
            continue
        played_freely_from = source if transfers == 0 and gain_of(move) > 0 and is_routed else STOCK
        after = made(kind, board, space.store, state, move)
        if is_routed:
            foundations = encode_foundations(kind, after.foundations & ALL_RANKS, full_up_piles(layout))
            after = with_foundations(after, foundations)
        moves = wide(way.moves) + transfers + 1
        arrival = _Arrival(after, step_of(space.tree.trail, node), for_line(move), layout, moves)
        _offer(kind, board, space, ledger, thrift, arrival, _NO_PROMISE)
    return wide(count > 0)


@kernel
def _turn_the_best(kind: Kind, board: Record, space: Space, ledger: Ledger, thrift: Thrift) -> None:
    tree = space.tree
    empty_queue(tree.queue)
    for index in range(tree.visited.used.nodes):
        enqueue(tree.queue, wide(ledger.ways[index].worth), index)
    kept = min(thrift.width, queued(tree.queue), MAX_WIDTH)
    for place in range(kept):
        index = dequeue(tree.queue)[1]
        ledger.kept_nodes[place], ledger.kept_ways[place] = tree.visited.nodes[index], ledger.ways[index]
    forget_nodes(tree)
    for place in range(kept):
        node, way = ledger.kept_nodes[place], ledger.kept_ways[place]
        state, move = turned(kind, board, space.store, state_of(node), board.stock[state_of(node).dealt], False)
        arrival = _Arrival(state, step_of(tree.trail, node), move, way.layout, wide(way.moves) + wide(move != NO_MOVE))
        promise = wide(way.worth) if state.dealt < board.stock_size else _NO_PROMISE
        _offer(kind, board, space, ledger, thrift, arrival, promise)
