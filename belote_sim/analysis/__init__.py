"""Studies: what to play for each question, and the statistics that answer it."""
