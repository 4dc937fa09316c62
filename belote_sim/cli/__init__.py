"""The command line, made from the requests."""
