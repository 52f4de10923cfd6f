"""Between real piles and the kernels: encoding, compiling, routing and shortening."""
