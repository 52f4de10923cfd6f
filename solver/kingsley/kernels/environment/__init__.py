"""These kernels run the games of the Gymnasium environment, on the referee's tables."""
