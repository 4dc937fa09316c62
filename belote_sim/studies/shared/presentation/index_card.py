"""A way of bidding that fits on an index card: a value for each thing held, and thresholds."""

from collections.abc import Mapping

from belote_sim.game.face_up import TURNS
from belote_sim.language import say
from belote_sim.render.page import Listing
from belote_sim.studies.shared.advice.takes import position_of, round_of

THRESHOLDS = tuple(f"round{round_of(turn)}_{position_of(turn)}" for turn in range(TURNS))


def values_lines(values: Mapping[str, int]) -> list[str]:
    return [
        say("Trumps: J {jack}, 9 {nine}, A {ace}, 10 {ten}, any other {trump}", **values),
        say("Side suits: A {side_ace}, 10 {side_ten}.  Belote: {belote}", **values),
    ]


def index_card(params: Mapping[str, int], face_up: Mapping[str, int] | None = None) -> Listing:
    """`face_up` has what a face-up jack or nine of trumps adds."""
    needed, lines = [f"{params[name]:>4}" for name in THRESHOLDS], values_lines(params)
    if face_up:
        lines.append(say("Face up in round 1, add: J {jack}, 9 {nine}", **face_up))
    lines += [
        say("Take at position  1   2   3   4"),
        "     " + say("round {round}", round=1).ljust(10) + "".join(needed[:4]),
        "     " + say("round {round}", round=2).ljust(10) + "".join(needed[4:]),
    ]
    reading = say("Count your five cards with the face-up card. Position 1 is the forehand.")
    return Listing(say("The index card"), reading, lines)
