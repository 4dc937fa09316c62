"""Turns an experiment into checked studies, before any of them is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from belote_sim.commands.discovery import has_module
from belote_sim.commands.experiments.keys import (
    RequestKind,
    argument_values,
    keys_of,
    option_values,
    refuse_command_line_option,
    studies,
)
from belote_sim.commands.experiments.paths import with_paths_from, with_rules_from
from belote_sim.commands.options import ChoosesDeals
from belote_sim.commands.result import Result
from belote_sim.commands.running import Part, checked_study
from belote_sim.commands.study import Study
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.fields import JsonObject
from belote_sim.notation.files import FORMAT, name_of, read_toml, tidy, within
from belote_sim.notation.spelling import parse_seed
from belote_sim.plugins.catalogue import Catalogue, Loads
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.loading import split_label

MAX_PARTS = 100
_QUICK_DIVISOR = 100
_QUICK_LEAST, _QUICK_MOST = 12, 5000
_WANTED = {
    "teams": 'a list of teams, such as ["points+heuristic", "random"]',
    "names": 'a list with a name for each team, such as ["leading the trump", "not leading it"]',
    "load": 'a list of paths, such as ["mine.py"]',
    "part": "a list of tables, each under [[part]]",
}


class _Step(BaseModel):
    """The keys that any part may have. The others are the options of its command."""

    model_config = ConfigDict(extra="allow", strict=True)

    title: str = ""
    description: str = ""
    command: str | None = None
    teams: list[str] | str | None = None
    names: list[str] | None = None
    seed: int | str | None = None
    overview: bool | None = None
    figures: bool | None = None

    @property
    def labels(self) -> dict[str, str]:
        labels = {"title": self.title, "description": self.description}
        return {name: text for name, text in labels.items() if text}

    @property
    def settings(self) -> dict[str, object]:
        return self.model_extra or {}

    @property
    def parsed_seed(self) -> int | None:
        return None if self.seed is None else parse_seed(self.seed)


class _Top(_Step):
    """With `[[part]]` tables, the top of the file has defaults for the parts that take them."""

    format: int | str = FORMAT
    load: list[str] | str = []
    part: list[dict[str, object]] = []


Model = TypeVar("Model", bound=_Step)
T = TypeVar("T")


@dataclass
class Plan:
    parts: list[Part[Result]]
    seed: int | None  # for the parts that have none
    labels: dict[str, str]


def plan_of(path: str | Path, load: Loads, quick: bool, bots: Sequence[Bot]) -> Plan:
    content = read_toml(path)
    with within(name_of(path)):
        top = _checked(_Top, content)
        own = [_beside(path, given) for given in _listed(top.load)]
        more = [load] if isinstance(load, str | Path) else load
        catalogue = Catalogue([*own, *more], bots)
        planner = _Planner(top, catalogue, Path(path).expanduser().parent, quick)
        return Plan(planner.parts(), top.parsed_seed, top.labels)


def _own_or_default(own: T | None, default: T | None) -> T | None:
    """A part's value for a key, or else the one at the top of the file."""
    return default if own is None else own


def _listed(given: list[str] | str) -> list[str]:
    return [given] if isinstance(given, str) else given


def _beside(experiment: str | Path, given: str) -> str:
    label, path = split_label(given.replace("\\", "/"))
    path = Path(experiment).expanduser().parent / path
    return f"{label}={path}" if label else str(path)


def _checked(model: type[Model], content: Mapping[str, object]) -> Model:
    options = (key for request in studies().values() for key in keys_of(request))
    known = [*model.model_fields, *options]
    for key in content:
        if key not in known:
            if key in _Top.model_fields:
                raise InputError(f"The key {key} belongs at the top of the file.")
            refuse_command_line_option(key)
            raise unknown("key", key, known)
    try:
        return model.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        wanted = _WANTED.get(key) or problem["msg"].removeprefix("Input should be ")
        raise InputError(f"{key} must be {wanted}, not {quoted(content[key])}.") from None


def _request_named(command: str | None) -> RequestKind:
    known = studies()
    if command is None:
        raise InputError(f"The key command is missing. Choose from: {', '.join(known)}.")
    if (name := command.strip().lower()) not in known:
        raise unknown("command", name, known)
    return known[name]


def _checked_names(given: list[str], teams: int) -> list[str]:
    names = [" ".join(name.split()) for name in given]
    if len(names) != teams:
        raise InputError(f"names has {len(names)}, and teams has {teams}: give each team one.")
    if not all(names) or len(set(names)) < len(names):
        raise InputError(f"names must differ, and none may be empty: {quoted(given)}.")
    return names


@dataclass
class _Planner:
    top: _Top
    catalogue: Catalogue
    folder: Path
    quick: bool

    def parts(self) -> list[Part[Result]]:
        if not self.top.part:
            study = self._study(self.top)
            return [Part(study, labels=self._look(self.top, study))]
        if len(self.top.part) > MAX_PARTS:
            raise InputError(f"It has {len(self.top.part)} parts, and the limit is {MAX_PARTS}.")
        parts = []
        for number, content in enumerate(self.top.part, 1):
            with within(f"part {number}"):
                step = _checked(_Step, tidy(content))
                study = self._study(step)
                parts.append(Part(study, step.parsed_seed, step.labels | self._look(step, study)))
        taken = {key for part in parts for key in keys_of(_request_named(part.study.command))}
        for key in self.top.settings:
            if key not in taken:
                raise InputError(f"No part takes the key {key}.")
        if len(parts) > 1 and any(part.study.keeps_deals for part in parts):
            raise InputError("keep_deals needs an experiment of one part.")
        return parts

    def _shared_with(self, request: RequestKind) -> dict[str, object]:
        """The defaults at the top that it takes. If some part asks about a position, `face_up`
        and `dealer` there are that position's, and do not choose the other parts' deals."""
        keys = set(keys_of(request))
        if issubclass(request, ChoosesDeals):
            named = (tidy(part).get("command", self.top.command) for part in self.top.part)
            commands = {str(name).strip().lower() for name in named}
            for name, other in studies().items():
                if name in commands and not issubclass(other, ChoosesDeals):
                    keys -= {"face_up", "dealer"} & set(keys_of(other))
        return {key: value for key, value in self.top.settings.items() if key in keys}

    def _look(self, step: _Step, study: Study[Result]) -> JsonObject:
        """The keys that change a part's page, and none of its results."""
        look: JsonObject = {}
        if _own_or_default(step.figures, self.top.figures) is False:
            look["figures"] = False
        if _own_or_default(step.overview, self.top.overview):
            if not has_module(study.command, "overview"):
                having = ", ".join(name for name in studies() if has_module(name, "overview"))
                raise InputError(f"{study.command} has no overview. These have one: {having}.")
            look["overview"] = True
        if _request_named(study.command).shows_names:
            if names := _own_or_default(step.names, self.top.names):
                look["names"] = _checked_names(names, len(study.arguments["teams"]))
        elif step.names:
            having = ", ".join(name for name, request in studies().items() if request.shows_names)
            raise InputError(f"{study.command} does not take the key names. These do: {having}.")
        return look

    def _study(self, step: _Step) -> Study[Result]:
        request = _request_named(_own_or_default(step.command, self.top.command))
        shared = self._shared_with(request)
        teams = _own_or_default(step.teams, self.top.teams)
        values = option_values(request, shared | step.settings)
        for name, value in values.items():
            if request.options[name].kind.reads and value is not None:
                values[name] = str(self.folder / str(value))
        values |= argument_values(request, [] if teams is None else _listed(teams), self.folder)
        for name, value in values.items():
            if request.options[name].kind.names_rules:
                value = with_rules_from(self.folder, value)
            if not request.options[name].kind.reads:
                values[name] = with_paths_from(self.folder, value, self.catalogue)
        study = checked_study(request.from_values(values), self.catalogue)
        if not self.quick:
            return study
        size = study.arguments[request.size]
        small = min(max(size // _QUICK_DIVISOR, _QUICK_LEAST), _QUICK_MOST, size)
        return checked_study(request.from_values(values | {request.size: small}), self.catalogue)
