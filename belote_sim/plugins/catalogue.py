"""Finds strategies by name, and makes teams of them."""

import copyreg
import logging
import os
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Literal, Self

import numpy as np

from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.auction import Auction
from belote_sim.game.auctions import AUCTIONS
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_number, split_settings
from belote_sim.plugins.definition import ROLES, Definition, Role, Strategy, changed_parameters
from belote_sim.plugins.dialect.sources import is_an_authors
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.loading import Plugin, bundled, load_plugin, strategies_among
from belote_sim.plugins.setup import start_afresh
from belote_sim.plugins.teams import Team

DEFAULTS = {"bidder": "points", "player": "heuristic"}
DEFAULT_TEAM = "+".join(DEFAULTS.values())

ENTRY_POINTS = "belote_sim.strategies"

_log = logging.getLogger("belote_sim")
_PLUS = re.compile(r"\+(?![0-9.])")  # not the sign in =+5 or 1e+5
_WITH = re.compile(r"(?:^|\s+)with(?:\s+|$)", re.IGNORECASE)
_UNDECORATED = "Mark a function with @bidder or @player."

SeatLike = str | Strategy | tuple[str | Strategy, str | Strategy]
TeamLike = SeatLike | tuple[SeatLike, Literal["with"], SeatLike]
Loads = str | Path | Sequence[str | Path]


@cache
def shipped_plugin() -> Plugin:
    return load_plugin(bundled("strategies"))


_TO_KNOW_THEM = (
    'Once it handles NO_TRUMP and ALL_TRUMP, add contracts="all" to its decorator, or to '
    "`seat_policy`. Nobody ruffs in either: "
    "`view.trumps` is empty at no trump, and the whole pack at all trump."
)


def knows(strategy: Strategy, auction: Auction) -> bool:
    return strategy.definition.auction in (None, auction.name)


def knows_all_contracts(strategy: Strategy) -> bool:
    """A face-up bidder never hears of a contract, and meets the others only in a batch's shape."""
    definition = strategy.definition
    only_takes = strategy.role == "bidder" and definition.auction == FACE_UP.name
    return definition.all_contracts or (only_takes and not definition.batch)


def check_contracts(strategies: Iterable[Strategy], rules: Rules) -> None:
    """Refuse those that would meet a contract for which they were not written."""
    for strategy in strategies if rules.has_all_contracts else ():
        if not knows_all_contracts(strategy):
            refusal = f"The {strategy.role} {strategy.name} was written for suits, and the rules "
            refusal += "have contracts=all."
            raise InputError(f"{refusal} {_TO_KNOW_THEM}" if is_the_users(strategy) else refusal)


def shipped(role: Role, name: str, auction: Auction = FACE_UP) -> Strategy:
    named = (s for s in shipped_plugin().strategies if (s.role, s.name) == (role, name))
    return next(strategy for strategy in named if knows(strategy, auction))


def _shipped_with(role: Role, name: str, auction: str, changes: dict[str, object]) -> Strategy:
    return shipped(role, name, AUCTIONS[auction]).using(**changes)


def _reduced(strategy: Strategy) -> str | tuple[object, ...]:
    """A shipped strategy is pickled by its name, since its module cannot be imported."""
    if strategy.plugin is not shipped_plugin():
        return strategy.__reduce_ex__(2)
    definition = strategy.definition
    changes = {**changed_parameters(strategy), **(definition.arrays if definition.original else {})}
    return _shipped_with, (
        strategy.role,
        strategy.name,
        definition.auction or FACE_UP.name,
        changes,
    )


copyreg.pickle(Strategy, _reduced)  # type: ignore[arg-type]


def bot_of(strategy: Strategy) -> Bot | None:
    """The other program that answers for it, if one does."""
    function = strategy.definition.function
    return function if isinstance(function, Bot) else None


def is_the_users(strategy: Strategy) -> bool:
    """Whether it is neither shipped nor one that a study made."""
    is_written = is_an_authors(strategy.definition.function) or bot_of(strategy) is not None
    return is_written and strategy.plugin is not shipped_plugin()


def is_repeatable(strategy: Strategy) -> bool:
    """Unless it has said otherwise, which a bot does with its answers."""
    bot = bot_of(strategy)
    return bot.is_repeatable if bot else strategy.definition.repeatable


def _source_file(strategy: Strategy) -> str:
    code = getattr(strategy.definition.function, "__code__", None)
    return code.co_filename if code else str(getattr(strategy.plugin, "path", "Python"))


def _is_loaded_again(first: Strategy, second: Strategy) -> bool:
    """Whether two of one name come from the same files: as with a folder and a file in it, or with
    a shipped strategy and its file in a checkout."""
    if first.plugin is None or second.plugin is None or first.plugin is second.plugin:
        return False
    if first.plugin is not shipped_plugin() and first.plugin.folder != second.plugin.folder:
        return False
    texts, others = set(first.plugin.sources.values()), set(second.plugin.sources.values())
    return (
        (texts <= others or others <= texts)
        and Path(_source_file(first)).name == Path(_source_file(second)).name
        and all(map(np.array_equal, *(s.definition.arrays.values() for s in (first, second))))
    )


@cache
def _installed() -> list[Plugin]:
    """Each entry point names a module, or a strategy in one."""
    plugins = []
    for entry in metadata.entry_points(group=ENTRY_POINTS):
        try:
            loaded = entry.load()
        except Exception as error:  # one broken package must not take the others away
            _log.warning("Cannot load the installed strategies %s: %r", entry.value, error)
            continue
        values = [loaded] if isinstance(loaded, Strategy) else vars(loaded).values()
        plugins.append(Plugin("", Path(entry.module), Path(), list(strategies_among(values))))
    return plugins


class Catalogue:
    """The shipped strategies, those of installed packages, those of some plug-ins, and some bots.

    One name may stand for a strategy under each auction. It finds those of `auction`: see `under`.
    Play with it inside `with`, which ends the bots' processes.
    """

    def __init__(self, load: Loads = (), bots: Sequence[Bot] = ()) -> None:
        start_afresh()
        paths = [load] if isinstance(load, str | os.PathLike) else load or ()
        self.plugins = [load_plugin(path) for path in dict.fromkeys(paths)]
        self.installed = _installed()
        self._defaults: dict[Role, str | Strategy] = {role: DEFAULTS[role] for role in ROLES}
        self.auction: Auction = FACE_UP
        self._by_auction: dict[Auction, dict[Role, dict[str, Strategy]]] = {
            auction: {role: {} for role in ROLES} for auction in AUCTIONS.values()
        }
        for plugin in (shipped_plugin(), *self.installed, *self.plugins):
            for strategy in plugin.strategies:
                self._add(strategy)
        self.bots = bots
        for bot in bots:
            self._add_bot(bot)

    @property
    def strategies(self) -> dict[Role, dict[str, Strategy]]:
        return self._by_auction[self.auction]

    def under(self, auction: Auction) -> "Catalogue":
        """The same, for finding the strategies that know this auction."""
        other = copy(self)
        other.auction = auction
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for bot in self.bots:
            bot.close()

    def flags(self) -> list[str]:
        """The flags that give a command the same strategies."""
        loads = [("--load", plugin.spelled) for plugin in self.plugins]
        bots = [("--bot", bot.command.spelled) for bot in self.bots]
        return [word for pair in (*loads, *bots) for word in pair]

    def _add_bot(self, bot: Bot) -> None:
        name = bot.command.name
        for auction, strategies in self._by_auction.items():
            for role, named in strategies.items():
                if name in named:
                    raise InputError(
                        f"A {role} is named {name} already. Give the bot another name."
                    )
                definition = Definition(
                    bot, False, {}, auction=auction.name, all_contracts=True, batch=True
                )
                named[name] = Strategy(name, role, {}, definition)

    def _add(self, strategy: Strategy) -> None:
        for auction in filter(partial(knows, strategy), self._by_auction):
            other = self._by_auction[auction][strategy.role].setdefault(strategy.name, strategy)
            if other.definition is not strategy.definition and not _is_loaded_again(
                other, strategy
            ):
                files = [_source_file(s) for s in (other, strategy)]
                raise InputError(
                    f"Two {strategy.role}s are named {strategy.name}: in {files[0]} and "
                    f"{files[1]}. Rename one, or load it as LABEL=PATH."
                )

    def _check_name(self, role: Role, name: str) -> None:
        """Refuse a name that has this role only under another auction."""
        if name not in self.strategies[role]:
            for strategies in self._by_auction.values():
                if name in strategies[role]:
                    self._check_auction(strategies[role][name])

    def _check_auction(self, strategy: Strategy) -> None:
        if not knows(strategy, self.auction):
            role, own = strategy.role, AUCTIONS[str(strategy.definition.auction)]
            raise InputError(
                f"The {role} {strategy.name} is for {own.title}, and the rules are those of "
                f"{self.auction.title}. These {role}s know it: "
                f"{', '.join(sorted(self.strategies[role]))}. To write one, mark it "
                f'@{role}(auction="{self.auction.name}").'
            )

    def filling_from(self, team: str | Team) -> "Catalogue":
        """The same strategies, with a role that is left out taken from this team's first seat."""
        other = copy(self)
        roles = team.split("+") if isinstance(team, str) else [team.role(r).first for r in ROLES]
        other._defaults = dict(zip(ROLES, roles, strict=True))
        return other

    def team(self, given: TeamLike) -> Team:
        """The team for `BIDDER+PLAYER`, a lone name, a strategy, or a pair of them; or for two
        of those with the word `with` between them."""
        seats: Sequence[object] = [given]
        if isinstance(given, str):
            seats = self._split_at_with(given)
        elif isinstance(given, tuple | list) and len(given) == 3 and given[1] == "with":
            seats = given[::2]
        if len(seats) == 1:
            return self._like_partners(given)
        if len(seats) > 2 or "" in seats:
            raise InputError(
                f"A team has two seats: write TEAM with TEAM, such as 'learned with heuristic', "
                f"not {quoted(given)}."
            )
        return self._like_partners(seats[0]).with_partner(self._like_partners(seats[1]))

    def _split_at_with(self, text: str) -> list[str]:
        """A parameter's value may hold the word too: there it counts only before a known name."""
        seats, start = [], 0
        for word in _WITH.finditer(text):
            following = re.split(r"[\s:+]", text[word.end() :])[0].lower()
            is_known = any(following in named for named in self.strategies.values())
            value = _PLUS.split(text[start : word.start()])[-1].rpartition(",")[2]
            if is_known or not self._may_be_text(value.partition("=")[2]):
                seats.append(text[start : word.start()])
                start = word.end()
        is_a_name = text.strip().lower() == "with"
        return [text] if is_a_name else [*seats, text[start:]]

    @staticmethod
    def _may_be_text(value: str) -> bool:
        return value.strip().lower() not in ("", "true", "false") and parse_number(value) is None

    def _like_partners(self, given: object) -> Team:
        """The team that has the given bidder and player in both of its seats."""
        parts = _PLUS.split(given) if isinstance(given, str) else given
        if isinstance(parts, Strategy):
            chosen = {s.role: replace(s, params=parts.params) for s in strategies_among([parts])}
        elif not isinstance(parts, tuple | list) or not 1 <= len(parts) <= 2 or "" in parts:
            raise InputError(
                f"A team is BIDDER+PLAYER or one of the two, not {quoted(given)}. "
                + (_UNDECORATED if callable(given) else f"For example: {DEFAULT_TEAM}.")
            )
        elif len(parts) == 2:
            chosen = {
                role: self.strategy(role, part) for role, part in zip(ROLES, parts, strict=True)
            }
        elif isinstance(parts[0], str):
            return self._lone(parts[0])
        else:
            return self._like_partners(parts[0])
        return self._filled(chosen)

    def _filled(self, chosen: dict[Role, Strategy]) -> Team:
        for strategy in chosen.values():
            self._check_auction(strategy)
        bidder, player = (chosen.get(r) or self.strategy(r, self._defaults[r]) for r in ROLES)
        team = Team.of(bidder, player)
        if team.is_one_bot:
            both = changed_parameters(bidder) | changed_parameters(player)
            if not changed_parameters(bidder).items() <= both.items():
                raise InputError(f"In {team}, one instance bids and plays: give it one value each.")
            team = team.using("bidder", both)
        return team

    def _lone(self, text: str) -> Team:
        name, settings = split_settings(text)
        for role in ROLES:
            self._check_name(role, name)
        found = {role: named[name] for role, named in self.strategies.items() if name in named}
        if not found:
            known = [each for named in self.strategies.values() for each in named]
            raise unknown("strategy", name, known)
        for key, value in settings.items():
            having = [role for role, s in found.items() if key in map(str.lower, s.params)]
            for role in having or list(found):
                found[role] = found[role].using(**{key: value})
        return self._filled(found)

    def strategy(self, role: Role, given: object) -> Strategy:
        """The one of this role for `NAME[:key=value,...]`, or for a strategy."""
        if isinstance(given, Strategy):
            for strategy in strategies_among([given]):
                if strategy.role == role:
                    self._check_auction(strategy)
                    return replace(strategy, params=given.params)
            name = given.name
        elif not isinstance(given, str):
            raise InputError(f"{quoted(given)} is not a strategy. {_UNDECORATED}")
        else:
            name, settings = split_settings(given)
            self._check_name(role, name)
            if name in self.strategies[role]:
                return self.strategies[role][name].using(**settings)
            if not any(name in named for named in self.strategies.values()):
                raise unknown(role, name, self.strategies[role])
        raise InputError(f"{name} is not a {role}. A team is BIDDER+PLAYER, in that order.")
