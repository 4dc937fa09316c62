"""`hands` in Contrée: the level to open, and what partner adds."""
