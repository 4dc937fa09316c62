"""For the studies that advise one seat."""
