"""No bound rejects a state on a winning line. The lines are found with the bounds off."""

import numba
import numpy as np
import pytest

from kingsley import deal
from kingsley.game.dealing import seeded_position
from kingsley.game.position import position_after
from kingsley.game.rules import GAMES
from kingsley.game.verification import parse_moves
from kingsley.kernels.bounds.deadlines import fill_rows
from kingsley.kernels.bounds.frames import LOST, NOT_LOST
from kingsley.kernels.bounds.interface import ask_pooled_game, is_ruled_out
from kingsley.kernels.core.moves import EVERY, TURN
from kingsley.kernels.core.stacks import DEADLINE_LEVELS
from kingsley.kernels.core.tree import NO_LIMIT
from kingsley.kernels.search.slices import KEEPS_NOTHING, KEEPS_STACKS, begin_search
from kingsley.kernels.search.successors import after_move, after_stock_card, generate_moves, is_won, needs_refill
from kingsley.solving.bridge.encoding import encode, start_at
from kingsley.solving.proving.passes import NOTHING_PRUNED, Beam
from sample_games import ALL_SETUPS, sized
from searching import new_engine

BOUNDED = [setup for setup in ALL_SETUPS if GAMES[setup[0]].has_cells]
POOL_NODES = 50_000


@numba.njit(_nrt=False)
def follow(kind, board, memory, start, line, visits_for_exits, keeps, uses_pools):
    """How many states on the line a bound rejects, and whether it ends in a win."""
    store, bounds, move_list = memory.store, memory.bounds, memory.move_list
    state, done, rejected = begin_search(kind, board, memory, start, keeps), 0, 0
    while True:
        limit = memory.meter.nodes_spent + POOL_NODES
        answer = NOT_LOST
        if uses_pools:
            answer = ask_pooled_game(kind, board, store, bounds, state, visits_for_exits, limit)
        rejected += answer == LOST or is_ruled_out(kind, board, store, bounds, state)  # With the exits known by now.
        uses_pools = uses_pools and bounds.pooled.progress.depth == 0  # It gave up, and cannot start another.
        is_due = needs_refill(kind, board, state)
        if done == len(line) and not is_due:
            return rejected, is_won(board, state)
        if is_due or line[done] == TURN:
            state = after_stock_card(kind, board, store, state, board.stock[state.dealt], False)[0]
        else:
            for move in move_list.moves[: generate_moves(kind, board, store.stacks, move_list, EVERY, state)]:
                if move == line[done]:
                    state = after_move(kind, board, store, state, move)
                    break
        done += not is_due


def rejections(searcher, start, line, visits_for_exits=1, keeps_stacks=False, uses_pools=False):
    memory = searcher.memory
    memory.meter.max_nodes = NO_LIMIT
    keeps = KEEPS_STACKS if keeps_stacks else KEEPS_NOTHING
    result = follow(searcher.kind, searcher.board, memory, start, line, visits_for_exits, keeps, uses_pools)
    assert not memory.meter.is_overrun
    return result


def winning_lines(searcher, seeds):
    """Up to three different lines a deal, from noisy beams that cannot see the bounds."""
    blind = new_engine(*searcher.variant.names, NOTHING_PRUNED).searcher
    for seed in seeds:
        start = start_at(seeded_position(blind.variant, seed))
        lines = [blind.run_pass(Beam(2 * each, 20 * each, restart=each), start, NO_LIMIT).line for each in (1, 2, 3)]
        yield start.encoded, [line for line in lines if line is not None]


@sized(40, 1000, BOUNDED)
def test_no_state_on_a_winning_line_is_rejected(game, rules, size):
    searcher, checked = new_engine(game, rules, memory=8000).searcher, 0  # Here every waste gets a list of exits.
    deals = size // 8 if GAMES[game].reserves > 2 else size  # A third reserve makes each waste 14 times the work.
    seeds = (seed for seed in range(70_001, 70_001 + 200 * deals) if seed <= 70_000 + deals or checked < deals / 2)
    for start, lines in winning_lines(searcher, seeds):
        for number, line in enumerate(lines):
            # Later lines meet the wastes of earlier ones at other times, which is where a cached bound can go wrong.
            assert rejections(searcher, start, line, 1 + number, number > 0, uses_pools=True) == (0, True)
            checked += 1
    print(game, rules, checked)
    assert checked >= deals / 2


@pytest.mark.parametrize("rules", ["written", pytest.param("pysol", marks=pytest.mark.exhaustive)])
def test_full_lists_of_alternatives_reject_no_state_on_a_winning_line(rules):
    searcher = new_engine("acey-and-kingsley", rules).searcher
    wins = [(start, lines[0]) for start, lines in winning_lines(searcher, range(80_001, 80_041)) if lines]
    assert len(wins) >= 20
    for room in (1, 2):
        searcher.memory.bounds.pooled.exit_lists.scratch.max_alternatives = room
        assert {rejections(searcher, *win, uses_pools=True) for win in wins} == {(0, True)}


def test_the_bounds_do_reject_a_hopeless_line():
    searcher, totals = new_engine("acey-and-kingsley", "pysol").searcher, np.zeros(2, int)
    for seed in range(1, 21):
        start = encode(deal(seed, rules="pysol"))
        line = np.full(len(start.stock), TURN)
        totals += [rejections(searcher, start, line, uses_pools=pools)[0] for pools in (False, True)]
    assert 0 < totals[0] < totals[1]


def test_a_row_of_deadlines_is_the_same_however_it_grows():
    position = position_after(deal(1), parse_moves(["s-w"] * 6))
    searcher, rows = new_engine(position.game, position.rules, memory=8).searcher, []
    kind, board, store, deadlines = (
        searcher.kind,
        searcher.board,
        searcher.memory.store,
        searcher.memory.bounds.deadlines,
    )
    for steps in ([], [(0x00, 1), (0x25, DEADLINE_LEVELS), (0x91, 1), (0x4C, DEADLINE_LEVELS)]):
        deadlines.rows[:] = 0
        waste = store.stacks[begin_search(kind, board, searcher.memory, encode(position), KEEPS_NOTHING).waste]
        for reserves, levels in [*steps, (0xDD, DEADLINE_LEVELS)]:
            fill_rows(kind, board, store, deadlines, waste, reserves, levels)
        rows.append(deadlines.rows[waste.notes.deadline_row].tolist())
    assert rows[0] == rows[1] and len(np.unique(rows[0])) > 5
