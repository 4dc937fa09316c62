"""The exact open-cards solver, and the sampling of hidden cards."""
