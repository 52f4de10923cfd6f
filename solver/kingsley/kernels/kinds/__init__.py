"""These modules hold what differs between kinds of game. `interface` lists that, and the others implement it."""

from kingsley.kernels.kinds import building, cells, four_way, ring, two_way

__all__ = ["building", "cells", "four_way", "ring", "two_way"]
