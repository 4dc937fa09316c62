"""From plain Python to cached machine code. Nothing here knows about Belote."""
