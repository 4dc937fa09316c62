"""Experiments: studies written as TOML files that mirror the command line."""
