"""The memory of one search: flat arrays that are allocated once and never cleared."""

from typing import NamedTuple

import numpy as np

from kingsley.engine.jit import Array, Record, new_records
from kingsley.engine.state import MAX_RESERVES, MAX_STOCK, RESERVE_SIZE, State

NO_LIMIT = 1 << 62
LEVELS = 3  # Of deadlines: see kinds/deadlines.py.
MAX_MOVES = 128  # More than any state has.
MAX_FEATURES = 512
MAX_PROBES = 48
MAX_NEEDS = 64
MAX_QUESTIONS = 512  # Each is at least a move further on than the last, and no game has so many.
_MAX_MEGABYTES = 32_000  # More would outgrow the indexes.

# A state in the table, and the way to it: the step of the trail that it came from, then `move`.
NODE = np.dtype(
    [
        ("foundations", "i8"),
        ("tableau", "i8"),
        ("more_tableau", "i8"),
        ("waste", "i4"),
        ("reserves", "i2"),
        ("dealt", "i2"),
        ("leader", "i4"),  # See sweep.py.
        ("step", "i4"),
        ("move", "i2"),
        ("score", "i2"),
    ]
)
STEP = np.dtype([("previous", "i4"), ("move", "i2")])
# A pile of cards, shared by all the states that hold it.
STACK = np.dtype(
    [
        ("cards", "i8"),  # Counts.
        ("below", "i4"),
        ("first_above", "i4"),
        ("sibling", "i4"),
        ("rank", "u1"),
        ("length", "u1"),
        ("born", "u1"),  # How many cards had been dealt when it first arose,
        ("dealt_at", "u1"),  # and when it first arose in the search with this number:
        ("search", "i4"),
        ("blame", "i4"),  # The sum over its cards, in that search.
        # The rest is 0 until the bounds or the evaluation work it out.
        ("deadline_row", "i4"),
        ("first_exit", "i4"),
        ("end_of_exits", "i4"),
        ("visits", "i2"),
        ("exits_from", "u1"),  # Exits at earlier stock positions are not listed.
        ("filled", "u2", (LEVELS,)),  # For how many heights of each reserve its deadlines are known: a nibble each.
        ("end_level", "u1"),
    ]
)
# `cards` is what the cells and the stock must hold between them, so it serves for every earlier moment too.
EXIT = np.dtype([("cards", "i8"), ("reserves", "i2"), ("dealt", "i2")])
WORK = np.dtype(
    [
        # How much of each array is in use.
        ("nodes", "i8"),
        ("first_serial", "i8"),
        ("slot_mask", "i8"),
        ("queued", "i8"),
        ("steps", "i8"),
        ("stacks", "i8"),
        ("deadline_rows", "i8"),
        ("exits", "i8"),
        ("is_full", "i8"),
        # The settings of the running search.
        ("max_nodes", "i8"),
        ("style", "i8"),
        ("is_depth_first", "i8"),
        ("defers_take_backs", "i8"),  # Whether a depth-first search leaves them until it has nothing else.
        ("width", "i8"),
        ("expansions", "i8"),
        ("uses_deadlines", "i8"),
        ("uses_pools", "i8"),
        ("visits_for_exits", "i8"),  # How many states a waste must carry to get exits. 0 turns that bound off.
        ("max_needs", "i8"),  # The longest that a list of needs may be.
        ("keeps_stacks", "i8"),  # Whether the last search was a beam on the same position.
        ("postpones", "i8"),
        ("sees_stock", "i8"),
        ("stock_blame", "i8", (MAX_STOCK + 1,)),
        ("reserve_blame", "i8", (MAX_RESERVES, RESERVE_SIZE + 1)),
        ("times_stuck", "i8", (MAX_STOCK + 1,)),
        # Its progress.
        ("searches", "i8"),
        ("nodes_spent", "i8"),
        ("expanded", "i8"),
        ("old_nodes", "i8"),  # Of the layer before, of which so many have had their next card:
        ("turned", "i8"),
        ("lowest_ticket", "i8"),  # The worst of them that goes on.
        ("dropped_states", "i8"),
        ("best_node", "i8"),
        ("known_node", "i8"),  # The node that `add` last found instead of adding, or NOT_ADDED.
        ("stuck_waste", "i8"),  # The waste of the best state in the last layer that had any.
        ("open_questions", "i8"),
        ("questions", "i8", (MAX_QUESTIONS,)),
        ("chance_key", "i8"),
        ("draws", "i8"),
        # Scratch.
        ("move_count", "i8"),
        ("moves", "i8", (MAX_MOVES,)),
        ("children", "i8", (MAX_MOVES, len(State._fields))),
        ("features", "i8", (MAX_FEATURES,)),
        ("probes", "i8", (MAX_PROBES,)),
        ("needs", "i8", (MAX_NEEDS,)),
        ("known_needs", "i8", (MAX_NEEDS,)),
        ("needs_below", "i8", (MAX_NEEDS,)),
        ("partial_needs", "i8", (MAX_NEEDS,)),
        ("is_settled", "u1", (16**MAX_RESERVES,)),
    ]
)


class Space(NamedTuple):
    work: Record
    nodes: Array
    slots: Array
    queue: Array
    trail: Array
    stacks: Array
    deadlines: Array
    exits: Array


def new_space(megabytes: int, deadlines_per_waste: int) -> Space:
    """Arrays that take at most this much memory together."""
    size = min(megabytes, _MAX_MEGABYTES) * 10**6
    slots = 1 << (size // 7 // 8).bit_length() - 1
    nodes = min(size * 4 // 10 // (NODE.itemsize + 8), slots * 3 // 4)
    sixteenth = (size - 8 * slots - (NODE.itemsize + 8) * nodes) // 16
    work = new_records(WORK, 1)[0]
    work.max_nodes, work.max_needs = NO_LIMIT, MAX_NEEDS
    return Space(
        work=work,
        nodes=new_records(NODE, nodes),
        slots=np.zeros(slots, np.int64),
        queue=np.zeros(nodes, np.int64),
        trail=new_records(STEP, 2 * sixteenth // STEP.itemsize),
        stacks=new_records(STACK, 5 * sixteenth // STACK.itemsize),
        deadlines=np.zeros((8 * sixteenth // deadlines_per_waste, deadlines_per_waste), np.uint8),
        exits=new_records(EXIT, sixteenth // EXIT.itemsize),
    )
