"""No bound rejects a state on a winning line. The lines are found with the bounds off."""

import numba
import numpy as np
import pytest

from kingsley.engine.kinds.deadlines import fill_rows
from kingsley.engine.kinds.interface import NO, is_doomed, prospect
from kingsley.engine.moves import child_at, generate, is_won, needs_refill, turned
from kingsley.engine.search import WON, first_state
from kingsley.engine.space import LEVELS, NO_LIMIT
from kingsley.engine.state import EVERY, PROMISING, TURN
from kingsley.game.dealing import deal
from kingsley.game.rules import GAMES
from kingsley.game.table import replay
from kingsley.solving.budget import Budget
from kingsley.solving.encoding import encode
from kingsley.solving.schedule import Pass
from kingsley.solving.solver import Solver
from kingsley.solving.weights import weights_for
from sample_games import SETUPS

BOUNDED = [setup for setup in SETUPS if not GAMES[setup[0]].builds_on_tableau]
POOL_NODES = 50_000


@numba.njit(_nrt=False)
def follow(kind, board, space, start, line):
    """How many states on the line a bound rejects, and whether it ends in a win."""
    work, state, done, rejected = space.work, first_state(kind, board, space, start), 0, 0
    while True:
        rejected += is_doomed(kind, board, space, state) or (
            work.uses_pools and prospect(kind, board, space, state, work.nodes_spent + POOL_NODES) == NO
        )
        work.uses_pools = work.uses_pools and work.open_questions == 0  # It gave up, and cannot start another.
        is_due = needs_refill(kind, board, state)
        if done == len(line) and not is_due:
            return rejected, is_won(board, state)
        if is_due or line[done] == TURN:
            state = turned(kind, board, work, space.stacks, state, board.stock[state.dealt])[0]
        else:
            for row in range(generate(kind, board, work, space.stacks, state)):
                if work.moves[row] == line[done]:
                    state = child_at(work, row)
        done += not is_due


def rejections(searcher, start, line, visits_for_exits=1, keeps_stacks=False, uses_pools=False):
    work = searcher.space.work
    work.style, work.visits_for_exits, work.keeps_stacks = EVERY, visits_for_exits, keeps_stacks
    work.max_nodes, work.uses_pools = NO_LIMIT, uses_pools
    rejected, ends_in_win = follow(searcher.kind, searcher.board, searcher.space, start, line)
    assert not work.is_full
    return rejected, ends_in_win


def winning_lines(searcher, seeds):
    """Up to three different lines a deal, from noisy beams that cannot see the bounds."""
    searcher.weights = weights_for(searcher.game, searcher.rules, sees_stock=False)
    searcher.space.work.sees_stock = searcher.uses_deadlines = False
    for seed in seeds:
        start, lines = encode(deal(seed, searcher.game.name, searcher.rules.name)), []
        for restart in range(1, 4):
            searcher.start_clock()
            if searcher.run(Pass(PROMISING, 2 * restart, 20 * restart, restart=restart), start, 10**6) == WON:
                lines.append(searcher.winning_line())
        yield start, lines


@pytest.mark.parametrize(("game", "rules"), BOUNDED)
@pytest.mark.parametrize("deals", [40, pytest.param(1000, marks=pytest.mark.exhaustive)])
def test_no_state_on_a_winning_line_is_rejected(game, rules, deals):
    searcher, checked = Solver(Budget()).searcher_for(game, rules), 0
    deals //= 8 if searcher.game.reserves > 2 else 1  # A third reserve makes each waste 14 times the work.
    for start, lines in winning_lines(searcher, range(70_001, 70_001 + deals)):
        for number, line in enumerate(lines):
            # Later lines meet the wastes of earlier ones at other times, which is where a cached bound can go wrong.
            assert rejections(searcher, start, line, 1 + number, number > 0, uses_pools=True) == (0, True)
            checked += 1
    print(game, rules, checked)
    assert checked >= deals / 2


@pytest.mark.parametrize("max_needs", [1, 2, 3])
def test_full_lists_of_needs_reject_no_state_on_a_winning_line(max_needs):
    searcher = Solver(Budget()).searcher_for("acey-and-kingsley", "pysol")
    searcher.space.work.max_needs = max_needs
    results = [
        rejections(searcher, start, line)
        for start, lines in winning_lines(searcher, range(80_001, 80_031))
        for line in lines[:1]
    ]
    assert len(results) >= 10 and set(results) == {(0, True)}


def test_the_bounds_do_reject_a_hopeless_line():
    searcher = Solver(Budget()).searcher_for("acey-and-kingsley", "pysol")
    searcher.space.work.width = 1
    totals = np.zeros(3, int)
    for seed in range(1, 21):
        start = encode(deal(seed, rules="pysol"))
        line = np.full(len(start.stock), TURN)
        totals += [
            rejections(searcher, start, line, visits, uses_pools=pools)[0] for visits, pools in ((0, 0), (1, 0), (0, 1))
        ]
    assert 0 < totals[0] < min(totals[1:])


def test_a_row_of_deadlines_is_the_same_however_it_grows():
    position = replay(deal(1), ["s-w"] * 6).position
    searcher = Solver(Budget(memory=8)).searcher_for(position.game, position.rules)
    setup, rows = (searcher.kind, searcher.board, searcher.space), []
    for steps in ([], [(0x00, 1), (0x25, LEVELS), (0x91, 1), (0x4C, LEVELS)]):
        searcher.space.deadlines[:] = 0
        waste = searcher.space.stacks[first_state(*setup, encode(position)).waste]
        for reserves, levels in [*steps, (0xDD, LEVELS)]:
            fill_rows(*setup, waste, reserves, levels)
        rows.append(searcher.space.deadlines[waste.deadline_row].tolist())
    assert rows[0] == rows[1] and len(set(rows[0])) > 5
