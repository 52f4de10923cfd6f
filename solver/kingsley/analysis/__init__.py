"""Batches of deals, their store and their intervals. Private: use the names in `kingsley`."""
