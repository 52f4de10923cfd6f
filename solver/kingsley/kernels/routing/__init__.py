"""The searches treat the foundations as counts. Routing finds the real piles for their moves, and the transfers."""
