"""Trains Contrée's `expert`: `python -m training.contree FOLDER`."""
