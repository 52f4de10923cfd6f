"""The one record that all parts of a search share: the nodes spent, and whether anything has run out."""

import numpy as np

from kingsley.engine.core.jit import Record, kernel, new_record

NO_LIMIT = 1 << 62

_METER = np.dtype(
    [
        ("nodes_spent", "i8"),
        ("max_nodes", "i8"),
        ("is_overrun", "i8"),  # An array or the budget has run out. The search then ends, and proves nothing.
    ]
)


def new_meter() -> Record:
    meter = new_record(_METER)
    meter.max_nodes = NO_LIMIT
    return meter


@kernel
def spend_node(meter: Record) -> None:
    if meter.nodes_spent < meter.max_nodes:
        meter.nodes_spent += 1
    else:
        meter.is_overrun = True
