"""The second prover: a game as a formula for a SAT solver. It shares no code with the engine."""
