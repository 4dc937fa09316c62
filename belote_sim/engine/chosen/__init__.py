"""Chosen deals: cards that are placed, and conditions that a deal must meet."""
