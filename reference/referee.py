"""A slow, plain referee that shares no code with the product. Cards are strings such as "JH"."""

from reference import contree

SEATS = "NESW"
TEAM = {"N": "NS", "S": "NS", "E": "EW", "W": "EW"}
OTHER = {"NS": "EW", "EW": "NS"}
PACK = [rank + suit for suit in "SHDC" for rank in "789TJQKA"]
TRUMP_POINTS = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}
PLAIN_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
NO_TRUMP_POINTS = PLAIN_POINTS | {"A": 19}
ALL_TRUMP_POINTS = {"7": 0, "8": 0, "Q": 1, "K": 3, "T": 5, "A": 6, "9": 9, "J": 14}

CLASSIC = {
    "must_ruff": "true",
    "must_overtrump": "true",
    "must_undertrump": "true",
    "rise_over_partner": "true",
    "belote_counts": "true",
    "tie": "fails",
    "failed_belote": "lost",
    "rounding": "1",
    "declarations": "false",
    "target": "501",
    "both_reach": "extra_deal",
    "direction": "clockwise",
    "tied_belote": "kept",
    "length": "0",
    "shuffle": "full",
    "auction": "face_up",
    "scoring": "points_and_bid",
    "base": "160",
    "doubled": "all",
    "redouble": "4",
    "capot_bid": "500",
    "beat_defence": "false",
    "contracts": "suits",
    "forced_take": "none",
}
_CONTREE = "auction=contree,must_undertrump=false,rounding=10,both_reach=higher"
CHANGES = {
    "classic": "",
    "casual": "must_ruff=false,must_overtrump=false,rise_over_partner=false,belote_counts=false",
    "ffb": "tie=held,failed_belote=kept,target=1000,both_reach=higher",
    "contree": f"{_CONTREE},failed_belote=defence,target=2000",
    "coinche": f"{_CONTREE},failed_belote=kept,target=3000,declarations=true,"
    "capot_bid=250,beat_defence=true",
}


def read_rules(text):
    preset, _, own = text.partition(":")
    rules = dict(CLASSIC)
    for item in f"{CHANGES[preset]},{own}".split(","):
        if item:
            key, value = item.split("=")
            rules[key] = value
    return {k: {"true": True, "false": False}.get(v, v) for k, v in rules.items()}


def after(seat, steps=1):
    return SEATS[(SEATS.index(seat) + steps) % 4]


def next_seat(record, seat, steps=1):
    """The seat so many turns later, the way round that the record's table plays."""
    clockwise = read_rules(record.get("rules", "classic"))["direction"] == "clockwise"
    return after(seat, steps if clockwise else -steps)


def scale(card, trumps):
    """The points of each rank in its suit, from the weakest. Trumps are a suit, NT or AT."""
    without_a_suit = {"NT": NO_TRUMP_POINTS, "AT": ALL_TRUMP_POINTS}
    return without_a_suit.get(trumps, TRUMP_POINTS if card[1] == trumps else PLAIN_POINTS)


def worth(card, trumps):
    return scale(card, trumps)[card[0]]


def strength(card, trumps):
    return list(scale(card, trumps)).index(card[0])


def winning_card(trick, trumps):
    contenders = [c for c in trick if c[1] == trumps] or [c for c in trick if c[1] == trick[0][1]]
    return max(contenders, key=lambda card: strength(card, trumps))


def legal(hand, trick, trumps, rules):
    if not trick:
        return list(hand)
    best = winning_card(trick, trumps)
    partner_wins = len(trick) >= 2 and best == trick[-2]
    following = [c for c in hand if c[1] == trick[0][1]]
    own_trumps = [c for c in hand if c[1] == trumps]
    higher = [c for c in own_trumps if winning_card([*trick, c], trumps) == c]
    if following and trumps == "AT":
        higher = [c for c in following if strength(c, trumps) > strength(best, trumps)]
        return following if partner_wins and not rules["rise_over_partner"] else higher or following
    if following:
        if trick[0][1] != trumps or (partner_wins and not rules["rise_over_partner"]):
            return following
        return higher or following
    if partner_wins or not own_trumps:
        return list(hand)
    if best[1] != trumps:
        return own_trumps if rules["must_ruff"] else list(hand)
    if higher:
        return higher if rules["must_overtrump"] else own_trumps
    return own_trumps if rules["must_undertrump"] else list(hand)


def is_contree(record):
    return read_rules(record.get("rules", "classic"))["auction"] == "contree"


def contract(record):
    """The taker, the trumps and the eight-card hands, or None for a passed deal."""
    bids = record["bids"]
    if any(bid.endswith(("NT", "AT")) for bid in bids):
        assert read_rules(record["rules"])["contracts"] == "all"
    if is_contree(record):
        hands = {seat: hand.split() for seat, hand in record["hands"].items()}
        assert sorted(card for hand in hands.values() for card in hand) == sorted(PACK)
        assert all(len(hand) == 8 for hand in hands.values())
        if (won := contree.outcome(bids)) is None:
            return None
        return next_seat(record, record["dealer"], 1 + won.turn), won.suit, hands
    dealt = " ".join([*record["hands"].values(), record["face_up"], record["stock"]]).split()
    assert sorted(dealt) == sorted(PACK)
    assert all(len(hand.split()) == 5 for hand in record["hands"].values())
    assert set(bids[:-1]) <= {"pass"} and len(bids) <= 8
    rules = read_rules(record.get("rules", "classic"))
    if rules["forced_take"] == "jack" and record["face_up"][0] == "J":
        assert bids == [record["face_up"][1]]
    if bids[-1] == "pass":
        assert len(bids) == 8
        return None
    trumps, taker = bids[-1], next_seat(record, record["dealer"], len(bids))
    assert (trumps == record["face_up"][1]) == (len(bids) <= 4)
    hands = {seat: hand.split() for seat, hand in record["hands"].items()}
    hands[taker].append(record["face_up"])
    stock = record["stock"].split()
    for step in (1, 2, 3, 4):
        hand = hands[next_seat(record, record["dealer"], step)]
        while len(hand) < 8:
            hand.append(stock.pop(0))
    return taker, trumps, hands


def turns(record):
    """Before each card: the seat, all hands, the trick so far, the legal cards, and the card."""
    rules = read_rules(record.get("rules", "classic"))
    _, trumps, hands = contract(record)
    seat, trick = next_seat(record, record["dealer"]), []
    for card in record["play"].split():
        allowed = legal(hands[seat], trick, trumps, rules)
        assert card in allowed
        yield seat, {s: list(h) for s, h in hands.items()}, list(trick), allowed, card
        hands[seat].remove(card)
        trick.append(card)
        seat = next_seat(record, seat)
        if len(trick) == 4:
            seat, trick = next_seat(record, seat, trick.index(winning_card(trick, trumps))), []


def declarations_of(hand, trumps):
    """Each declaration of a hand, as its rank, its points and its cards."""
    found, rest = [], set(hand)
    order = "JQKTA" if trumps == "NT" else "QKTA9J"
    for place, rank in enumerate(order):
        four = {rank + suit for suit in "SHDC"}
        if four <= rest:
            found.append(((1, place), {order[-1]: 200, order[-2]: 150}.get(rank, 100), four))
            rest -= four
    for suit in "SHDC":
        for run in "".join(r if r + suit in rest else " " for r in "789TJQKA").split():
            if len(run) >= 3:
                points = {3: 20, 4: 50}.get(len(run), 100)
                rank = (0, points, "789TJQKA".index(run[-1]), suit == trumps)
                found.append((rank, points, {r + suit for r in run}))
    return found


def shown(hands, trumps):
    """The scoring team's points by team, and its cards by seat."""
    held = {seat: declarations_of(hand, trumps) for seat, hand in hands.items()}
    best = {team: max((d[0] for seat in team for d in held[seat]), default=()) for team in OTHER}
    if best["NS"] == best["EW"]:
        return {}, {}
    team = max(best, key=best.get)
    cards = {seat: {card for d in held[seat] for card in d[2]} for seat in team}
    return {team: sum(d[1] for seat in team for d in held[seat])}, cards


def judge(record):
    """What `replay --json` should say of a finished deal. Any illegal move fails an assertion."""
    rules = read_rules(record.get("rules", "classic"))
    points, tricks, belote = ({"NS": 0, "EW": 0} for _ in range(3))
    if contract(record) is None:
        assert not record.get("play")
        told = {"outcome": "passed", "points": points, "tricks": tricks, "score": belote, "held": 0}
        if rules["declarations"]:
            told["declarations"] = points
        return told
    taker, trumps, hands = contract(record)
    for seat, _, trick, _, card in turns(record):
        if len(trick) == 3:
            full = [*trick, card]
            winner = TEAM[next_seat(record, seat, 1 + full.index(winning_card(full, trumps)))]
            points[winner] += sum(worth(c, trumps) for c in full)
            tricks[winner] += 1
    assert sum(tricks.values()) == 8
    points[winner] += 10 + 90 * (tricks[winner] == 8)
    for seat, hand in hands.items():
        for suit in "SHDC":
            if trumps in (suit, "AT") and "K" + suit in hand and "Q" + suit in hand:
                belote[TEAM[seat]] += 20

    told = {"points": dict(points), "tricks": tricks}
    if rules["declarations"]:
        told["declarations"] = {"NS": 0, "EW": 0} | shown(hands, trumps)[0]
        for team, value in told["declarations"].items():
            points[winner if tricks[winner] == 8 else team] += value

    us, them = TEAM[taker], OTHER[TEAM[taker]]
    total = {team: points[team] + belote[team] * rules["belote_counts"] for team in points}
    if total[us] == total[them]:
        outcome = {"fails": "failed"}.get(rules["tie"], rules["tie"])
    else:
        outcome = "made" if total[us] > total[them] else "failed"
    score, held = {team: points[team] + belote[team] for team in points}, 0
    if is_contree(record):
        sides = [
            contree.Side(told["points"][t], points[t] - told["points"][t], belote[t])
            for t in (us, them)
        ]
        outcome, score[us], score[them] = contree.score(
            contree.outcome(record["bids"]), *sides, rules
        )
    elif outcome == "held" and rules["tied_belote"] == "held":
        score[us], held = 0, points[us] + belote[us]
    elif outcome == "held":
        score[us], held = belote[us], points[us]
    elif outcome == "failed":
        score[us] = belote[us] if rules["failed_belote"] == "kept" else 0
        score[them] += points[us] + (belote[us] if rules["failed_belote"] == "defence" else 0)
    if rules["rounding"] == "10":
        score = {team: int(value / 10 + 0.5) * 10 for team, value in score.items()}
        held = int(held / 10 + 0.5) * 10
    return {"outcome": outcome, **told, "score": score, "held": held}


def undealt(record):
    return [] if is_contree(record) else [record["face_up"], *record["stock"].split()]


def gathered(record):
    """The pack from the top after a deal, by the team whose pile is on top, if it was played."""
    if contract(record) is None:
        seats = [next_seat(record, record["dealer"], step) for step in (1, 2, 3, 4)]
        hands = [c for seat in seats for c in sorted(record["hands"][seat].split(), key=PACK.index)]
        return {None: [*hands, *undealt(record)]}
    trumps, piles = contract(record)[1], {"NS": [], "EW": []}
    for seat, _, trick, _, card in turns(record):
        if len(trick) == 3:
            full = [*trick, card]
            piles[TEAM[next_seat(record, seat, 1 + full.index(winning_card(full, trumps)))]] += full
    return {team: piles[team] + piles[OTHER[team]] for team in piles}


def is_dealt_from(pack, record):
    hands, rest = {seat: set() for seat in SEATS}, list(pack)
    for packet in (3, 2, 3) if is_contree(record) else (3, 2):
        for step in (1, 2, 3, 4):
            hands[next_seat(record, record["dealer"], step)].update(rest[:packet])
            del rest[:packet]
    same_hands = all(hands[seat] == set(record["hands"][seat].split()) for seat in SEATS)
    return same_hands and rest == undealt(record)


def cuts_between(last, record):
    """Each pile on top and legal cut that makes this deal from the cards of the last one."""
    return [
        (top, cut)
        for top, pack in gathered(last).items()
        for cut in range(3, 30)
        if is_dealt_from(pack[cut:] + pack[:cut], record)
    ]


def judge_match(deals):
    """The totals before each deal and at the end. The match must end with the last deal."""
    rules = read_rules(deals[0]["rules"])
    target = int(rules["target"])
    totals, held, extra_owed = {"NS": 0, "EW": 0}, 0, rules["both_reach"] == "extra_deal"
    standings, played = [], 0
    for index, record in enumerate(deals):
        standings.append(totals | {"held": held})
        assert record["dealer"] == next_seat(record, deals[0]["dealer"], index)
        if index and rules["shuffle"] == "cut":
            assert cuts_between(deals[index - 1], record)
        result = judge(record)
        over = False
        if result["outcome"] != "passed":
            totals = {team: totals[team] + result["score"][team] for team in totals}
            takers = TEAM[contract(record)[0]]
            if result["outcome"] == "held":
                held += result["held"]
            else:
                totals[takers if result["outcome"] == "made" else OTHER[takers]] += held
                held = 0
            played += 1
            if rules["length"] != "0":
                over = played >= int(rules["length"]) and totals["NS"] != totals["EW"]
            elif min(totals.values()) >= target and extra_owed:
                extra_owed = False
            else:
                over = max(totals.values()) >= target and totals["NS"] != totals["EW"]
        assert over == (index == len(deals) - 1)
    return [*standings, totals]
