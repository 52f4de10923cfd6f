"""These modules get from a position to a win or a proof. Start at schedule.py, and go on to provers.py."""
