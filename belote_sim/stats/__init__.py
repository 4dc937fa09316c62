"""Estimates, ratings and the odds of a race. Nothing here knows Belote, or reads or writes."""
