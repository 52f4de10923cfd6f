"""Border positions can be won, and one move from each loses or leaves no easy win.

An unsound cut shows there soonest. This module generates them, and lists the ways in which tests try to lose them.
"""

import json
import random
from dataclasses import replace
from itertools import count
from pathlib import Path

from endings import deep_ending
from kingsley import deal
from kingsley.game.moves import FOUNDATION, TURN
from kingsley.game.position import position_after, table_of
from kingsley.kernels.bounds.alternatives import MAX_ALTERNATIVES
from kingsley.kernels.bounds.exit_lists import FIRST_ALLOWANCE
from kingsley.kernels.search.slices import GAVE_UP
from kingsley.solving.bridge.encoding import start_at
from kingsley.solving.proving.passes import NOTHING_PRUNED, DepthFirst, Pooled, Pruning
from kingsley.solving.proving.proofs import proof_from
from naive import late_position
from searching import new_engine

WITNESS_FILE = Path(__file__).with_name("witnesses.jsonl")
NODES = 20_000
_STEPS = 40
_NODES_FOR_A_STEP = 2000


def witnesses():
    """Return, for each planted fault, a border position that it loses, and the name of the search that shows it."""
    return {each["fault"]: each for each in map(json.loads, WITNESS_FILE.read_text("utf-8").splitlines())}


def border_positions(game, rules):
    """Walk at random from positions that can be won, and yield each position from which the next step would lose.

    Every step is known to keep the win, because a win was replayed from there. A step that the engine calls losing
    is searched again with nothing pruned. If it is won after all, it is yielded itself, and a test will fail on it.
    """
    pruned = new_engine(game, rules, max_nodes=_NODES_FOR_A_STEP, memory=32)
    unpruned = new_engine(game, rules, NOTHING_PRUNED, method="dfs", max_nodes=_NODES_FOR_A_STEP, memory=32)
    for seed in count():
        chance = random.Random(seed)
        position = _start_of_walk(seed, game, rules, pruned)
        if not pruned.decide(position).moves:
            continue
        is_new = True
        for _ in range(_STEPS):
            if not (moves := table_of(position).legal_moves()):
                break
            after = position_after(position, chance.choices(moves, _weights_of(moves)))
            if pruned.decide(after).moves:
                position, is_new = after, True
            elif unpruned.decide(after).moves:
                yield after
            elif is_new:
                is_new = False
                yield position


def _start_of_walk(seed, game, rules, engine):
    """Four kinds take turns: the first half of a won deal, and endings with few cards, a deep waste or a long stock."""
    if seed % 4 == 3:  # Only such a position has enough cards out to crowd the sixteen foundations of Racing Aces.
        whole_deal = deal(seed, game, rules)
        moves = engine.decide(whole_deal).moves or ()
        return position_after(whole_deal, moves[: random.Random(seed).randint(0, len(moves) // 2)])
    if seed % 4 == 0:
        return late_position(seed, game, rules, 14 + seed % 29)
    ending = deep_ending(seed, game, rules)
    if seed % 4 == 1:
        return ending
    in_waste = int(ending.variant.rules.refills_waste)
    return replace(ending, waste=ending.waste[:in_waste], stock=ending.waste[in_waste:] + ending.stock)


def _weights_of(moves):
    """Turning the stock is the move that most often loses, and a transfer hardly ever does."""
    return [8 if move == TURN else 0.3 if move.source.kind is FOUNDATION else 1 for move in moves]


def _proves_loss(searcher, position, passes, max_alternatives=MAX_ALTERNATIVES, allowance=FIRST_ALLOWANCE, **pruning):
    """Run passes that go on from each other, until one comes to an end."""
    searcher.pruning = Pruning(**pruning)
    scratch = searcher.memory.bounds.pooled.exit_lists.scratch
    scratch.max_alternatives, scratch.first_allowance = max_alternatives, allowance
    searcher.nodes = 0
    start = start_at(position)
    for search in passes:
        report = searcher.run_pass(search, start, NODES, goes_on=True)
        if report.outcome != GAVE_UP or searcher.nodes >= NODES:
            return proof_from(report) is not None
    return False


def _restarts():
    return (DepthFirst(3 * run, restart=run) for run in count(1))


def _in_turns():
    """Each kind of pass takes over the deadlines and the exits that the others have left."""
    for run in count(1):
        yield from (Pooled(5 * run), Pooled(5 * run, restart=run), DepthFirst(5 * run, asks_pooled_game=False))


# Each takes a searcher and a position. The last six need the pooled search, which only two-deck cell games have.
SEARCHES = {
    "depth first": lambda *given: _proves_loss(*given, [DepthFirst()], pooled_game=False),
    "restarts": lambda *given: _proves_loss(*given, _restarts(), pooled_game=False),
    "asking the pooled game": lambda *given: _proves_loss(*given, [DepthFirst()], visits_for_exits=2),
    "pooled": lambda *given: _proves_loss(*given, [Pooled()]),
    "exits at once": lambda *given: _proves_loss(*given, [Pooled()], visits_for_exits=1),
    "exits cut short": lambda *given: _proves_loss(*given, [Pooled()], allowance=3, visits_for_exits=1),
    "exits never cut short": lambda *given: _proves_loss(*given, [Pooled()], allowance=10**9, visits_for_exits=1),
    "one alternative": lambda *given: _proves_loss(*given, [Pooled()], max_alternatives=1, visits_for_exits=1),
    "in turns": lambda *given: _proves_loss(*given, _in_turns(), visits_for_exits=1),
}


def searches_for(variant):
    return list(SEARCHES) if variant.game.is_two_way_cell_game else list(SEARCHES)[:3]


def searches_that_lose(searcher, position):
    return [name for name in searches_for(position.variant) if SEARCHES[name](searcher, position)]
