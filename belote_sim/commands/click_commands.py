"""Makes a click command of each request, when it is first needed."""

import click

from belote_sim.commands import discovery
from belote_sim.commands.options import TOPICS
from belote_sim.commands.request import FLAG, ExitStatus, Option, Request


def debug_flag() -> click.Option:
    description = "Show a failure's traceback."
    return click.Option(["--debug"], is_flag=True, expose_value=False, help=description)


def _help_of(option: Option) -> str:
    if option.is_required or not option.default:
        repeatable = option.kind.repeats and not option.is_argument
        return f"{option.description} Repeatable." if repeatable else option.description
    return f"{option.description}  [default: {option.default}]"


def _parameter_of(option: Option) -> click.Parameter:
    """Click is given no default: the request supplies its own for whatever was not typed."""
    if option.is_argument:
        count = -1 if option.takes_the_rest else 1
        return click.Argument([option.name], required=option.is_required, nargs=count)
    flags = ["--" + option.name.replace("_", "-")]
    if option.kind is FLAG:
        return click.Option(flags, is_flag=True, help=_help_of(option))
    return click.Option(
        flags,
        required=option.is_required,
        multiple=option.kind.repeats,
        metavar=option.kind.metavar,
        help=_help_of(option),
    )


class _Command(click.Command):
    def __init__(self, request: type[Request[object]]) -> None:
        self._request = request
        self._options = [each for each in request.options.values() if each.on_command_line]
        parameters = [_parameter_of(option) for option in self._options]
        if request.json_help:
            parameters.append(click.Option(["--json"], is_flag=True, help=request.json_help))
        parameters.append(debug_flag())
        super().__init__(request.command_name(), params=parameters, help=request.description())

    def invoke(self, ctx: click.Context) -> None:
        from belote_sim.render.progress import compiling_display  # `--help` does not wait for it

        typed = {name: value for name, value in ctx.params.items() if value is not None}
        as_json = typed.pop("json", False)
        try:
            with compiling_display():
                self._request.from_values(typed).print_answer(as_json)
        except ExitStatus as ending:
            ctx.exit(ending.status)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        if arguments := [each for each in self._options if each.is_argument]:
            with formatter.section("Arguments"):
                formatter.write_dl([(each.name.upper(), _help_of(each)) for each in arguments])


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name, request in discovery.requests().items() if request.topic]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in discovery.command_names():
            request = discovery.request_of(cmd_name)
            if request.topic:
                return _Command(request)
        # For click to suggest the nearest name, it must know them all.
        self.commands = {name: click.Command(name) for name in self.list_commands(ctx)}
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        requests = discovery.requests()
        width = max(map(len, requests))
        for topic in TOPICS:
            lines = [
                (name.ljust(width), request.description().partition("\n")[0])
                for name, request in requests.items()
                if request.topic == topic
            ]
            with formatter.section(topic):
                formatter.write_dl(lines)
