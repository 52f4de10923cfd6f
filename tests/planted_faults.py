"""A fault for every cut of the search, and a copy of the package in which each can be switched on.

A fault's *witness* is a border position that it makes the search lose. After adding a fault, or changing the search so
that a witness no longer works, run `python tests/planted_faults.py`. It finds the missing ones, in a few minutes.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import kingsley
from borders import NODES, SEARCHES, WITNESS_FILE, border_positions, searches_for, witnesses
from kingsley.game.variant import find_variant
from searching import new_engine


class Fault(NamedTuple):
    module: str  # It lies in kernels/.
    code: str  # This stands in the module once. The expression in braces is replaced,
    faulty: str  # by this one.
    rules: str = "written"
    game: str = "acey-and-kingsley"


FAULTS = {
    # Foundations as counts:
    "one rising pile too few": Fault("kinds/two_way", "return descent(counts) - {PILES_PER_SEQUENCE}", "3"),
    "one rising pile too few below the seam": Fault(
        "kinds/four_way", "rising_tops - {PILES_PER_SEQUENCE}", "3", "pysol+cells=4", "racing-aces"
    ),
    "one complete pile too few round the corner": Fault(
        "kinds/ring", "{limits.most_complete + 1}", "limits.most_complete", "pysol", "deuces-and-queens"
    ),
    # No needless parking:
    "no parking of a playable card under no-take-back": Fault(
        "kinds/cells", "play_can_be_undone = {not is_barred(board, ANY_FOUNDATION)}", "True", "written+no-take-back"
    ),
    "no parking of a playable card under no-transfer": Fault(
        "kinds/cells", "and {not board.no_transfer}", "True", "written+no-transfer"
    ),
    # Restarts:
    "a restart skips unfinished states": Fault("search/depth_first", "{mark.last_run == progress.run}", "True"),
    "a layer with deferred take-backs is marked as lost": Fault(
        "search/depth_first", "elif {not settings.defers_take_backs}:", "True", "pysol", "deuces-and-queens"
    ),
    "a pooled state that was cut short counts as lost": Fault("bounds/pooled", "node.answer = {PENDING}", "LOST"),
    # The entering rule:
    "a peak that could stay must go to the cells": Fault(
        "kinds/two_way", "descents[width] >= {PILES_PER_SEQUENCE}", "3"
    ),
    "too many stock positions are skipped": Fault("kinds/two_way", "max(0, {needed - cells})", "2 * (needed - cells)"),
    "a pool must leave a cell free": Fault("kinds/two_way", "(descents_by_round(pool)) <= {cells}", "cells - 1"),
    "a pool of three decks must leave a cell free": Fault(
        "kinds/four_way", "below + above <= {cells}", "cells - 1", "pysol+cells=4", "racing-aces"
    ),
    # Deadlines:
    "a deadline half a step early": Fault("bounds/deadlines", "return {2 * dealt} >= deadline_of", "2 * dealt + 1"),
    "the last moment is not tried": Fault("bounds/deadlines", "dealt = first_too_late(limit) - {1}", "2"),
    "the second reserve is never played": Fault("bounds/deadlines", "max(after_first, {after_second},", "0"),
    "no reserve card enters at the last moment": Fault(
        "bounds/deadlines", "if {after_reserve_card > deadline}:", "False"
    ),
    "the top card must leave before any reserve card": Fault(
        "bounds/deadlines",
        "return _misses_own_deadline(kind, board, store, deadlines, {waste}, state)",
        "store.stacks[waste.below]",
        "pysol",
    ),
    # The pooled game:
    "the ban on parking waste cards applies to reserves": Fault(
        "bounds/pooled_moves", "not is_barred(board, {source})", "WASTE", "written+no-waste-parking"
    ),
    "an empty waste forces a turn under refilled": Fault(
        "bounds/pooled_moves", "{board.refills_waste != 0}", "True", "refilled+cells=2"
    ),
    "a card never enters by a cell": Fault("bounds/pooled_moves", "range({2 if may_park else 1})", "1"),
    "every card in a free cell counts as locked": Fault(
        "bounds/pooled_moves", "NO_CARDS or {tracks_cells(board, frame.dealt)}", "True"
    ),
    "a cell that awaits its refill stays empty": Fault(
        "bounds/interface", "{spaces(kind, state) > 0}", "False", "pysol"
    ),
    # Locks:
    "locks with one free cell too few": Fault("bounds/locks", "{cell_count} - total(locked)", "cell_count - 1"),
    "a card cannot lean on the rank above": Fault("bounds/locks", "after_a_step_down | {before_a_step_up}", "0"),
    "a card that is played leaves a cell free": Fault("bounds/locks", "and {free_cells >= 0}:", "free_cells >= 1"),
    "the first lock that is found is the only one": Fault(
        "bounds/alternatives", "and {alternatives.sets[0] == NO_CARDS}", "True"
    ),
    "peaks may not fill the last cell": Fault("bounds/locks", "peaks_too_many > {free_cells}", "free_cells - 1"),
    "a full list of alternatives drops one": Fault(
        "bounds/alternatives", "= {cards - surplus(cards, sets[kept - 1])}", "cards", "pysol"
    ),
    # Exits:
    "the latest moment is not listed": Fault(
        "bounds/exit_moments", "{min(own_deadline, deadline_below)}", "max(min(own_deadline, deadline_below) - 2, 0)"
    ),
    "cells are required by an unfinished list": Fault(
        "bounds/exit_moments", "if {not is_list_complete(exit_lists, below, reserves, dealt)}:", "False", "pysol"
    ),
    "required cards must fit without the other cells": Fault(
        "bounds/exit_moments", "<= PILES_PER_SEQUENCE + {free_cells}", "0", "pysol+cells=2"
    ),
    "an exit that can reach an untried one is left out": Fault(
        "bounds/exit_lists", "elif {reached >= exit_list.first_untried}:", "False", "pysol"
    ),
    "only the first exit that waited for a lost one is placed": Fault(
        "bounds/exit_lists", "next_waiting = {int64(exits[waiting].next_waiting)}", "NO_EXIT", "pysol"
    ),
    "an exit that begins to wait displaces the others": Fault(
        "bounds/exit_lists", "row, exit, {int64(exits[reached].next_waiting)}", "NO_EXIT", "pysol"
    ),
    "a waste whose allowance is spent has no exit": Fault("bounds/exit_search", "return {CUT_SHORT}", "LOST"),
    "an exit whose search is cut short is lost": Fault(
        "bounds/pooled",
        "progress.child_answer = {PENDING}\n            stop_seeking",
        "LOST if frames[progress.depth].stage != LISTING_EXITS else PENDING",
        "pysol",
    ),
    "a lower part of the waste skips the heights that the higher one has listed": Fault(
        "bounds/exit_search", "frame.listing_reserves = {0}", "frame.listing_reserves", "pysol"
    ),
    "the cells have no spaces at the end": Fault(
        "bounds/exit_moments", "0 if {may_have_spaces} else", "False", "wikipedia"
    ),
    "only peaks are taken into the cells": Fault(
        "bounds/exit_moments", "if {spare_cells == 0}:", "spare_cells <= 1", "pysol"
    ),
    "an unfinished list rules a state out": Fault(
        "bounds/exit_lists",
        "{not is_list_complete(exit_lists, part, state.reserves, state.dealt)}",
        "part.notes.exit_list == NO_LIST",
    ),
    "an exit's cells must be held already": Fault(
        "bounds/exit_moments",
        "cards = surplus(cards_of_exit(exit), {board.in_stock[dealt]})",
        "board.in_stock[dealt] & board.in_stock[dealt] - 1",
        "pysol",
    ),
    # Restrictions:
    "a barred card may not be played either": Fault(
        "kinds/restrictions", "if {is_tableau(target)} and", "True", "written+no-reserve-parking"
    ),
    "only rising piles are tried without transfers": Fault(
        "kinds/restrictions", "range({board.sequence_count})", "1", "pysol+no-transfer"
    ),
    "a spare pair is never placed": Fault(
        "core/layouts", "if {has_unplaced_pair(layout)} and", "False", "written+cells=1+no-transfer"
    ),
}

_SECONDS_FOR_A_WITNESS = 40

# Compiled code reads the switch by its address, so that one compiling serves all the faults.
_SWITCH_MODULE = """
import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable

SWITCH = np.full(1, -1)

def planted_fault():
    return SWITCH[0]

type_callable(planted_fault)(lambda context: lambda: types.int64)

@lower_builtin(planted_fault)
def _load(context, builder, signature, arguments):
    address = context.get_constant(types.int64, SWITCH.ctypes.data)
    return builder.load(builder.inttoptr(address, address.type.as_pointer()))
"""


def _write_faulty_copy(folder):
    package = folder / "kingsley"
    shutil.copytree(Path(kingsley.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "kernels" / "switch.py").write_text(_SWITCH_MODULE)
    for number, (name, fault) in enumerate(FAULTS.items()):
        file = package / "kernels" / f"{fault.module}.py"
        source = file.read_text("utf-8")
        before, sound, after = re.split("[{}]", fault.code)
        assert source.count(before + sound + after) == 1, f"the code of the fault '{name}' is not there once"
        switched = f"{before}(({fault.faulty}) if planted_fault() == {number} else ({sound})){after}"
        source = source.replace(before + sound + after, switched)
        file.write_text(source + "\nfrom kingsley.kernels.switch import planted_fault\n", "utf-8")


def run_with_faults(function, is_compiled):
    """Run a function of this module in a process that has the faulty copy. Returns its result, by way of JSON."""
    with TemporaryDirectory() as folder:
        _write_faulty_copy(Path(folder))
        settings = {
            "PYTHONPATH": os.pathsep.join([folder, str(Path(__file__).parent)]),
            "NUMBA_CACHE_DIR": folder,
            "NUMBA_DISABLE_JIT": str(int(not is_compiled)),
        }
        code = f"import json, planted_faults; print(json.dumps(planted_faults.{function.__name__}()))"
        return json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings))


@contextmanager
def _planted(name):
    from kingsley.kernels.switch import SWITCH

    SWITCH[0] = list(FAULTS).index(name)
    yield
    SWITCH[0] = -1


def faults_that_show():
    """Return the faults under which the search proves their witness lost."""
    shown = []
    for name, witness in witnesses().items():
        position = kingsley.read_position(witness["position"])
        searcher = new_engine(*position.variant.names, memory=128).searcher
        with suppress(ValueError), _planted(name):  # The fault of a stored witness may have been removed.
            shown += [name] * SEARCHES[witness["search"]](searcher, position)
    return shown


def _find_witness(name, positions):
    """Return the first witness that takes few nodes, since the test runs uncompiled, or else the quickest."""
    searcher = new_engine(FAULTS[name].game, FAULTS[name].rules, memory=128).searcher
    best, fewest_nodes = None, NODES
    deadline = time.monotonic() + _SECONDS_FOR_A_WITNESS
    for position in positions:
        for search in searches_for(position.variant):
            with _planted(name):
                is_lost = SEARCHES[search](searcher, position)
            if is_lost and searcher.nodes < fewest_nodes:
                best = {"fault": name, "search": search, "position": kingsley.format_position(position)}
                fewest_nodes = searcher.nodes
        if fewest_nodes < 300 or time.monotonic() > deadline:
            break
    return best


def _renewed_witnesses():
    found = {name: witnesses()[name] for name in faults_that_show()}
    borders = {}  # Faults under the same rules share their positions.
    for name in [name for name in FAULTS if name not in found]:
        setup = find_variant(FAULTS[name].game, FAULTS[name].rules).names
        borders[setup], positions = tee(borders.get(setup) or border_positions(*setup))
        found[name] = _find_witness(name, positions)
        print(f"{name}: {found[name]['search'] if found[name] else 'NO WITNESS'}", file=sys.stderr)
    return [found[name] for name in FAULTS if found[name]]


if __name__ == "__main__":
    import planted_faults

    renewed = run_with_faults(planted_faults._renewed_witnesses, is_compiled=True)
    WITNESS_FILE.write_text("".join(json.dumps(witness) + "\n" for witness in renewed), "utf-8")
