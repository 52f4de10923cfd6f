"""The expert: it plans with the face-up cards and the waste, and knows which ranks are in the stock but not where.

Its board holds no stock order, so it cannot peek. Read features.py, network.py, turns.py and then plans.py.
"""
