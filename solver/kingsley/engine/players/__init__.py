"""The players who cannot see the stock, and the shuffle that deals for them."""
