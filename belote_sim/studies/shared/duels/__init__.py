"""For the studies that set teams against each other."""
