"""This package has text, tables, plots and the replay page. It is private: use the names in `kingsley`."""
