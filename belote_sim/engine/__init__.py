"""The lock-step engine: blocks of deals, matches, and the tallies of what happened."""
