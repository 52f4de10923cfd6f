"""How promising a state is. Scores order a search, and never decide a verdict."""
