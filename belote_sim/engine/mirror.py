"""Plays pairs of teams on the same deals, each deal twice with the sides swapped."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys, results_of
from belote_sim.engine.deals import Deals, Indices
from belote_sim.engine.keys import contract_codes
from belote_sim.engine.polling import TO_REPLY
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import StrategyError
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Partners, Team


def mirrored(
    table: Table, rules: Rules, pairs: Sequence[tuple[Team, Team]], deals: Deals
) -> list[tuple[Keys, Keys]]:
    """For each pair, the score keys with its first team N-S, and then with it E-W.

    A player does not know which bidders sat, only what was called. So line-ups with the same
    players share their card play where their auctions are the same. A bot with memory may know
    more, so it is left out of this.
    """
    line_ups = [LineUp.of(*teams) for a, b in pairs for teams in ((a, b), (b, a))]
    groups: dict[tuple[Partners, ...], list[int]] = defaultdict(list)
    for index, line_up in enumerate(line_ups):
        groups[line_up.players].append(index)

    keys: dict[int, Keys] = {}
    for group in groups.values():
        grouped = [line_ups[index] for index in group]
        share = _share_by_take if rules.auction is FACE_UP else _share_by_calls
        if _is_worth_sharing(table, rules, grouped):
            with suppress(StrategyError):  # whole deals will meet it again, and can name the teams
                keys.update(zip(group, share(table, rules, grouped, deals), strict=True))
    if rest := [index for index in range(len(line_ups)) if index not in keys]:
        played = table.play(rules, [line_ups[index] for index in rest], deals, ["score_key"])
        keys.update(zip(rest, played[:, 0], strict=True))
    return [(keys[index], keys[index + 1]) for index in range(0, len(line_ups), 2)]


def _is_worth_sharing(table: Table, rules: Rules, line_ups: list[LineUp]) -> bool:
    seated = {each.definition for line_up in line_ups for each in line_up.strategies}
    if any(definition.has_memory for definition in seated):
        return False
    cheap = all(table.vectorises(player, rules) for side in line_ups[0].players for player in side)
    if cheap:  # sharing costs Contrée a second auction, which is as dear as their play
        return rules.auction is FACE_UP and len(line_ups) > 2
    return len(line_ups) > 1


def _share_by_calls(table: Table, rules: Rules, line_ups: list[LineUp], deals: Deals) -> list[Keys]:
    """A deal is not played again if one of the two line-ups before made the same calls on it: the
    other half of a mirror, or the neighbour in a sweep."""
    ladders = table.play(rules, [LineUp(each.bidders) for each in line_ups], deals, ["ladder"])
    results: list[Keys] = []
    for index, line_up in enumerate(line_ups):
        keys, is_new = np.empty(len(deals), np.uint32), np.ones(len(deals), bool)
        for earlier in range(max(index - 2, 0), index):
            is_alike = (ladders[index] == ladders[earlier]).all(axis=0)
            keys[is_alike], is_new = results[earlier][is_alike], is_new & ~is_alike
        new = np.flatnonzero(is_new)
        keys[new] = table.play(rules, [line_up], deals.only(new), ["score_key"])[0, 0]
        results.append(keys)
    return results


def bid_alike(
    table: Table, rules: Rules, teams: tuple[Team, Team], deals: Deals, keys: tuple[Keys, Keys]
) -> NDArray[np.bool_]:
    """Whether a pair's two plays of each deal had the same auction. `keys` are their results."""
    if rules.auction is FACE_UP:
        return np.asarray(contract_codes(keys[0]) == contract_codes(keys[1]))
    line_ups = [LineUp.of(*teams), LineUp.of(*reversed(teams))]
    if not any(team.has_memory for team in teams):
        line_ups = [LineUp(each.bidders) for each in line_ups]
    home, away = table.play(rules, line_ups, deals, ["ladder"])
    return np.asarray((home == away).all(axis=0))


class _Contracts(NamedTuple):
    """A line-up's codes, and the index of the deal of each."""

    codes: Keys
    places: Indices


def _share_by_take(table: Table, rules: Rules, line_ups: list[LineUp], deals: Deals) -> list[Keys]:
    """Line-ups come in pairs, and neighbouring pairs mostly bid alike. So each begins with the
    results of the one two before it, and only its other contracts are looked up."""
    contracts = _contracts(table, rules, [LineUp(line_up.bidders) for line_up in line_ups], deals)
    new = contracts[:2]
    for own, before in zip(contracts[2:], contracts, strict=False):
        if own.places is before.places:
            differing = np.flatnonzero(own.codes != before.codes)
            own = _Contracts(own.codes.take(differing), own.places.take(differing))
        new.append(own)
    codes, places = zip(*new, strict=True)
    results = np.empty((len(line_ups), len(deals)), np.uint32)
    for index, keys in enumerate(
        results_of(table, rules, line_ups[0].players, deals, codes, places)
    ):
        if index >= 2:
            results[index] = results[index - 2]
        results[index][places[index]] = keys
    return list(results)


def _contracts(
    table: Table, rules: Rules, line_ups: list[LineUp], deals: Deals
) -> list[_Contracts]:
    """The code of the contract that each line-up reaches on each deal.

    All turns before a take are passes, so one poll of a side serves against every opponent. But
    a poll asks about turns that may never come: Python bidders are spared it, and a fault in it
    counts only if it recurs in the real auctions.
    """
    polls: dict[Partners, int] = {}
    meetings = [[polls.setdefault(side, len(polls)) for side in each.bidders] for each in line_ups]
    sides = [LineUp((side,)) for side in polls]
    in_order = partial(_Contracts, places=np.arange(len(deals)))
    if all(table.vectorises(bidder, rules) for side in polls for bidder in side):
        with suppress(StrategyError):
            if len(sides) > 2 and (in_all := set(meetings[0]).intersection(*meetings)):
                as_ns, as_ew = _replies(table, rules, sides, sides[rival := min(in_all)], deals)
                return [as_ns[ns] if ew == rival else as_ew[ew] for ns, ew in meetings]
            polled = table.play(rules, sides, deals, ["first_takes"])
            return [in_order(np.minimum(polled[ns, 0], polled[ew, 1])) for ns, ew in meetings]
    return list(map(in_order, table.play(rules, line_ups, deals, ["contract_code"])[:, 0]))


def _replies(
    table: Table, rules: Rules, sides: list[LineUp], rival: LineUp, deals: Deals
) -> list[list[_Contracts]]:
    """The contracts of each side against one rival, as N-S and then as E-W.

    The deals are sorted by the rival's take, and then by what it would take in the side's place.
    So the auctions of a block mostly end together, and its later turns are left out.
    """
    takes = table.play(rules, [rival], deals, ["first_takes"])[0]
    orders = np.argsort((takes[::-1] * TO_REPLY + takes).astype(np.uint16), kind="stable")
    unknown = np.full(len(deals), TO_REPLY, np.uint32)
    asked = deals.only(orders.ravel()).with_first_takes(
        ns=np.r_[unknown, takes[0, orders[1]]], ew=np.r_[takes[1, orders[0]], unknown]
    )
    codes = table.play(rules, sides, asked, ["contract_code"]).reshape(len(sides), 2, -1)
    return [[_Contracts(own, order) for own in codes[:, team]] for team, order in enumerate(orders)]
