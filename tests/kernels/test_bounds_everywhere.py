"""No bound rejects any state that can be won. Unlike a good player's line, these include the narrowest escapes."""

from itertools import count, islice

import numba
import numpy as np

from kingsley.game.rules import GAMES, TWO_WAYS
from kingsley.kernels.bounds.frames import LOST
from kingsley.kernels.bounds.interface import Bounds, ask_pooled_game, is_ruled_out, restart_bounds
from kingsley.kernels.bounds.pooled import new_pooled_game
from kingsley.kernels.core.moves import EVERY, NO_MOVE
from kingsley.kernels.core.state import key_of, state_of
from kingsley.kernels.core.trail import START
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.core.visited import forget_states, new_visited, visit
from kingsley.kernels.search.slices import KEEPS_NOTHING, begin_search
from kingsley.kernels.search.successors import after_move, after_stock_card, generate_moves, is_won
from kingsley.solving.bridge.encoding import encode
from naive import late_position
from sample_games import ALL_SETUPS, sized
from searching import new_engine

STATES = 20_000
SETUPS = [setup for setup in ALL_SETUPS if GAMES[setup[0]].sequences == TWO_WAYS]


@numba.njit(_nrt=False)
def list_edges(kind, board, memory, deal, edges):
    """Each move between the states that are reached, layer by layer, or -1 if there are too many."""
    store, visited, moves, count = memory.store, memory.tree.visited, memory.move_list, 0
    visit(visited, key_of(begin_search(kind, board, memory, deal, KEEPS_NOTHING)), START, NO_MOVE)
    for index in range(STATES):
        if index == visited.used.nodes:
            return count
        state = state_of(visited.nodes[index])
        listed = generate_moves(kind, board, store.stacks, moves, EVERY, state)
        for row in range(listed + (state.dealt < board.stock_size)):
            if row < listed:
                child = after_move(kind, board, store, state, moves.moves[row])
            else:
                child = after_stock_card(kind, board, store, state, board.stock[state.dealt], False)[0]
            edges[count, 0], edges[count, 1] = index, visit(visited, key_of(child), START, NO_MOVE)[0]
            count += 1
    return -1


@numba.njit(_nrt=False)
def mark_winners(board, nodes, edges, can_win):
    for index in range(len(can_win)):
        can_win[index] = is_won(board, state_of(nodes[index]))
    is_growing = True
    while is_growing:
        is_growing = False
        for edge in edges[::-1]:
            if can_win[edge[1]] and not can_win[edge[0]]:
                can_win[edge[0]] = is_growing = True


@numba.njit(_nrt=False)
def count_rejected(kind, board, memory, bounds, indexes, visits_for_exits):
    store, rejected = memory.store, 0
    for index in indexes:
        state = state_of(memory.tree.visited.nodes[index])
        rejected += is_ruled_out(kind, board, store, bounds, state) or (
            ask_pooled_game(kind, board, store, bounds, state, visits_for_exits, NO_LIMIT) == LOST
        )
    return rejected


def rejections(searcher, bounds, position, chance):
    """How many states can be won, how many of those a bound rejects, and how many of the others."""
    kind, board, memory = searcher.kind, searcher.board, searcher.memory
    edges, stacks = np.empty((64 * STATES, 2), np.int64), memory.store.stacks
    memory.meter.max_nodes = NO_LIMIT
    if (moves := list_edges(kind, board, memory, encode(position), edges)) < 0:
        return 0, 0, 0
    can_win = np.zeros(memory.tree.visited.used.nodes, bool)
    mark_winners(board, memory.tree.visited.nodes, edges[:moves], can_win)
    wastes = stacks[1 : memory.store.used.stacks]
    births, found = wastes["first_dealt"].copy(), np.zeros(2, int)
    for visits, delay in ((1, 0), (len(can_win) // 50 + 2, 0), (1, 3)):
        # With a delay, it is as if an earlier search had met some wastes only later, and left their bounds behind.
        wastes["first_dealt"] = np.minimum(births + delay * chance.integers(0, 2, len(wastes)), len(position.stock))
        stacks["notes"][: memory.store.used.stacks] = 0
        forget_states(bounds.pooled.visited)
        restart_bounds(bounds, False)
        groups = (chance.permutation(np.flatnonzero(each)) for each in (can_win, ~can_win))
        found += [count_rejected(kind, board, memory, bounds, group, visits) for group in groups]
    assert not memory.meter.is_overrun
    return can_win.sum(), *found


@sized(400, 4000, SETUPS, also_quick=[setup for setup in SETUPS if "no-waste-parking" in setup[1]])
def test_no_state_that_can_be_won_is_rejected(game, rules, size):
    searcher, chance, totals = new_engine(game, rules, memory=64).searcher, np.random.default_rng(1), np.zeros(3, int)
    table = new_visited(searcher.memory.meter, 1 << 18, 1 << 19)  # The pooled game's own, to be forgotten.
    deadlines, pooled = searcher.memory.bounds
    bounds = Bounds(deadlines, new_pooled_game(table, pooled.exit_lists))
    endings = (late_position(seed, game, rules, cards_left=16 + seed % 12) for seed in count())
    for position in islice((each for each in endings if each.stock), size):
        totals += (found := rejections(searcher, bounds, position, chance))
        assert found[1] == 0, position
    print(game, rules, totals)
    assert totals[0] > size and totals[2] > size
