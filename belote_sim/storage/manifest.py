"""`run.json`: what a run was, exactly enough to repeat it and to tell it from any other."""

from dataclasses import dataclass, field
from pathlib import Path

from belote_sim.analysis.study import Study
from belote_sim.storage.identity import Manifest, described, digest
from belote_sim.strategy.definition import files_of
from belote_sim.version import ENGINE_VERSION, __version__

FORMAT = 1


@dataclass
class Part:
    """A study, with a seed of its own if it has one."""

    study: Study
    seed: int | None = None
    labels: dict[str, str] = field(default_factory=dict)  # title and description


def part_manifest(part: Part, seed: int) -> Manifest:
    study = part.study
    strategies = {(s.definition, *files_of(s)): s for team in study.teams for s in team.strategies}
    return {
        "format": FORMAT,
        "version": __version__,
        "engine": ENGINE_VERSION,
        **part.labels,
        "command": study.command,
        "arguments": study.arguments,
        "size": study.size_argument,
        "seed": seed if part.seed is None else part.seed,
        "rules_name": str(study.rules),
        "rules": study.rules.options,
        "inputs": digest(study.inputs),
        "keep_deals": study.keeps_deals,
        "load": [plugin.spelled for plugin in study.catalogue.plugins],
        "strategies": [described(strategy, study.catalogue) for strategy in strategies.values()],
    }


def plugin_sources(parts: list[Part]) -> dict[str, bytes]:
    """The plug-ins' files, by their paths in a saved run: a numbered folder for each."""
    plugins = {plugin.spelled: plugin for part in parts for plugin in part.study.catalogue.plugins}
    return {
        Path("plugins", str(number), path.relative_to(plugin.folder)).as_posix(): source
        for number, plugin in enumerate(plugins.values(), 1)
        for path, source in plugin.sources.items()
    }
