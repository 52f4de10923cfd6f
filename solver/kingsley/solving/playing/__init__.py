"""The players who cannot see the stock."""
