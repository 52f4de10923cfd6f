"""This package holds all that is particular to running Kingsley in a browser. docs/development.md has the design.

`building/` writes the site, and `page/` has its scripts. The modules beside them run in the site's workers.
"""
