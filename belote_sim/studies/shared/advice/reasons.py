"""The sentences that `suggest`, `odds` and `review` share. Each is one template."""

from collections.abc import Mapping

from belote_sim.game.rules import RuleValue
from belote_sim.language import in_figures, marked, say, say_counted
from belote_sim.notation.rules import parse_rules
from belote_sim.stats.estimate import Estimate, amount
from belote_sim.studies.shared.advice.results import Cause, OddMove
from belote_sim.studies.shared.presentation.teams import TeamInfo
from belote_sim.studies.shared.presentation.wording import (
    NO_SUIT,
    call,
    cards,
    direction,
    is_a_take,
    suit,
)

_SEATS = {"N": marked("North"), "E": marked("East"), "S": marked("South"), "W": marked("West")}
HOLDS = marked("That holds at every level of play that we tried.")
WHY_NOT = marked("Why not {card}: {reason}.")

_REASONS = {
    "makes_capot": marked(
        "makes the capot on {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "misses_capot": marked(
        "makes the capot on only {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "saves_capot": marked(
        "saves the capot: they make it on {times} deals in {out_of}, against "
        "{otherwise} after {other}"
    ),
    "risks_capot": marked(
        "risks the capot: they make it on {times} deals in {out_of}, against "
        "{otherwise} after {other}"
    ),
    "is_ruffed": marked("{seat} ruffs it on {times} deals in {out_of}"),
    "avoids_ruff": marked("avoids a ruff: {seat} ruffs {other} on {otherwise} deals in {out_of}"),
    "partner_ruffs": marked("partner ruffs it on {times} deals in {out_of}"),
    "keeps_for_last_trick": marked(
        "keeps {other} for the last trick, which you take on {times} deals in "
        "{out_of}, against {otherwise}"
    ),
    "wins_last_trick": marked(
        "takes the last trick on {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "loses_last_trick": marked(
        "gives up the last trick: you take it on {times} deals in {out_of}, "
        "against {otherwise} after {other}"
    ),
    "saves_card": marked(
        "saves {card}: they take it on {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "loses_card": marked(
        "gives them {card} on {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "wins_card": marked(
        "brings in {card}: they take it on {times} deals in {out_of}, against "
        "{otherwise} after {other}"
    ),
    "leaves_card": marked(
        "lets them take {card} on {times} deals in {out_of}, against {otherwise} after {other}"
    ),
    "prevents_ruffs": marked(
        "stops their ruffs: they ruff a later lead of your side on {times} deals in "
        "{out_of}, against {otherwise} after {other}"
    ),
    "allows_ruffs": marked(
        "lets them ruff a later lead of your side on {times} deals in {out_of}, "
        "against {otherwise} after {other}"
    ),
    "wins_trick": marked(
        "wins this trick for your side on {times} deals in {out_of}, against "
        "{otherwise} after {other}"
    ),
    "loses_trick": marked(
        "wins this trick for your side on only {times} deals in {out_of}, against "
        "{otherwise} after {other}"
    ),
}
_WITHOUT_ONLY = {"misses_capot": "makes_capot", "loses_trick": "wins_trick"}  # for a count of 0
_NEVER = {
    "card": marked("{seat} played {card}, which the team named for that seat would never choose."),
    "pass": marked("{seat} passed, which the team named for that seat would never do."),
    "call": marked("{seat} called {call}, which the team named for that seat would never do."),
    "take": marked("{seat} took {suit}, which the team named for that seat would never do."),
}
_MOST_NAMED = 3
_DOES_NOT_FIT = marked(
    "The others' bids and cards do not fit the teams that are named, so they were read as those "
    "of players who only resemble them."
)
_SETTING = marked("{title}. Trumps: {trumps}. The seats were read {direction}.")
_SETTING_WITHOUT_A_SUIT = marked("{title}, at {trumps}. The seats were read {direction}.")
_POINTS, _MATCH_POINTS = marked("{loss} points"), marked("{loss} points of match chance")
_AT_SCORE = marked("The score is {score}, in a match to {target}.")


def seat_name(letter: str) -> str:
    return say(_SEATS[letter])


def setting(title: str, trumps: str, rule_options: Mapping[str, RuleValue]) -> str:
    """What was asked, as it was understood."""
    return say(
        _SETTING_WITHOUT_A_SUIT if trumps in NO_SUIT else _SETTING,
        title=title,
        trumps=suit(trumps),
        direction=direction(rule_options.get("direction")),
    )


def worlds(count: int) -> str:
    return say_counted("{count} world", "{count} worlds", count)


def level_label(name: str, team: str) -> str:
    return f"{say(name).capitalize()} ({team})"


def best_at_a_level(best: str, is_close: bool) -> str:
    return say("{best} (close)", best=best) if is_close else best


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
    if not (times := round(out_of * cause.rate)):
        template = _REASONS[_WITHOUT_ONLY.get(cause.kind, cause.kind)]
    return say(
        template,
        times=times,
        otherwise=round(out_of * cause.other_rate),
        out_of=out_of,
        other=cards(cause.other),
        card=cause.card and cards(cause.card),
        seat=cause.seat and seat_name(cause.seat),
    )


def _never(move: OddMove) -> str:
    seat = seat_name(move.seat)
    if move.card:
        return say(_NEVER["card"], seat=seat, card=cards(move.card))
    if move.bid == "pass":
        return say(_NEVER["pass"], seat=seat)
    if not is_a_take(str(move.bid)):
        return say(_NEVER["call"], seat=seat, call=call(str(move.bid)))
    return say(_NEVER["take"], seat=seat, suit=suit(str(move.bid)))


def notes_on_the_fit(fits_teams: bool, never_chosen: list[OddMove]) -> list[str]:
    if fits_teams:
        return []
    never = list(dict.fromkeys(map(_never, never_chosen)))
    return [" ".join([*never[:_MOST_NAMED], say(_DOES_NOT_FIT)])]


def notes_on_the_score(score: str | None, rules: str) -> list[str]:
    if score is None:
        return []
    return [say(_AT_SCORE, score=score, target=in_figures(f"{parse_rules(rules).packed.target:,}"))]


def lead_of(lead: Estimate, score: str | None) -> str:
    """How much better one bid or card is than another, with its unit."""
    if score is None:
        return say(_POINTS, loss=amount(lead))
    return say(_MATCH_POINTS, loss=amount(lead, scale=100))


def the_others(partner: TeamInfo | None, opponents: TeamInfo | None) -> list[tuple[str, TeamInfo]]:
    """As a page lists them, if they had any part in its figures."""
    return (
        [(say("Partner"), partner), (say("Opponents"), opponents)] if partner and opponents else []
    )
