"""Plays no trump and all trump on fresh deals, once the advice on the suits is known."""

from typing import TypedDict

from belote_sim.engine.deals import Numbers
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, NotPlayed, Session, Stage
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.contree.job import OPENINGS, RAISES
from belote_sim.studies.hands.job import HandsJob
from belote_sim.studies.hands.no_suit import tables
from belote_sim.studies.hands.no_suit.openings import NoSuitOpeningsJob, chart_of
from belote_sim.studies.hands.no_suit.takes import NoSuitTakesJob
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.duels.stakes import stakes_of


class NoSuitTables(TypedDict, total=False):
    no_suit: list[Row]
    no_suit_raises: list[Row]


def _played(session: Session, job: NoSuitTakesJob | NoSuitOpeningsJob, deals: int) -> Tally | None:
    """None if the rules have only suits, or the run was stopped."""
    if not job.duel.rules.has_all_contracts:
        return None
    stage = Stage(f"no suit {session.done(DEALS)}", "deals at no trump and all trump")
    try:
        return session.play(stage, job, deals)
    except NotPlayed:
        return None


def play_no_suit_takes(
    session: Session, of_suits: HandsJob, weights: Numbers, deals: int
) -> NoSuitTables:
    job = NoSuitTakesJob(of_suits.duel, of_suits.values, of_suits.score, False, weights=weights)
    if not (tally := _played(session, job, deals)):
        return {}
    return {"no_suit": tables.by_position(tally["sums"], DEAL_POINTS)}


def play_no_suit_openings(
    session: Session, duel: Duel, openings: list[Row], deals: int
) -> NoSuitTables:
    if not (tally := _played(session, NoSuitOpeningsJob(duel, chart_of(openings)), deals)):
        return {}
    swing = stakes_of(duel.rules).swing
    return {
        "no_suit": tables.by_position(tally["openings"], swing, OPENINGS),
        "no_suit_raises": list(tables.best_calls(tally["raises"], swing, "raise_by", RAISES)),
    }
