"""What every command is made of, and the command line and experiments that are made from that."""
