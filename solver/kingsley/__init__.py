"""Kingsley: a solver and win-rate laboratory for Acey and Kingsley and its family."""
