"""From moves on counts to moves between real foundations."""
