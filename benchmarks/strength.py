"""`learned` and `search` against the network of 0.2.0, in Contrée, and with no suit.

The seed is one that no tuning used.
"""

from functools import partial
from pathlib import Path
from time import process_time

import belote_sim
from belote_sim import bidders, network
from belote_sim.players import greedy, heuristic, learned, search
from belote_sim.stats.estimate import margin
from benchmarks.measuring import line
from reference.sure_blunders import checked_learned, checked_search
from training.lessons import learner_with
from training.no_suit_bidders import no_suit_bids, no_suit_takes

SEED = 424242
OLD = f"old={Path(__file__).parents[1] / 'tests/released/0.2.0/old_network/learned.py'}"
LADDER = [
    ("learned", "old.learned", "classic", "400k"),
    ("learned with heuristic", "old.learned with heuristic", "classic", "200k"),
    ("learned", "old.learned", "casual", "200k"),
    ("learned", "old.learned", "ffb:declarations=true", "200k"),
    ("learned", "heuristic", "classic", "200k"),
    ("old.learned", "heuristic", "classic", "200k"),
    ("search", "heuristic", "classic", "4k"),
    ("oracle", "search", "classic", "200"),
]
CURVE = [("search:worlds=16", "4k"), ("search:worlds=64", "4k"), ("search", "6k")]

compare = partial(belote_sim.compare, seed=SEED, top=0, load=OLD)


def ladder() -> None:
    for a, b, rules, deals in LADDER:
        result = compare(a, b, rules=rules, deals=deals)
        line(f"{a} against {b}, {rules}, {deals}", margin(result.margin))


def contree() -> None:
    weights = network.load_weights(Path(__file__).parents[1] / "strategies/learned.npz")
    face_up = learner_with(network.without_contree(weights)).using(careful=True)
    for title, a, b, against, bidder, rules, deals in [
        ("learned, face-up", learned, face_up, None, "expert", "contree", "100k"),
        ("each against heuristic", learned, face_up, heuristic, "expert", "contree", "50k"),
        ("learned, face-up", learned, face_up, None, "folk", "contree", "50k"),
        ("learned, face-up", learned, face_up, None, "expert", "coinche", "50k"),
        ("search, learned", search.using(worlds=64), learned, None, "expert", "contree", "2k"),
    ]:
        bids = getattr(bidders, f"contree_{bidder}")
        third = (bids, against) if against else None
        result = compare((bids, a), (bids, b), against=third, rules=rules, deals=deals)
        line(f"{title}, {bidder} bidding, {rules}, {deals}", margin(result.margin))


def no_suit() -> None:
    """Margins are for each deal dealt, and these bidders pass some."""
    searching = search.using(worlds=64)
    for preset, bidder in (("classic", no_suit_takes), ("contree", no_suit_bids)):
        for named, left_out in (("no trump", "all_trump"), ("all trump", "no_trump")):
            bids, rules = bidder.using(**{left_out: False}), f"{preset}:contracts=all"
            for a, b, deals in [
                (learned, heuristic, "20k"),
                (learned, greedy, "20k"),
                (searching, learned, "1k"),
            ]:
                result = compare((bids, a), (bids, b), rules=rules, deals=deals)
                line(
                    f"{named}, {preset}: {a.name} against {b.name}, {deals}", margin(result.margin)
                )
            result = compare((bids, checked_learned), (bids, learned), rules=rules, deals="4k")
            line("  mirrored deals with a sure blunder", f"{result.differing_deals} of 4,000")


def curve() -> None:
    for player, deals in CURVE:
        compare(player, "old.learned", deals=2)  # to compile
        began = process_time()
        result = compare(player, "old.learned", deals=deals)
        rate = 2 * result.deals / (process_time() - began)
        line(f"{player} against old.learned, {deals}", f"{margin(result.margin)}, {rate:.0f}/s")


def blunders() -> None:
    for own, checked, deals in [(learned, checked_learned, 20_000), (search, checked_search, 500)]:
        differing = compare(checked, own, deals=deals).differing_deals
        line(f"mirrored deals with a sure blunder of {own.name}", f"{differing} of {deals:,}")


def main() -> None:
    ladder()
    contree()
    no_suit()
    blunders()
    curve()
