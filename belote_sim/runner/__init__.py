"""Cuts a run into chunks, plays them on all cores, and merges them in order."""
