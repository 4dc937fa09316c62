"""The game as strategies and users see it: cards, views, batches, worlds and `Game`."""
