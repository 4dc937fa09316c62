"""The rules alone, and the one state that is stepped."""
