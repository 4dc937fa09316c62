"""Plays pairs of teams on the same deals, each deal twice with the sides swapped."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from belote_sim.engine.contracts import Keys, results_of
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import StrategyError
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Partners, Team


def mirrored(
    table: Table, rules: Rules, pairs: Sequence[tuple[Team, Team]], deals: Deals
) -> list[tuple[Keys, Keys]]:
    """For each pair, the score keys with its first team N-S, and then with it E-W.

    A player does not know who bid, only what was bid. So line-ups with the same players share
    their card play: each contract that any of them reaches is played once. A bot with
    memory may know more, so it is left out of this.
    """
    line_ups = [LineUp.of(*teams) for a, b in pairs for teams in ((a, b), (b, a))]
    groups: dict[tuple[Partners, ...], list[int]] = defaultdict(list)
    for index, line_up in enumerate(line_ups):
        groups[line_up.players].append(index)

    keys: dict[int, Keys] = {}
    for group in groups.values():
        grouped = [line_ups[index] for index in group]
        if _is_worth_sharing(table, grouped):
            with suppress(StrategyError):  # whole deals will meet it again, and can name the teams
                keys.update(zip(group, _share_play(table, rules, grouped, deals), strict=True))
    if rest := [index for index in range(len(line_ups)) if index not in keys]:
        played = table.play(rules, [line_ups[index] for index in rest], deals, ["score_key"])
        keys.update(zip(rest, played[:, 0], strict=True))
    return [(keys[index], keys[index + 1]) for index in range(0, len(line_ups), 2)]


def _is_worth_sharing(table: Table, line_ups: list[LineUp]) -> bool:
    if any(s.definition.has_memory for line_up in line_ups for s in line_up.strategies):
        return False
    cheap = all(table.vectorises(player) for side in line_ups[0].players for player in side)
    return len(line_ups) > (2 if cheap else 1)


def _share_play(table: Table, rules: Rules, line_ups: list[LineUp], deals: Deals) -> list[Keys]:
    contracts = _contracts(table, rules, [LineUp(line_up.bidders) for line_up in line_ups], deals)
    return results_of(table, rules, line_ups[0].players, deals, contracts)


def _contracts(table: Table, rules: Rules, line_ups: list[LineUp], deals: Deals) -> list[Keys]:
    """The code of the contract that each line-up reaches on each deal.

    All turns before a take are passes, so one poll of a side serves against every opponent. But
    a poll asks about turns that may never come: Python bidders are spared it, and a fault in it
    counts only if it recurs in the real auctions.
    """
    polls: dict[Partners, int] = {}
    meetings = [[polls.setdefault(side, len(polls)) for side in each.bidders] for each in line_ups]
    sides = list(polls)
    if all(table.vectorises(bidder) for side in sides for bidder in side):
        with suppress(StrategyError):
            polled = table.play(rules, [LineUp((side,)) for side in sides], deals, ["first_takes"])
            return [np.minimum(polled[ns, 0], polled[ew, 1]) for ns, ew in meetings]
    return list(table.play(rules, line_ups, deals, ["contract_code"])[:, 0])
