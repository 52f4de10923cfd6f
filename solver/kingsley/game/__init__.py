"""The definition of the games, in plain Python on real piles. Private: use the names in `kingsley`."""
