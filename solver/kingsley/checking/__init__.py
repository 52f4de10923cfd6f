"""Plain second looks at a loss. Like the SAT model, they know only the rules in game/."""
