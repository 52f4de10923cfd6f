"""Positions and results draw themselves in Jupyter."""

from importlib import import_module


class DrawnInNotebooks:
    def _repr_html_(self) -> str:
        # This is the one call to a higher layer. Only a notebook makes it, so nothing else loads the drawing.
        return import_module("kingsley.present.notebooks").html_of(self)
