"""Reads what earlier releases stored as if this one had. No other module knows of a release.

Only data is upgraded. No old tally or hash is ever continued: such a run is played again.
"""

import re
from collections import defaultdict
from dataclasses import replace

from belote_sim.fields import JsonObject
from belote_sim.notation.spelling import split_settings
from belote_sim.runs.storage.identity import Manifest, parts_of
from belote_sim.runs.storage.run import Run
from belote_sim.stats.estimate import Estimate, estimate, gap

# Release 0.1.0 valued cards with open cards, and advised with `points+heuristic` in a missing role.
_TEAMS = {
    "advise": ("partner", "opponents"),
    "hands": ("teams", "against", "repeat_with"),
}
_VALUING_CARDS = ("suggest", "review")
_PLUS = re.compile(r"\+(?![0-9.])")

_TOLD_BY_A_REPLAY = ("strategies", "inputs", "engine")

# A checkpoint of format 1 named a stage by its title, after its part's number.
_KEYS_OF_TITLES = (
    (r"(?:deals|matches|worlds) ", "main"),
    (r"deals of step (.*)", r"step \1"),
    (r"deals with (.*) ", r"repeat \1"),
    (r"worlds of deal (.*)", r"review \1"),
)


def upgraded_manifest(stored: Manifest) -> Manifest:
    """With arguments that mean today what they meant when it was saved."""
    if stored["version"] != "0.1.0":
        return stored
    if "parts" in stored:
        return stored | {"parts": list(map(upgraded_manifest, stored["parts"]))}
    arguments = dict(stored["arguments"])
    if stored["command"] in _VALUING_CARDS:
        arguments["method"] = "open"
    for name in _TEAMS.get(stored["command"], ()):
        if isinstance(given := arguments.get(name), list):
            arguments[name] = [_with_both_roles(team, stored) for team in given]
        elif given:
            arguments[name] = _with_both_roles(given, stored)
    return stored | {"arguments": arguments}


def _with_both_roles(team: str, part: Manifest) -> str:
    if _PLUS.search(team) or not (name := split_settings(team)[0]):
        return team
    roles = {entry["role"] for entry in part["strategies"] if entry["name"] == name}
    if roles == {"bidder"}:
        return f"{team}+heuristic"
    return f"points+{team}" if roles == {"player"} else team


def comparable(stored: Manifest, wanted: Manifest) -> Manifest:
    """The stored manifest, to compare with the wanted one.

    The hashes of format 1 cannot be made again, and its engine played most runs as this one does.
    So the wanted run's stand in for them, and it is the replay that tells.
    """
    if stored["format"] > 1:
        return stored
    parts = parts_of(upgraded_manifest(stored))
    pairs = zip(parts, parts_of(wanted), strict=False)
    known = [old | {key: new[key] for key in _TOLD_BY_A_REPLAY} for old, new in pairs]
    return stored | {"parts": known + parts[len(known) :]}


def lists_its_files_last(stored: Manifest) -> bool:
    """If so, an unfinished run may have written files that its manifest does not list."""
    return bool(stored["version"] == "0.1.0")


def stage_key(name: str, checkpoint_format: int) -> str:
    if checkpoint_format == 1:
        part, _, title = name.partition(" ")
        for pattern, key in _KEYS_OF_TITLES:
            if found := re.fullmatch(pattern, title, re.DOTALL):
                return f"{part} {found.expand(key)}"
    return name


def upgraded_run(run: Run) -> Run:
    """Its summary stays as it was saved. What that lacks, and yet implies, is put beside it."""
    implied = [_implied(summary) for summary in parts_of(run.summary)]
    return replace(
        run,
        manifest=upgraded_manifest(run.manifest),
        implied={"parts": implied} if "parts" in run.summary else implied[0],
    )


def _implied(summary: JsonObject) -> JsonObject:
    match summary:
        case {"command": "sweep"} if "best_by" not in summary:
            rules = [key for key in summary["vary"] if key.lower().startswith("rules.")]
            return {"vary_conditions": rules, "best_by": _bests(summary, rules)}
        case {"command": "match", "by_rules": [usual, first, *rest]} if "changes" not in first:
            others = (each | _changes(usual, each) for each in (first, *rest))
            return {"by_rules": [usual, *others]}
        case {"command": "hands", "repeats": [first, *_]} if "moves" not in first:
            return {"repeats": [each | _moves(summary, each) for each in summary["repeats"]]}
        case {"command": "review", "reviews": [first, *_]} if "tricks" not in first:
            return {"reviews": [deal | _play_of(deal["cards"]) for deal in summary["reviews"]]}
    return {}


def _gap(after: JsonObject, before: JsonObject) -> JsonObject:
    """A repeat was not paired with the run, so this interval is wider than it need be."""
    return dict(gap(Estimate.from_json(after), Estimate.from_json(before)))


def _changes(usual: JsonObject, other: JsonObject) -> JsonObject:
    figures = other.keys() - {"rules", "rule_options"}
    return {"changes": {name: _gap(other[name], usual[name]) for name in figures}}


def _moves(hands: JsonObject, repeat: JsonObject) -> JsonObject:
    count = "thresholds" if "thresholds" in repeat else "break_even"
    turns = zip(repeat[count], hands[count], strict=True)
    return {"moves": [new | {"count": _gap(new["count"], old["count"])} for new, old in turns]}


def _bests(sweep: JsonObject, conditions: list[str]) -> list[JsonObject]:
    """Only the best point of all was measured again."""
    groups, bests = defaultdict(list), []
    for point in sweep["points"]:
        groups[tuple(point["params"][key] for key in conditions)].append(point)
    for given, points in groups.items():
        params = max(points, key=lambda point: point["margin"]["value"] or 0)["params"]
        is_measured = params == sweep["best"]["params"]
        best = {
            "given": dict(zip(conditions, given, strict=True)),
            "params": {key: value for key, value in params.items() if key not in conditions},
            "margin": sweep["best"]["margin"] if is_measured else dict(estimate(None)),
            "at_edge": sweep["at_edge"] if is_measured else [],
        }
        bests.append(best)
    return bests


def _play_of(judged: list[JsonObject]) -> JsonObject:
    """Every card was judged, and no bid. A trick's winner leads the next."""
    leads = range(0, len(judged), 4)
    winners = [*(judged[lead]["seat"] for lead in leads[1:]), None]
    tricks = [
        {
            "leader": judged[lead]["seat"],
            "cards": [each["card"] for each in judged[lead : lead + 4]],
            "winner": winner,
            "points": None,
        }
        for lead, winner in zip(leads, winners, strict=True)
    ]
    return {"tricks": tricks, "bids": []}
