"""This package has the compiled code: Numba functions over integers and arrays, with no strings and no I/O.

All of it is private.

Nothing here imports from `game/`, not even a constant, because the cache of compiled code is keyed on this folder.
"""
