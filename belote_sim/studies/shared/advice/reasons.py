"""The sentences that `suggest`, `odds` and `review` share. Each is one template."""

from belote_sim.notation.rules import parse_rules
from belote_sim.stats.estimate import Estimate, amount
from belote_sim.studies.shared.advice.results import Cause, OddMove
from belote_sim.studies.shared.presentation.teams import TeamInfo
from belote_sim.studies.shared.presentation.wording import cards, suit

SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
SETTING = "{title}. Trumps: {trumps}. The seats were read {direction}."

_REASONS = {
    "makes_capot": "makes the capot on {times} deals in {out_of}, against {otherwise} after "
    "{other}",
    "misses_capot": "makes the capot on only {times} deals in {out_of}, against {otherwise} after "
    "{other}",
    "saves_capot": "saves the capot: they make it on {times} deals in {out_of}, against "
    "{otherwise} after {other}",
    "risks_capot": "risks the capot: they make it on {times} deals in {out_of}, against "
    "{otherwise} after {other}",
    "is_ruffed": "{seat} ruffs it on {times} deals in {out_of}",
    "avoids_ruff": "avoids a ruff: {seat} ruffs {other} on {otherwise} deals in {out_of}",
    "partner_ruffs": "partner ruffs it on {times} deals in {out_of}",
    "keeps_for_last_trick": "keeps {other} for the last trick, which you take on {times} deals in "
    "{out_of}, against {otherwise}",
    "wins_last_trick": "takes the last trick on {times} deals in {out_of}, against {otherwise} "
    "after {other}",
    "loses_last_trick": "gives up the last trick: you take it on {times} deals in {out_of}, "
    "against {otherwise} after {other}",
    "saves_card": "saves {card}: they take it on {times} deals in {out_of}, against {otherwise} "
    "after {other}",
    "loses_card": "gives them {card} on {times} deals in {out_of}, against {otherwise} after "
    "{other}",
    "wins_card": "brings in {card}: they take it on {times} deals in {out_of}, against "
    "{otherwise} after {other}",
    "leaves_card": "lets them take {card} on {times} deals in {out_of}, against {otherwise} after "
    "{other}",
    "prevents_ruffs": "stops their ruffs: they ruff a later lead of your side on {times} deals in "
    "{out_of}, against {otherwise} after {other}",
    "allows_ruffs": "lets them ruff a later lead of your side on {times} deals in {out_of}, "
    "against {otherwise} after {other}",
    "wins_trick": "wins this trick for your side on {times} deals in {out_of}, against "
    "{otherwise} after {other}",
    "loses_trick": "wins this trick for your side on only {times} deals in {out_of}, against "
    "{otherwise} after {other}",
}
_NEVER = {
    "card": "{seat} played {card}, which the team named for that seat would never choose.",
    "pass": "{seat} passed, which the team named for that seat would never do.",
    "take": "{seat} took {suit}, which the team named for that seat would never do.",
}
_MOST_NAMED = 3
_DOES_NOT_FIT = (
    "The others' bids and cards do not fit the teams that are named, so they were read as those "
    "of players who only resemble them."
)
_POINTS, _MATCH_POINTS = "{loss} points", "{loss} points of match chance"
_AT_SCORE = "The score is {score}, in a match to {target}."


def _out_of(*rates: float) -> int:
    """Ten deals, unless tenths would distort the difference, or say "never" or "always" wrongly.
    No count is 1, so that a sentence needs no singular."""

    def serves(deals: int) -> bool:
        counts, gap = {rate: round(deals * rate) for rate in rates}, rates[0] - rates[-1]
        told_gap = (counts[rates[0]] - counts[rates[-1]]) / deals
        overstates = (n in (0, deals) and abs(n / deals - r) > 0.005 for r, n in counts.items())
        return (
            abs(told_gap - gap) <= abs(gap) / 3 and 1 not in counts.values() and not any(overstates)
        )

    return next(filter(serves, (10, 100)), 1000)


def reason_of(cause: Cause | None) -> str | None:
    if cause is None:
        return None
    template = _REASONS[cause.kind]
    rates = {"{times}": cause.rate, "{otherwise}": cause.other_rate}
    out_of = _out_of(*(rate for field, rate in rates.items() if field in template))
    return template.format(
        times=round(out_of * cause.rate),
        otherwise=round(out_of * cause.other_rate),
        out_of=out_of,
        other=cards(cause.other),
        card=cause.card and cards(cause.card),
        seat=cause.seat and SEATS[cause.seat],
    )


def _never(move: OddMove) -> str:
    seat = SEATS[move.seat]
    if move.card:
        return _NEVER["card"].format(seat=seat, card=cards(move.card))
    if move.bid == "pass":
        return _NEVER["pass"].format(seat=seat)
    return _NEVER["take"].format(seat=seat, suit=suit(str(move.bid)))


def notes_on_the_fit(fits_teams: bool, never_chosen: list[OddMove]) -> list[str]:
    if fits_teams:
        return []
    return [
        " ".join([*list(dict.fromkeys(map(_never, never_chosen)))[:_MOST_NAMED], _DOES_NOT_FIT])
    ]


def notes_on_the_score(score: str | None, rules: str) -> list[str]:
    if score is None:
        return []
    return [_AT_SCORE.format(score=score, target=f"{parse_rules(rules).packed.target:,}")]


def lead_of(lead: Estimate, score: str | None) -> str:
    """How much better one bid or card is than another, with its unit."""
    if score is None:
        return _POINTS.format(loss=amount(lead))
    return _MATCH_POINTS.format(loss=amount(lead, scale=100))


def the_others(partner: TeamInfo | None, opponents: TeamInfo | None) -> list[tuple[str, TeamInfo]]:
    """As a page lists them, if they had any part in its figures."""
    return [("Partner", partner), ("Opponents", opponents)] if partner and opponents else []
