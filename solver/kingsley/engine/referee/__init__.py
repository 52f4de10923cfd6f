"""Real piles of ranks, and the replay of wins on them. Of the searches it knows only how a move is written."""
