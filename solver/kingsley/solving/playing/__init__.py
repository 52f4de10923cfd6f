"""These players cannot see the order of the stock."""
