"""`run.json`: what a run was, exactly enough to repeat it and to tell it from any other."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from belote_sim.fields import JsonObject
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import Strategy, files_of
from belote_sim.plugins.teams import Team
from belote_sim.runs.storage.identity import Manifest, described, digest
from belote_sim.version import ENGINE_VERSION, __version__

FORMAT = 2


class Described(Protocol):
    """What a manifest says of a study."""

    command: str
    size_argument: str
    arguments: JsonObject
    rules: Rules
    teams: list[Team]
    catalogue: Catalogue
    inputs: str
    keeps_deals: bool


def strategies_of(studies: Sequence[Described]) -> list[Strategy]:
    return [each for study in studies for team in study.teams for each in team.strategies]


def _entries(study: Described) -> list[Manifest]:
    """An entry for each strategy, and another wherever its parameters name other files."""
    distinct = {(s.definition, *files_of(s)): s for s in strategies_of([study])}
    return [described(strategy, study.catalogue) for strategy in distinct.values()]


def part_manifest(study: Described, seed: int, labels: JsonObject) -> Manifest:
    bots = [bot.command.spelled for bot in study.catalogue.bots]
    return {
        "format": FORMAT,
        "version": __version__,
        "engine": ENGINE_VERSION,
        **labels,
        "command": study.command,
        "arguments": study.arguments,
        "size": study.size_argument,
        "seed": seed,
        "rules_name": str(study.rules),
        "rules": study.rules.in_force,
        "inputs": digest(study.inputs),
        "keep_deals": study.keeps_deals,
        "load": [plugin.spelled for plugin in study.catalogue.plugins],
        **({"bot": bots} if bots else {}),
        "strategies": _entries(study),
    }


def whole_manifest(parts: list[Manifest], seed: int, heading: Mapping[str, object]) -> Manifest:
    """The manifest of a whole run. A run of one part has that part's own."""
    if len(parts) == 1:
        return {**parts[0], **heading}
    basics = {"format": FORMAT, "version": __version__, "command": "run", "seed": seed}
    return {**basics, **heading, "parts": parts}
