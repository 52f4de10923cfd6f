"""Numba kernels over words and arrays: no strings and no I/O. Private: use the names in `kingsley`."""
