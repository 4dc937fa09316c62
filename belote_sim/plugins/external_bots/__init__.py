"""Bots that are other programs: their commands, their processes, and the protocol."""
