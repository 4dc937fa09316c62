"""What every command is made of: a request, a study that is run, and a result."""
