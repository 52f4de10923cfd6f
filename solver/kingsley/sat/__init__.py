"""The SAT model is the second prover.

It writes a game as a formula for a SAT solver, and shares no code with the search.
"""
