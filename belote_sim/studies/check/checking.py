"""Tries out each strategy of a plug-in."""

from collections.abc import Callable, Sequence
from pathlib import Path

from belote_sim.errors import InputError, StrategyError, quoted
from belote_sim.fields import Fields
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.rules import PRESETS
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import parse_value
from belote_sim.plugins.catalogue import Catalogue, bot_of, check_contracts, is_repeatable, knows
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.loading import strategies_among
from belote_sim.plugins.plugin_files import prepare
from belote_sim.render.text import counted, printable
from belote_sim.studies.check.trials import OutOfTime, Trials
from belote_sim.studies.shared.presentation.wording import listed

Checkable = str | Path | Strategy | Sequence[Strategy]

_MOST_SECONDS = 1_000_000


class Pace(Fields):
    deals_per_second: float
    """Against itself, on one core."""


class Checked(Fields):
    name: str
    """The strategy's."""
    role: str
    """bidder or player."""
    form: str
    """compiled, python, class, batch or program."""
    ok: bool
    """Whether it was legal and repeatable, and played alike compiled and as Python."""
    problem: str | None
    """What went wrong, if anything."""
    repeatable: bool = True
    """False if it is ok, and declares that it does not answer from its view alone."""
    deals: int | None = None
    """If it is ok: how many deals each trial had."""
    vectorised: bool | None = None
    """If it is ok: whether it decides several deals in one instruction."""
    timing: Pace | None = None
    """If it is ok: its speed."""
    decisions_compared: int | None = None
    """If it is ok and compiled: in how many decisions its two forms were compared."""
    legal_under: list[str] | None = None
    """If it is ok: the rules under which it was tried."""
    finished: bool = True
    """False if its time ran out. It is then ok as far as it was tried."""


def check_all(
    given: Checkable | None,
    bots: Sequence[Bot],
    rules: str | Path | None,
    seconds: object,
    say: Callable[[str], None],
) -> list[Checked]:
    if given is None and not bots:
        raise InputError("Name a plug-in's file or folder, or give --bot NAME=COMMAND.")
    if not 0 < (budget := parse_value(seconds, float, "seconds")) <= _MOST_SECONDS:
        raise InputError(f"seconds must be above 0 and at most {_MOST_SECONDS:,}, not {seconds}.")
    presets = [parse_rules(each) for each in (PRESETS if rules is None else [rules])]
    path, objects = (given, []) if isinstance(given, str | Path) else ((), _objects(given))
    with Catalogue(path, bots).under(presets[0].auction) as catalogue:
        loaded = [strategy for each in catalogue.plugins for strategy in each.strategies]
        named = catalogue.strategies.values()
        others = [strategies[bot.command.name] for bot in bots for strategies in named]
        every = [*objects, *loaded, *others]
        fitting = {each: own for each in every if (own := _known_to(each, presets))}
        if every and not fitting:
            raise InputError(f"None of these strategies knows {presets[0].auction.title}.")
        if rules is None:
            fitting = {each: _with_all_contracts(each, own) for each, own in fitting.items()}
        for strategy, own in fitting.items():
            check_contracts([strategy], own[0])
        return [_check(catalogue, each, own, budget, say) for each, own in fitting.items()]


def _objects(given: Strategy | Sequence[Strategy] | None) -> list[Strategy]:
    several = given if isinstance(given, list | tuple) else [] if given is None else [given]
    if not all(isinstance(each, Strategy) for each in several):
        raise InputError(
            f"check takes a file, a folder or a strategy, not {quoted(given)}. "
            "Mark a function with @bidder or @player."
        )
    return list(strategies_among(several))


def _known_to(strategy: Strategy, presets: list[Rules]) -> list[Rules]:
    roles = strategies_among([strategy])
    return [rules for rules in presets if all(knows(each, rules.auction) for each in roles)]


def _with_all_contracts(strategy: Strategy, presets: list[Rules]) -> list[Rules]:
    """One that says that it knows no trump and all trump is tried in them, under each auction."""
    if bot_of(strategy) or not strategy.definition.all_contracts:
        return presets
    first_of_each = {rules.auction: rules for rules in reversed(presets)}
    return [*presets, *(rules.changed({"contracts": "all"}) for rules in first_of_each.values())]


def as_line(checked: Checked) -> str:
    verdict = checked.problem
    if checked.timing and checked.legal_under:
        shown = [f"legal under {listed(checked.legal_under)}"]
        if not checked.repeatable or checked.finished:
            shown.append(
                "the same alone and twice" if checked.repeatable else "declared unrepeatable"
            )
        shown.append(f"{checked.timing.deals_per_second:,} deals a second on one core")
        if checked.form == "compiled":
            shown.append("vectorised" if checked.vectorised else "not vectorised")
        if checked.decisions_compared:
            shown.append(f"the same as Python in {counted(checked.decisions_compared, 'decision')}")
        if not checked.finished:
            shown.append("and then its time ran out: raise --seconds for the other trials")
        verdict = ", ".join(shown)
    return printable(f"{checked.role} {checked.name} ({checked.form}): {verdict}")


def _form_of(strategy: Strategy) -> str:
    if strategy.definition.compiled:
        return "compiled"
    if bot_of(strategy):
        return "program"
    if strategy.definition.has_memory:
        return "class"
    return "batch" if strategy.definition.batch else "python"


def _check(
    catalogue: Catalogue,
    strategy: Strategy,
    presets: list[Rules],
    seconds: float,
    say: Callable[[str], None],
) -> Checked:
    name, role, form = strategy.name, strategy.role, _form_of(strategy)
    say(f"Checking the {role} {name}, for at most {seconds:g} s...")
    trials, finished = None, True
    try:
        prepare(strategy)
        trials = Trials(catalogue, strategy, presets, seconds, say)
        trials.run()
    except OutOfTime:
        finished = False
    except StrategyError as error:
        problem = str(error)
        if trials and trials.rules.has_all_contracts:
            problem += f"\nThat was under {trials.rules}."
        elif trials and trials.rules.auction is not presets[0].auction:
            problem += (
                f"\nThat was under {trials.rules}. If it is for the face-up game alone, mark it "
                f'@player(auction="{FACE_UP.name}").'
            )
        return Checked(name=name, role=role, form=form, ok=False, problem=problem)
    assert trials
    if not trials.legal_under:
        problem = f"It finished no trial in {seconds:g} s. Raise --seconds, or try it smaller."
        return Checked(name=name, role=role, form=form, ok=False, problem=problem, finished=False)
    rate = trials.rate
    return Checked(
        name=name,
        role=role,
        form=form,
        ok=True,
        problem=None,
        repeatable=is_repeatable(strategy),
        deals=trials.deals,
        vectorised=trials.table.vectorises(strategy),
        timing=Pace(deals_per_second=round(rate) if rate >= 10 else float(f"{rate:.2g}")),
        **({"decisions_compared": trials.compared} if form == "compiled" else {}),
        legal_under=list(trials.legal_under),
        finished=finished,
    )
