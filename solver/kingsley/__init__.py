"""Kingsley: a solver and win-rate laboratory for the solitaire Acey and Kingsley and its family.

    >>> import kingsley
    >>> kingsley.solve(kingsley.deal(1)).verdict
    'winnable'

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

import lazy_loader

from kingsley._version import __version__ as __version__

# __init__.pyi lists the names. Each is imported when it is first used, since Numba takes most of a second to load.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
