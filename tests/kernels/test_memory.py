"""Memory that no search has used is not held. `benchmarks/memory.py` has the target."""

import subprocess
import sys

import pytest

# Freeing a block of 30 MB tells glibc to serve smaller ones from its heap, where zeroing touches every page.
NEW_ENGINES = """
import numpy, psutil
from kingsley.game.variant import find_variant
from kingsley.solving.budget import Budget
from kingsley.solving.engine import Engine
import kingsley

def solved_by_a_new_engine():
    engine = Engine(find_variant(), Budget())
    engine.solve(kingsley.deal(1))
    return engine

solved_by_a_new_engine()
numpy.zeros(30 << 20, "u1")
process = psutil.Process()
before = process.memory_info()
for _ in range(3):
    engines = [solved_by_a_new_engine() for _ in range(4)]
after = process.memory_info()
print((after.rss - before.rss) / (after.vms - before.vms))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it is about glibc")
def test_new_engines_touch_little_of_the_memory_that_they_reserve():
    share = subprocess.run([sys.executable, "-c", NEW_ENGINES], capture_output=True, check=True).stdout
    assert float(share) < 0.05
