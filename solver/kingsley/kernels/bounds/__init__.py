"""A bound shows that a state is lost without searching its real moves. docs/proofs.md has an example of each.

Read deadlines.py first, and then pooled.py, which leads on to the exits and the locks.
"""
