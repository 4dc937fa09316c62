"""Environments for reinforcement learning. Their libraries are imported only to make one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.errors import InputError
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import parse_whole
from belote_sim.plugins.catalogue import DEFAULT_TEAM, Catalogue, Loads, TeamLike
from belote_sim.plugins.external_bots.bot import parse_bots

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode

    from belote_sim.environments.four_seats import BeloteAECEnv
    from belote_sim.environments.one_seat import BeloteEnv, BeloteVectorEnv

MAX_DEALS = 1 << 18


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"An environment needs the extra rl ({error}). Run: pip install gymnasium pettingzoo"
        ) from None


def vector_env(
    n: int,
    partner: TeamLike = DEFAULT_TEAM,
    opponents: TeamLike = DEFAULT_TEAM,
    rules: str | Path = "classic",
    *,
    load: Loads = (),
    bot: str | Sequence[str] = (),
    bot_timeout: float = 30,
    autoreset_mode: AutoresetMode | str = "NextStep",
) -> BeloteVectorEnv:
    """A Gymnasium `VectorEnv` in which you bid and play for N, in many deals at once.

    An episode is a deal, and its one reward is the margin of N-S. Actions 0 to 31 are cards, and
    the others are 32 + the index of a call. `info["action_mask"]` marks the legal ones.

    - `n`: How many deals are played side by side.
    - `partner`: The team whose bidder and player sit S.
    - `opponents`: The team that sits E-W.
    - `rules`: classic, casual, ffb, contree or coinche, with any changes.
    - `load`: Plug-in files or folders, each PATH or LABEL=PATH.
    - `bot`: Bots that are other programs, each NAME=COMMAND.
    - `bot_timeout`: How many seconds such a bot may take to answer.
    - `autoreset_mode`: Gymnasium's NextStep or SameStep.
    """
    with _needing_the_extra():
        from belote_sim.environments.one_seat import BeloteVectorEnv

    size, parsed = parse_whole(n, "n", 1, MAX_DEALS), parse_rules(rules)
    catalogue = Catalogue(load, parse_bots(bot, bot_timeout)).under(parsed.auction)
    teams = catalogue.team(partner), catalogue.team(opponents)
    return BeloteVectorEnv(size, *teams, parsed, catalogue, autoreset_mode)


def single_env(
    partner: TeamLike = DEFAULT_TEAM,
    opponents: TeamLike = DEFAULT_TEAM,
    rules: str | Path = "classic",
    *,
    load: Loads = (),
    bot: str | Sequence[str] = (),
    bot_timeout: float = 30,
) -> BeloteEnv:
    """One Gymnasium `Env`, which is what `gymnasium.make("belote_sim:Belote-v0")` makes.

    It is `vector_env` for one deal at a time, with the same arguments, but an illegal action does
    not raise. It ends the episode, with a reward below that of any deal.
    """
    of_one = vector_env(1, partner, opponents, rules, load=load, bot=bot, bot_timeout=bot_timeout)
    from belote_sim.environments.one_seat import BeloteEnv

    return BeloteEnv(of_one)


def aec_env(rules: str | Path = "classic", render_mode: str | None = None) -> BeloteAECEnv:
    """A PettingZoo `AECEnv` of one deal, whose agents are the four seats.

    Its observations and actions are those of `vector_env`. A seat's reward is its team's margin.

    - `rules`: classic, casual, ffb, contree or coinche, with any changes.
    - `render_mode`: With ansi, `render` gives the deal so far as a record.
    """
    with _needing_the_extra():
        from belote_sim.environments.four_seats import BeloteAECEnv

    return BeloteAECEnv(parse_rules(rules), render_mode)
