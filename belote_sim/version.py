"""The product's version."""

__version__ = "0.3.0"
"""The release of belote-sim, as text."""

# Rises when the same arguments and seed would give other deals or scores, never for speed.
ENGINE_VERSION = 2
