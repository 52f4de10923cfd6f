"""This layer lies between the rules and the kernels. Start at engine.py. It is private: use the names in `kingsley`."""
