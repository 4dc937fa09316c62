"""The keys and values that an experiment may give a command, as its request declares them."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from belote_sim.commands import discovery
from belote_sim.commands.options import StudyRequest
from belote_sim.commands.request import FLAG, Option
from belote_sim.commands.result import Result
from belote_sim.errors import InputError, quoted
from belote_sim.notation.spelling import parse_value

RequestKind = type[StudyRequest[Result]]
_IN_WORDS = {0: "none", 1: "one", 2: "two", 3: "three"}


def studies() -> dict[str, RequestKind]:
    """The commands that can be a part."""
    requests = discovery.requests().items()
    return {name: request for name, request in requests if issubclass(request, StudyRequest)}


def keys_of(request: RequestKind) -> dict[str, Option]:
    """Its options, but for those that the command line takes by position."""
    options = request.options.items()
    return {name: each for name, each in options if each.in_experiments and not each.is_argument}


def refuse_command_line_option(key: str) -> None:
    """Refuse a key such as `workers`, which says how to run a study and not what it is."""
    options = (request.options.get(key) for request in studies().values())
    is_a_flag = any(each and each.on_command_line and not each.is_argument for each in options)
    if is_a_flag or key == "json":
        flag = "--" + key.replace("_", "-")
        raise InputError(f"{key} is not a key of an experiment: {flag} is for the command line.")


def option_values(request: RequestKind, settings: Mapping[str, object]) -> dict[str, object]:
    command, keys = request.command_name(), keys_of(request)
    for key in settings:
        if key not in keys:
            taken = ", ".join(["teams", *keys])
            raise InputError(f"{command} does not take the key {key}. It takes: {taken}.")
    for key, option in keys.items():
        if option.is_required and key not in settings:
            raise InputError(f"{command} needs the key {key}.")
    return {key: _checked(keys[key], value) for key, value in settings.items()}


def _checked(option: Option, value: object) -> object:
    """Check the value's type alone. The study checks the rest."""
    if option.kind is FLAG:
        return parse_value(value, bool, option.name)
    adapter: TypeAdapter[object] = TypeAdapter(option.kind.accepts)
    try:
        return adapter.validate_python(value, strict=True)
    except ValidationError:
        wanted = option.kind.wanted
        raise InputError(f"{option.name} must be {wanted}, not {quoted(value)}.") from None


def argument_values(request: RequestKind, teams: list[str], folder: Path) -> dict[str, object]:
    """The command's arguments, from `teams`. A file's name is relative to `folder`."""
    arguments = [each for each in request.options.values() if each.is_argument]
    if arguments and arguments[0].takes_the_rest:
        return {arguments[0].name: teams}
    fewest, most = sum(each.is_required for each in arguments), len(arguments)
    if not fewest <= len(teams) <= most:
        bound = "" if fewest == most else "at most "
        names = " ".join(each.name.upper() for each in arguments) or "use its other keys"
        raise InputError(
            f"teams has {len(teams)}, but {request.command_name()} takes "
            f"{bound}{_IN_WORDS.get(most, most)}: {names}."
        )
    return {
        each.name: str(folder / given) if each.kind.reads else given
        for each, given in zip(arguments, teams, strict=False)
    }
