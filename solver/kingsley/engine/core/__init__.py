"""Words, containers and compiling: what every other part of the engine is built from."""
