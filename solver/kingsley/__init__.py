"""Kingsley is a solver and win-rate laboratory for the solitaire Acey and Kingsley and its family.

    >>> import kingsley
    >>> kingsley.solve(kingsley.deal(1)).verdict
    'winnable'

The names in `__all__` are the public API. Every submodule is private, and may change.
"""

from kingsley._version import __version__ as __version__


def __getattr__(name: str) -> object:
    _attach_names()
    return globals()["__all__"] if name == "__all__" else __getattr__(name)


def __dir__() -> list[str]:
    _attach_names()
    return __dir__()


def _attach_names() -> None:
    """Replace the two functions above by those of lazy_loader.

    __init__.pyi lists the names. Each is imported when it is first used, since Numba takes most of a second to load.
    """
    import lazy_loader  # Late, since the command cannot answer Ctrl-C until this package has been imported.

    get_name, list_names, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=get_name, __dir__=list_names, __all__=names)
