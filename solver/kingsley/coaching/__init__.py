"""Help with a game in progress: hints and advice. Private: use the names in `kingsley`."""
