"""Plays the openings at this table, and at each level of play."""

from belote_sim.errors import InputError
from belote_sim.fields import Named
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, NotPlayed, Session
from belote_sim.studies.hands import Hands
from belote_sim.studies.hands.contree import tables
from belote_sim.studies.hands.contree.job import OpeningsJob
from belote_sim.studies.hands.no_suit.playing import play_no_suit_openings
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.shared.advice.company import Company
from belote_sim.studies.shared.advice.levels import TableLevel
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of


def refuse_face_up_options(request: Hands) -> None:
    instead = {
        "repeat_with": "Run it once with each, or as two parts of an experiment.",
        "score": "advise takes a score.",
        "keep_deals": "simulate and decisions keep deals.",
        "handout": "With --out, the report has the charts to print.",
        "scale": "Its charts count no hand.",
    }
    for name, advice in instead.items():
        if (given := getattr(request, name)) and given != request.options[name].default:
            raise InputError(f"In Contrée, hands takes no --{name.replace('_', '-')}. {advice}")


def play_openings(
    session: Session, duel: Duel, deals: int, levels: list[TableLevel]
) -> HandsResult:
    own = session.play(DEALS, OpeningsJob(duel), deals)
    at_levels = _at_levels(session, duel, deals, levels)
    swing = stakes_of(duel.rules).swing
    openings = tables.openings(own, at_levels, swing)
    return HandsResult(
        deals=session.done(DEALS),
        team=info_of(duel.a),
        against=info_of(duel.b),
        raise_rule=tables.raise_rule(own, swing),
        holds=None if at_levels is None else all(row["holds"] for row in openings),
        openings=openings,
        raises=tables.raises(own, swing),
        **play_no_suit_openings(session, duel, openings, deals),
        index_card=None,
        count_values=Named(),
        break_even=[],
        repeats=[],
    )


def _at_levels(
    session: Session, own: Duel, deals: int, levels: list[TableLevel]
) -> dict[str, Tally] | None:
    """North's tally among each other level, unless there are none or the run was stopped."""
    tallies = {}
    for level in levels:
        if not level.team == own.a == own.b:
            job = OpeningsJob(Company(own.a, level.team, level.team).duel(own.rules), seats=(0,))
            try:
                tallies[level.name] = session.play(level.stage(), job, deals)
            except NotPlayed:
                return None
    return tallies or None
