"""The engine beside itself uncompiled: the same search, node for node, with and without Numba."""

import json
import os
import subprocess
import sys
from typing import Any


def bench(deals: int, is_compiled: bool) -> dict[str, Any]:
    command = [sys.executable, "-m", "kingsley", "bench", "--json", "--rounds", "1", "--deals", str(deals)]
    return json.loads(
        subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": str(int(not is_compiled))})
    )


def main(deals: str = "2") -> None:
    compiled, plain = bench(int(deals), True), bench(int(deals), False)
    for name, run in (("compiled", compiled), ("uncompiled", plain)):
        print(f"{name:11}{run['nodes']:9,} nodes {run['seconds']:8.3f} s {run['nodes_per_second']:12,.0f} nodes/s")
    if compiled["nodes"] != plain["nodes"]:
        sys.exit("the two searches differ")
    print(f"Compiled, the engine is {plain['seconds'] / compiled['seconds']:,.0f} times as fast.")


if __name__ == "__main__":
    main(*sys.argv[1:])
