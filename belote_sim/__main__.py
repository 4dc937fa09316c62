"""`python -m belote_sim`."""

from belote_sim.commands.cli import main

if __name__ == "__main__":
    main()
