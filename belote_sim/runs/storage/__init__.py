"""Saved runs: their folders, their identity, and files that appear whole."""
