"""A run: cut into chunks, played on all cores, merged in order, and stored."""
