"""Teams, arguments and small runs that the tests of several studies use."""

from itertools import groupby

import belote_sim
from belote_sim import PASS, bidder
from reference.dealing import records
from tests.support import shipped

REFERENCE, CLUB = "expert+learned", "points+heuristic"
FRENCH = "classic:direction=counterclockwise"
ACES = "heuristic", "heuristic:aces_first=false"
ACES_FIRST = '["heuristic", "heuristic:aces_first=false"]'
ACES_LAST = '["heuristic:aces_first=false", "heuristic"]'
HABIT = 'command = "compare"\nhabit = true\nnames = ["cashing aces", "waiting"]\ndeals = "20k"\n'
SMALL = {"deals": 3000, "seed": 1, "workers": 1}


def passing_at(turn):
    """The default bidder, but for one turn: there it passes, or with `take`, takes."""
    points = shipped("bidder", "points")

    @bidder
    def told(view, take: bool = False):
        if view.passes == turn:
            return view.face_up.suit if take else PASS
        return points(view)

    return told


def played_matches(*teams, **options):
    played = records(*teams, command=belote_sim.match, **options)
    return [list(deals) for _, deals in groupby(played, lambda record: record["match"])]


def margin(a, b, **options):
    return belote_sim.compare(a, b, seed=9, top=0, **options).margin
