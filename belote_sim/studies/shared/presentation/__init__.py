"""Deals, teams and rules as results, pages and plots show them."""
