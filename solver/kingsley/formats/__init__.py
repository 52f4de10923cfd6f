"""This package has positions and solutions as text and JSON. It is private: use the names in `kingsley`."""
