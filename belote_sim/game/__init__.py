"""The game: cards, rules, shuffling, legal moves, scoring, notation and deal records."""
