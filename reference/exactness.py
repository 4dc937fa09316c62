"""Counts the deals on which the solver differs from brute force, or from colver."""

import random
from functools import partial

import belote_sim
from belote_sim.fields import JsonObject
from reference import referee
from reference.brute_force import best_ends
from reference.dealing import records
from reference.peers import COLVER_CARDS, COLVER_RULES, colver_deal

PLAY_OPTIONS = [
    "classic",
    "casual",
    *(f"classic:must_{duty}=false" for duty in ("ruff", "overtrump", "undertrump")),
    "classic:rise_over_partner=false",
    "classic:must_overtrump=false,must_undertrump=false",
]
# With no ruffs, only the duty to rise has an option.
NO_SUIT_OPTIONS = [
    ("NT", "contree:contracts=all"),
    ("AT", "contree:contracts=all,rise_over_partner=true"),
    ("AT", "contree:contracts=all,rise_over_partner=false"),
]


def endings(rules: str, count: int) -> list[JsonObject]:
    """Deals cut anywhere in the last four tricks. Up to half are heading for a capot."""
    played = records("always+random", "always+random", rules=rules, deals=count)
    played += records("points+greedy", "points+greedy", rules=rules, deals=12 * count)
    played = [record for record in played if record["play"]]
    capots = [record for record in played if max(record["score"].values()) > 200]
    chosen = [*capots[: count // 2], *played][:count]
    return [r | {"play": " ".join(r["play"].split()[: 16 + n % 15])} for n, r in enumerate(chosen)]


def endings_in(named: str, rules: str, count: int, tricks: int = 4) -> list[JsonObject]:
    """Deals of Contrée at NT or AT, cut anywhere in the last `tricks`. Half head for a capot."""
    chance = random.Random(1)
    lengths = (32 - 4 * tricks + number // 2 % (4 * tricks - 1) for number in range(count))
    return [played_in(named, rules, cards, chance, n % 2 == 1) for n, cards in enumerate(lengths)]


def played_in(
    named: str, rules: str, cards: int, chance: random.Random, swept: bool = False
) -> JsonObject:
    """A random deal of Contrée and so many random cards, by the referee alone. If it is `swept`,
    N-S hold most of the top cards, and E-W play their weakest and win no trick."""
    options, strength = referee.read_rules(rules), partial(referee.strength, trumps=named)
    while True:
        pack = sorted(referee.PACK, key=lambda card: swept * strength(card) + chance.gauss(0, 1.5))
        shuffled = [*chance.sample(pack[:16], 16), *chance.sample(pack[16:], 16)]
        hands = {seat: shuffled[8 * n : 8 * n + 8] for n, seat in enumerate("EWNS")}
        record = {"rules": rules, "dealer": chance.choice("NESW")}
        record["hands"] = {seat: " ".join(hand) for seat, hand in hands.items()}
        seat, play, trick = referee.after(record["dealer"]), [], []
        while len(play) < cards and not (swept and play and not trick and seat in "EW"):
            legal = referee.legal(hands[seat], trick, named, options)
            card = min(legal, key=strength) if swept and seat in "EW" else chance.choice(legal)
            hands[seat].remove(card)
            seat, play, trick = referee.after(seat), [*play, card], [*trick, card]
            if len(trick) == 4:
                winner = trick.index(referee.winning_card(trick, named))
                seat, trick = referee.after(seat, winner), []
        if len(play) == cards:
            return record | {"bids": [f"80{named}", "pass", "pass", "pass"], "play": " ".join(play)}


def against_brute_force(cut: list[JsonObject]) -> int:
    """How many endings differ, for any card or for the value alone."""
    solved = zip(cut, belote_sim.solve(cut, all_cards=True), belote_sim.solve(cut), strict=True)
    return sum(
        by_card.cards != best_ends(record) or by_card.points != alone.points
        for record, by_card, alone in solved
    )


def full_deals(count: int) -> list[JsonObject]:
    """`always` takes whatever it holds, so these are random deals with random trumps."""
    return [r | {"play": ""} for r in records("always", "always", rules=COLVER_RULES, deals=count)]


def against_colver(count: int) -> int:
    deals, wrong = full_deals(count), 0
    for record, ours in zip(deals, belote_sim.solve(deals, all_cards=True), strict=True):
        scores = colver_deal(record).solve_scores()["scores"]
        theirs = {COLVER_CARDS[card]: points for card, points in scores}
        wrong += theirs != {card: points.NS for card, points in ours.cards.items()}
    return wrong
