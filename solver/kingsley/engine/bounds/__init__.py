"""Tests that show a state to be lost without searching it. docs/proofs.md has the arguments."""
