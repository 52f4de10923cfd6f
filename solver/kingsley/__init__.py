"""Kingsley: a solver and win-rate laboratory for the solitaire Acey and Kingsley and its family.

    >>> import kingsley
    >>> kingsley.solve(kingsley.deal(1)).verdict
    'winnable'

The names here are the public API. Every submodule is private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kingsley._version import __version__ as __version__

if TYPE_CHECKING:
    from kingsley.analysis.batches import Interrupted as Interrupted
    from kingsley.analysis.batches import ladder as ladder
    from kingsley.analysis.batches import rate as rate
    from kingsley.analysis.rates import Rate as Rate
    from kingsley.analysis.reports import deal_results as deal_results
    from kingsley.analysis.reports import report as report
    from kingsley.analysis.reports import undecided_seeds as undecided_seeds
    from kingsley.game.dealing import deal as deal
    from kingsley.game.errors import InputError as InputError
    from kingsley.game.position import Position as Position
    from kingsley.game.reading import read_position as read_position
    from kingsley.game.text_format import format_position as format_position
    from kingsley.game.verification import NotASolution as NotASolution
    from kingsley.game.verification import verify as verify
    from kingsley.present.plots import plot_ladder as plot_ladder
    from kingsley.present.replay import replay_page as replay_page
    from kingsley.solving.hints import hint as hint
    from kingsley.solving.results import Hint as Hint
    from kingsley.solving.results import Solution as Solution
    from kingsley.solving.solver import solve as solve

# Each name is imported when it is first used, since Numba takes most of a second to load.
_NAMES_BY_MODULE = {
    "analysis.batches": ("Interrupted", "ladder", "rate"),
    "analysis.rates": ("Rate",),
    "analysis.reports": ("deal_results", "report", "undecided_seeds"),
    "game.dealing": ("deal",),
    "game.errors": ("InputError",),
    "game.position": ("Position",),
    "game.reading": ("read_position",),
    "game.text_format": ("format_position",),
    "game.verification": ("NotASolution", "verify"),
    "present.plots": ("plot_ladder",),
    "present.replay": ("replay_page",),
    "solving.hints": ("hint",),
    "solving.results": ("Hint", "Solution"),
    "solving.solver": ("solve",),
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'kingsley' has no attribute {name!r}")
    return getattr(import_module(f"kingsley.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
