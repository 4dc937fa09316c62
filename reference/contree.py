"""The plain referee's auction and score for Contrée. Calls are strings such as "100H"."""

from collections import namedtuple

LEVELS = ["80", "90", "100", "110", "120", "130", "140", "150", "160", "capot"]
NAMED = ["S", "H", "D", "C", "NT", "AT"]
BIDS = {level + named: (level, named) for level in LEVELS for named in NAMED}
Won = namedtuple("Won", "turn level suit times_doubled")
Side = namedtuple("Side", "trick_points declared belote")


def is_over(calls):
    if calls[-1:] == ["redouble"]:
        return True
    return len(calls) >= 4 and calls[-3:] == ["pass"] * 3


def standing(calls):
    """The last bid, or None."""
    for turn in reversed(range(len(calls))):
        if calls[turn] in BIDS:
            doubles = calls.count("double") + calls.count("redouble")
            return Won(turn, *BIDS[calls[turn]], doubles)
    return None


def legal_calls(calls, named="SHDC"):
    bid = standing(calls)
    if bid is None:
        return ["pass", *(level + suit for level in LEVELS for suit in named)]
    is_ours = (len(calls) - bid.turn) % 2 == 0
    if bid.times_doubled:
        return ["pass", "redouble"] if is_ours else ["pass"]
    higher = [level + suit for level in LEVELS[LEVELS.index(bid.level) + 1 :] for suit in named]
    return ["pass", *higher] if is_ours else ["pass", "double", *higher]


def outcome(calls):
    """The bid that won a finished auction, or None. Any illegal call fails an assertion."""
    for turn, call in enumerate(calls):
        assert not is_over(calls[:turn]) and call in legal_calls(calls[:turn], NAMED)
    assert is_over(calls)
    return standing(calls)


def score(bid, taker, defence, rules):
    """The outcome, and the taker's and the defence's scores before any rounding."""

    def total(side):
        return side.trick_points + side.declared + (side.belote if rules["belote_counts"] else 0)

    has_capot = taker.trick_points == 252
    if bid.level == "capot":
        value, made = int(rules["capot_bid"]), has_capot
    else:
        value = int(bid.level)
        made = total(taker) >= value
        if rules["beat_defence"] and total(taker) <= total(defence):
            made = False
    times = [1, 2, int(rules["redouble"])][bid.times_doubled]
    winner, loser = (taker, defence) if made else (defence, taker)

    bonuses = taker.declared + defence.declared + winner.belote
    if rules["failed_belote"] == "defence":
        bonuses += loser.belote
    left = loser.belote if rules["failed_belote"] == "kept" else 0
    if rules["scoring"] == "bid":
        won, left = value * times, 0
    elif value == 500:
        won = 500 * times + bonuses
    elif made and times == 1:
        won, left = value + sum(winner), sum(loser)
    elif rules["doubled"] == "all":
        won = (int(rules["base"]) + value) * times + bonuses
    else:
        won = int(rules["base"]) + value * times + bonuses + (90 if has_capot else 0)
    return ("made", won, left) if made else ("failed", left, won)
