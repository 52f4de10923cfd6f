"""The three searches each have an entry of their own: depth_first.py, pooled.py, and the beam in sweep.py."""
