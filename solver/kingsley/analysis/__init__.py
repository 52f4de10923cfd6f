"""This package has batches of deals, their store and their intervals. It is private: use the names in `kingsley`."""
