"""Methods, budgets and players, between the rules and the engine. Private: use the names in `kingsley`."""
