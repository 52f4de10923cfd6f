"""From a position to a win or a proof: the passes, their schedule, and the SAT model."""
