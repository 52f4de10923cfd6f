"""These are the simple players, the shuffle that deals for batches, and the games that the networks learn from."""
