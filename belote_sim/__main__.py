"""`python -m belote_sim`."""

from belote_sim.cli.main import main

if __name__ == "__main__":
    main()
