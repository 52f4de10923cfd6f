"""These plain programs check and explain a loss. Like the SAT model, they share only the rules with the search."""
