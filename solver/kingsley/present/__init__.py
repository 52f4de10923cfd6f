"""Text, tables, plots and the replay page. Private: use the names in `kingsley`."""
