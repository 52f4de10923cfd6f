"""The depth-first search, the sweep, and the search for commitments."""
