"""Positions and solutions as text and JSON. Private: use the names in `kingsley`."""
