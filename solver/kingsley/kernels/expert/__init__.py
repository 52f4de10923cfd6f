"""The expert sees the face-up cards and remembers the waste. So it knows which ranks are in the stock, but not where.

Its board holds no stock order, so it cannot peek. Read plans.py first, then turns.py, features.py and network.py.
"""
