"""`run.json`: what a run was, exactly enough to repeat it and to tell it from any other."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from belote_sim.fields import JsonObject
from belote_sim.notation.rules import Rules
from belote_sim.storage.identity import Manifest, described, digest
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.strategy.definition import files_of
from belote_sim.strategy.teams import Team
from belote_sim.version import ENGINE_VERSION, __version__

FORMAT = 1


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


def part_manifest(study: Described, seed: int, labels: dict[str, str]) -> Manifest:
    strategies = {(s.definition, *files_of(s)): s for team in study.teams for s in team.strategies}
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
        "rules": study.rules.options,
        "inputs": digest(study.inputs),
        "keep_deals": study.keeps_deals,
        "load": [plugin.spelled for plugin in study.catalogue.plugins],
        "strategies": [described(strategy, study.catalogue) for strategy in strategies.values()],
    }


def whole_manifest(parts: list[Manifest], seed: int, heading: Mapping[str, object]) -> Manifest:
    """That of a run of one part is the part's own."""
    if len(parts) == 1:
        return {**parts[0], **heading}
    basics = {"format": FORMAT, "version": __version__, "command": "run", "seed": seed}
    return {**basics, **heading, "parts": parts}


def plugin_sources(studies: Sequence[Described]) -> dict[str, bytes]:
    """The plug-ins' files, by their paths in a saved run: a numbered folder for each."""
    plugins = {plugin.spelled: plugin for study in studies for plugin in study.catalogue.plugins}
    return {
        Path("plugins", str(number), path.relative_to(plugin.folder)).as_posix(): source
        for number, plugin in enumerate(plugins.values(), 1)
        for path, source in plugin.sources.items()
    }
