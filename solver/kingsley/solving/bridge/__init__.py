"""These modules carry positions to the kernels, and bring their moves back to real piles."""
