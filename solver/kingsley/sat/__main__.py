"""The process that process.py starts. It is given a position, and prints winning moves or the links of a refutation."""

import ctypes
import json
import signal
import sys

from kingsley.game.moves import names_of
from kingsley.game.position import Position
from kingsley.sat.prover import decide

_PR_SET_PDEATHSIG = 1


def _end_if_orphaned() -> None:
    """Writing to a parent that has gone raises an error."""
    print(file=sys.stderr, flush=True)


if __name__ == "__main__":
    if sys.platform == "linux":  # Here the kernel can end this process with its parent, even within a slice.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    _end_if_orphaned()
    moves, links = decide(Position(**json.loads(sys.argv[1])), after_each_slice=_end_if_orphaned)
    print(json.dumps({"links": links} if moves is None else {"moves": names_of(moves)}))
