"""The set of states that a search has met, with full keys, and the trail of moves that led to them.

A slot holds the serial number of a node. Serials only grow, so raising `first_serial` empties the table.
"""

from kingsley.engine.jit import Array, Record, kernel, routine, wide
from kingsley.engine.space import Space
from kingsley.engine.state import NO_MOVE, State

NOT_ADDED = -1
START, LOST_TRAIL = -1, -2  # Steps that are not on the trail.
_FIRST_SLOT_MASK = 1023  # The table grows from here, so small searches stay in the processor's cache.


@kernel
def state_of(node: Record) -> State:
    return State(
        node.foundations, node.tableau, node.more_tableau, wide(node.waste), wide(node.reserves), wide(node.dealt)
    )


@kernel
def _hash(state: State) -> int:
    # The foundations follow from the other piles, or nearly. Factors are below 2^30, so that nothing overflows.
    small = state.waste * 0x2C9277B5 + state.reserves * 0x3779B97F + state.dealt * 0x1B873593
    word = small ^ state.tableau ^ state.tableau >> 7 ^ state.more_tableau >> 1 ^ state.foundations >> 3
    word = (word & 0xFFFFFFFF) * 0x2545F491 + (word >> 32) * 0x3C6EF35F
    word = (word ^ word >> 29) & 0xFFFFFFFF
    return word * 0x2C1B3C6D >> 24


@kernel
def empty_table(work: Record) -> None:
    work.first_serial += work.nodes + 1
    work.nodes = work.queued = 0


@kernel
def reset_table(work: Record) -> None:
    """Empty the table and the trail, for a new search."""
    empty_table(work)
    work.slot_mask = _FIRST_SLOT_MASK
    work.steps = work.is_full = 0


@kernel
def spend_node(work: Record) -> None:
    """Charge the budget. A search that goes beyond it ends as if memory were full."""
    if work.nodes_spent < work.max_nodes:
        work.nodes_spent += 1
    else:
        work.is_full = True


@kernel
def _find_slot(work: Record, nodes: Array, slots: Array, state: State) -> int:
    """The slot of this state, or the free one where it belongs."""
    slot = _hash(state) & work.slot_mask
    while slots[slot] >= work.first_serial and state_of(nodes[slots[slot] - work.first_serial]) != state:
        slot = slot + 1 & work.slot_mask
    return slot


@routine
def _grow(work: Record, nodes: Array, slots: Array) -> None:
    work.slot_mask = 2 * work.slot_mask + 1
    work.first_serial += work.nodes
    for index in range(work.nodes):
        slots[_find_slot(work, nodes, slots, state_of(nodes[index]))] = work.first_serial + index


@kernel
def add(space: Space, state: State, step: int, move: int) -> int:
    """The index of the new node, or NOT_ADDED for a known state. A full table sets `is_full`, ending the search."""
    work, index = space.work, space.work.nodes
    if 3 * index > work.slot_mask and work.slot_mask + 1 < len(space.slots):
        _grow(work, space.nodes, space.slots)
    slot = _find_slot(work, space.nodes, space.slots, state)
    if space.slots[slot] >= work.first_serial:
        work.known_node = space.slots[slot] - work.first_serial
        return NOT_ADDED
    if index == len(space.nodes):
        work.is_full = True
        return NOT_ADDED
    space.slots[slot] = work.first_serial + index
    node = space.nodes[index]
    node.foundations, node.tableau, node.more_tableau, node.waste, node.reserves, node.dealt = state
    node.leader, node.step, node.move = index, step, move
    work.nodes += 1
    return index


@kernel
def step_of(space: Space, node: Record) -> int:
    """Put the move that led to this node on the trail, which outlives the table, and return its step."""
    work = space.work
    if node.move != NO_MOVE:
        if work.steps == len(space.trail) or node.step == LOST_TRAIL:
            node.step = LOST_TRAIL
        else:
            space.trail[work.steps].previous, space.trail[work.steps].move = node.step, node.move
            node.step = work.steps
            work.steps += 1
        node.move = NO_MOVE
    return wide(node.step)


@routine
def write_line(space: Space, node: Record, line: Array) -> int:
    """Write the moves that lead to a node, and return their number, or -1 if they were not kept or do not fit."""
    last = step = step_of(space, node)
    length = 0
    while step >= 0:
        step, length = wide(space.trail[step].previous), length + 1
    if step == LOST_TRAIL or length > len(line):
        return -1
    for place in range(length - 1, -1, -1):
        line[place], last = space.trail[last].move, wide(space.trail[last].previous)
    return length
