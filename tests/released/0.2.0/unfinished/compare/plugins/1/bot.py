from pathlib import Path

from belote_sim import player

HIGH_FROM = int(Path(__file__).with_name("from.txt").read_text())


@player
def late_riser(view):
    """Play low, and high from some trick on."""
    return view.legal.highest() if view.trick_number >= HIGH_FROM else view.legal.lowest()
