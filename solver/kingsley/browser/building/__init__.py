"""This package writes the site. `make site` runs it."""
