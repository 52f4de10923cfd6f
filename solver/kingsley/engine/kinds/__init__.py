"""What differs between kinds of game. `interface` lists it; the modules below each implement a part."""

from kingsley.engine.kinds import building, cells, four_way, ring, two_way

__all__ = ["building", "cells", "four_way", "ring", "two_way"]
