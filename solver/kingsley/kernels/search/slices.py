"""A search runs in slices of nodes, so that Python can heed the clock and Ctrl-C between them.

This module has what all searches share: how they begin, how a slice ends, and how a state gets its node and its score.
"""

from typing import NamedTuple

from kingsley.kernels.bounds.interface import is_ruled_out, restart_bounds
from kingsley.kernels.core.board import EncodedPosition
from kingsley.kernels.core.jit import Array, Record, int64, kernel, routine
from kingsley.kernels.core.stacks import forget_stacks
from kingsley.kernels.core.state import EMPTY, State, key_of, state_of
from kingsley.kernels.core.trail import NO_LINE, write_line
from kingsley.kernels.core.tree import clear_tree, restart_tree, spend_node
from kingsley.kernels.core.visited import NO_NODE, visit
from kingsley.kernels.kinds.interface import Kind
from kingsley.kernels.scoring.evaluation import MAX_SCORE, evaluate
from kingsley.kernels.search.memory import SearchMemory
from kingsley.kernels.search.successors import load_position

# A slice ends in one of these outcomes. None is a verdict: only solving/proving/proofs.py makes a proof of one.
RUNNING = 0  # The slice is used up. Another call goes on from here.
WON = 1
EXHAUSTED = 2  # Every state that the selected moves reach was examined, and none is won.
GAVE_UP = 3  # The search dropped some states, or was not continued.
OVERRUN = 4  # An array or the budget ran out.
ONLY_POOLED = 5  # The pooled game is won, but no real cells were found for its line.

# A search may take over one of these from the last search of the same position.
KEEPS_NOTHING = 0
KEEPS_STACKS = 1  # The stacks carry their deadlines and exits.
KEEPS_LOSSES = 2  # It keeps the stacks, and also the table, with the states that are known to be lost.

NEVER_SAFE = MAX_SCORE + 1  # No state reaches this score.


class Slice(NamedTuple):
    """Its three counts are of all the nodes that are spent on the position, in earlier searches too."""

    is_first: bool
    keeps: int
    nodes_spent: int
    pause_at: int
    max_nodes: int


# An entry returns the outcome, the length of the line that it wrote or NO_LINE, the nodes spent, and whether it has
# neither dropped a state nor filled an array. Numba returns a plain tuple much faster than a named one.
SliceResult = tuple[int, int, int, bool]


@kernel
def begin_slice(meter: Record, part: Slice) -> None:
    meter.nodes_spent = part.nodes_spent
    meter.max_nodes = part.max_nodes


@kernel
def end_slice(memory: SearchMemory, outcome: int, won_node: int, dropped_states: int, line: Array) -> SliceResult:
    """Write the winning line, if there is one, and sum up the slice."""
    length = NO_LINE
    if outcome == WON:
        length = write_line(memory.tree.trail, memory.tree.visited.nodes[won_node], line)
    is_whole = bool(memory.meter.is_overrun == 0 and dropped_states == 0)
    return outcome, length, int(memory.meter.nodes_spent), is_whole


@routine
def begin_search(kind: Kind, board: Record, memory: SearchMemory, position: EncodedPosition, keeps: int) -> State:
    """Forget what is not kept of the last search, and return the position's state."""
    if keeps == KEEPS_LOSSES:
        restart_tree(memory.tree)
    else:
        clear_tree(memory.tree)
    if keeps == KEEPS_NOTHING:
        forget_stacks(memory.store)
    restart_bounds(memory.bounds, keeps != KEEPS_NOTHING)
    memory.store.used.searches += 1
    memory.scorer.prices.stuck_waste = EMPTY
    return load_position(kind, board, memory.store, position)


@kernel
def admit(
    kind: Kind, board: Record, memory: SearchMemory, uses_deadlines: bool, state: State, step: int, move: int
) -> tuple[int, bool]:
    """Return the state's node, or NO_NODE if a bound rules the state out, and whether the node is new."""
    if uses_deadlines and is_ruled_out(kind, board, memory.store, memory.bounds, state):
        return NO_NODE, False
    return visit(memory.tree.visited, key_of(state), step, move)


@kernel
def score_node(kind: Kind, board: Record, memory: SearchMemory, uses_deadlines: bool, node: Record) -> int:
    """Count a node that has just been admitted against the budget, and give it its score."""
    spend_node(memory.meter)
    rows = memory.bounds.deadlines.rows
    node.score = evaluate(kind, board, memory.store.stacks, rows, memory.scorer, uses_deadlines, state_of(node))
    return int64(node.score)
