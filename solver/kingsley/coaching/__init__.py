"""This layer helps with a game in progress: hints, reviews and grades. It is private: use the names in `kingsley`."""
