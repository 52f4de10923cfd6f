"""Numba kernels over words and arrays: no strings and no I/O. Private: use the names in `kingsley`.

Nothing here imports from `game/`, not even a constant: the cache of compiled code is keyed on this folder alone.
"""
