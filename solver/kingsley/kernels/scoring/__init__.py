"""A score says how promising a state is. Scores only order a search, and never decide a verdict."""
