"""The public functions and their results, saved runs, and experiments."""
