"""What release 0.1.0 meant by an argument that was left out, where that has been corrected since.

It valued cards with open cards, and gave advice on bids with `points+heuristic` in a missing role.
Later runs spell these arguments out, so their manifests pass through unchanged.
"""

import re

from belote_sim.notation.spelling import split_settings
from belote_sim.runs.storage.identity import Manifest, parts_of

CORRECTED = {
    "advise": ("partner", "opponents"),
    "hands": ("teams", "against", "repeat_with"),
    "suggest": ("method",),
    "review": ("method",),
}
_PLUS = re.compile(r"\+(?![0-9.])")


def _with_both_roles(team: str, part: Manifest) -> str:
    if _PLUS.search(team) or not (name := split_settings(team)[0]):
        return team
    roles = {entry["role"] for entry in part["strategies"] if entry["name"] == name}
    if roles == {"bidder"}:
        return f"{team}+heuristic"
    return f"points+{team}" if roles == {"player"} else team


def spelled_out(part: Manifest) -> Manifest:
    """One part of a run, with arguments that mean today what they meant when it was saved."""
    arguments = dict(part["arguments"])
    for name in CORRECTED.get(part["command"], ()):
        given = arguments.get(name)
        if name == "method":
            arguments[name] = given or "open"
        elif isinstance(given, list):
            arguments[name] = [_with_both_roles(team, part) for team in given]
        elif given:
            arguments[name] = _with_both_roles(given, part)
    return part | {"arguments": arguments}


def all_spelled_out(stored: Manifest) -> Manifest:
    return stored | {"parts": list(map(spelled_out, parts_of(stored)))}
