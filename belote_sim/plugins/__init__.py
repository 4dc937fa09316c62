"""Strategies as plug-ins: decorators, loading and names, their Python, and external bots."""
