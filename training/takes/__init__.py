"""Teaches the face-up `expert` no trump and all trump: `python -m training.takes FOLDER`."""
