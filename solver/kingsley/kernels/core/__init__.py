"""This package has the building blocks of all other kernels: packed integers, containers, and the way that they are
compiled.
"""
