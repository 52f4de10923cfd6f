"""This package has the definition of the games, in plain Python on real piles.

It is private: use the names in `kingsley`.
"""
