"""Experiments: studies written as TOML files that mirror the command line."""

import inspect
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from belote_sim.analysis.advice import Advice
from belote_sim.analysis.best_reply import BestReply
from belote_sim.analysis.card_choice import Suggestion
from belote_sim.analysis.comparison import Comparison
from belote_sim.analysis.hand_study import HandStudy
from belote_sim.analysis.matches import Match
from belote_sim.analysis.review import Review
from belote_sim.analysis.simulation import Simulation
from belote_sim.analysis.study import Study
from belote_sim.analysis.sweep import Sweep
from belote_sim.analysis.tournament import Tournament
from belote_sim.api.result import Result
from belote_sim.api.running import File, Options, execute
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.notation.reading import name_of, open_text
from belote_sim.notation.spelling import parse_seed
from belote_sim.storage.manifest import Part
from belote_sim.strategy.catalogue import Catalogue, Loads
from belote_sim.strategy.plugins import bundled, split_label

FORMAT = 1
MAX_CHARACTERS = 2**20
MAX_PARTS = 100
_QUICK_DIVISOR = 100
_QUICK_SIZES = (12, 5000)

STUDIES: dict[str, type[Study]] = {
    study.command: study
    for study in (
        Simulation,
        Comparison,
        Match,
        Tournament,
        Sweep,
        Advice,
        HandStudy,
        BestReply,
        Suggestion,
        Review,
    )
}

Count = int | float | str
_WANTED = {
    "teams": 'a list of teams, such as ["points+heuristic", "random"]',
    "vary": 'a list such as ["threshold=30..60:5"]',
    "load": 'a list of paths, such as ["mine.py"]',
    "part": "a list of tables, each under [[part]]",
    "deals": 'a count such as 5000 or "200k"',
    "matches": 'a count such as 5000 or "200k"',
}


class _Step(BaseModel):
    """A part. The study that it names checks the values, and takes or refuses the other keys."""

    model_config = ConfigDict(extra="allow", strict=True)

    title: str = ""
    description: str = ""
    command: str | None = None
    teams: list[str] | str | None = None
    against: str | None = None
    vary: list[str] | str | None = None
    rules: str | None = None
    seed: int | str | None = None
    deals: Count | None = None
    matches: Count | None = None
    until_decided: bool | str | None = None
    keep_deals: bool | None = None


class _File(_Step):
    format: int | str = FORMAT
    load: list[str] | str = []
    part: list[dict[str, Any]] = []


def bundled_experiments() -> dict[str, str]:
    """The title of each experiment that ships with the product, by name."""
    files = sorted(bundled("experiments").glob("*.toml"))
    return {file.stem: _read(file)["title"] for file in files}


def run(
    experiment: str | Path,
    *,
    quick: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Do the study in a TOML file, or the bundled one of this name.

    `quick` plays a small version. `seed` replaces the file's seeds. With several parts, the
    result's `parts` are results too.
    """
    path = _find(experiment)
    content = _read(path)
    with _within(name_of(path)):
        file = _checked(_File, content)
        own = [
            _beside(path, given)
            for given in ([file.load] if isinstance(file.load, str) else file.load)
        ]
        catalogue = Catalogue([*own, *([load] if isinstance(load, str | Path) else load)])
        parts = _parts(file, catalogue, Path(path).parent, quick)
        usual_seed = None if file.seed is None else parse_seed(file.seed)
    for part in parts if seed is not None else ():
        part.seed = None
    heading = _labels(file) | ({"quick": True} if quick else {})
    options = Options(
        usual_seed if seed is None else seed, workers, scheduler, out, overwrite, progress
    )
    return execute(parts, options, heading)


def _find(experiment: str | Path) -> str | Path:
    if str(experiment) == "-" or os.path.isfile(experiment):  # noqa: PTH113  (it never raises)
        return experiment
    names = bundled_experiments()
    if str(experiment).lower() in names:
        return bundled("experiments") / f"{str(experiment).lower()}.toml"
    if Path(experiment).suffix or len(Path(experiment).parts) != 1:
        return experiment  # reading it says what is wrong
    raise unknown("experiment", str(experiment), names)


def _read(path: str | Path) -> dict[str, Any]:
    with open_text(path) as stream:
        text = stream.read(MAX_CHARACTERS + 1)
    with _within(name_of(path)):
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"An experiment may have at most {MAX_CHARACTERS >> 20} MB.")
        try:
            content = _tidy(tomllib.loads(text.rstrip("\x1a")))
        except RecursionError:
            raise InputError("It is nested too deeply for an experiment.") from None
        except ValueError as error:
            curly = " Use straight quotes, not curly ones." * any(c in text for c in "“”")
            spaces = " It has no-break spaces: use plain ones." * ("\xa0" in text)
            raise InputError(f"Not valid TOML: {error}.{curly}{spaces}") from None
        if str(content.get("format", FORMAT)).strip() != str(FORMAT):
            raise InputError(
                f"It has format {quoted(content['format'])}, and this belote-sim reads "
                f"format {FORMAT}. A newer belote-sim may read it."
            )
    return content


def _tidy(table: dict[str, Any]) -> dict[str, Any]:
    """Keys in any letter case, and with the hyphens of the command line."""
    tidy = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
    if len(tidy) < len(table):
        raise InputError("a key is given twice, in two spellings")
    return tidy


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _checked(model: Any, content: dict[str, Any]) -> Any:
    known = [*model.model_fields, *(key for command in STUDIES for key in _keys_of(command))]
    for key in content:
        if key not in known:
            raise unknown("key", key, known)
    try:
        return model.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        wanted = _WANTED.get(key) or problem["msg"].removeprefix("Input should be ")
        raise InputError(f"{key} must be {wanted}, not {quoted(content[key])}.") from None


def _keys_of(command: str) -> dict[str, bool]:
    """The keys that a command takes, and whether it needs them."""
    parameters = inspect.signature(STUDIES[command]).parameters.values()
    keys = {p.name: p.default is p.empty for p in parameters if p.kind is p.KEYWORD_ONLY}
    return keys | dict.fromkeys(
        ["teams", "keep_deals"][: 1 + STUDIES[command].can_keep_deals], False
    )


def _beside(experiment: str | Path, given: str) -> str:
    label, path = split_label(given.replace("\\", "/"))
    path = Path(experiment).expanduser().parent / path
    return f"{label}={path}" if label else str(path)


def _labels(step: _Step) -> dict[str, str]:
    return {k: v for k, v in (("title", step.title), ("description", step.description)) if v}


def _settings(step: _Step) -> dict[str, Any]:
    return step.model_dump(
        exclude_none=True, exclude={"title", "description", "format", "load", "part"}
    )


def _parts(file: _File, catalogue: Catalogue, folder: Path, quick: bool) -> list[Part]:
    """With `[[part]]` tables, the top of the file has defaults for the parts that take them."""
    shared = {key: value for key, value in _settings(file).items() if key != "seed"}
    if not file.part:
        return [_part(shared, {}, catalogue, folder, quick)]
    if len(file.part) > MAX_PARTS:
        raise InputError(f"It has {len(file.part)} parts, and the limit is {MAX_PARTS}.")
    parts = []
    for number, content in enumerate(file.part, 1):
        with _within(f"part {number}"):
            step = _checked(_Step, _tidy(content))
            parts.append(_part(_settings(step), shared, catalogue, folder, quick))
            parts[-1].labels = _labels(step)
    for key in shared.keys() - {"command"}:
        if not any(key in _keys_of(part.study.command) for part in parts):
            raise InputError(f"No part takes the key {key}.")
    if len(parts) > 1 and any(part.study.keeps_deals for part in parts):
        raise InputError("keep_deals needs an experiment of one part.")
    return parts


def _part(
    own: dict[str, Any], shared: dict[str, Any], catalogue: Catalogue, folder: Path, quick: bool
) -> Part:
    command = own.pop("command", shared.get("command"))
    if command is None:
        raise InputError(f"The key command is missing. Choose from: {', '.join(STUDIES)}.")
    if (command := command.strip().lower()) not in STUDIES:
        raise unknown("command", command, STUDIES)
    seed, keys = own.pop("seed", None), _keys_of(command)
    for key in own:
        if key not in keys:
            raise InputError(f"{command} does not take the key {key}. It takes: {', '.join(keys)}.")
    settings = {key: value for key, value in shared.items() if key in keys} | own
    if missing := [key for key, needed in keys.items() if needed and key not in settings]:
        raise InputError(f"{command} needs the key {missing[0]}.")
    teams, keep_deals = settings.pop("teams", []), settings.pop("keep_deals", False)
    teams = [teams] if isinstance(teams, str) else teams
    teams = [str(folder / name) for name in teams] if command == "review" else teams
    make: Any = STUDIES[command]
    try:
        inspect.signature(make).bind(catalogue, *teams, **settings)
    except TypeError:
        raise InputError(
            f"teams has {len(teams)}, but {command} takes {make.teams_wanted}."
        ) from None
    study = make(catalogue, *teams, **settings)
    if quick:
        size = study.arguments[study.size_argument]
        small = min(max(size // _QUICK_DIVISOR, _QUICK_SIZES[0]), _QUICK_SIZES[1], size)
        study = make(catalogue, *teams, **settings | {study.size_argument: small})
    study.keeps_deals = keep_deals
    return Part(study, None if seed is None else parse_seed(seed))
