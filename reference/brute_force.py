"""Open-card play by trying everything, on the naive referee's rules."""

from reference import referee


def best_ends(record):
    """For each legal card after the record's play: the trick points of N-S and E-W."""
    rules, trumps = referee.read_rules(record["rules"]), referee.contract(record)[1]

    def after(hands, seat, trick, points, tricks, card):
        hands = hands | {seat: [c for c in hands[seat] if c != card]}
        trick, seat = [*trick, card], referee.after(seat)
        if len(trick) == 4:
            seat = referee.after(seat, trick.index(referee.winning_card(trick, trumps)))
            team = referee.TEAM[seat]
            tricks = tricks | {team: tricks[team] + 1}
            bonus = 0 if hands[seat] else 10 + 90 * (tricks[team] == 8)
            won = bonus + sum(referee.worth(c, trumps) for c in trick)
            trick, points = [], points | {team: points[team] + won}
        return hands, seat, trick, points, tricks

    def ends(hands, seat, trick, points, tricks):
        allowed = referee.legal(hands[seat], trick, trumps, rules)
        return {card: value(*after(hands, seat, trick, points, tricks, card)) for card in allowed}

    known = {}  # the same position is reached by many orders of play

    def value(hands, seat, trick, points, tricks):
        if not hands[seat]:
            return points
        position = repr((hands, seat, trick, points, tricks))
        if position not in known:
            us = referee.TEAM[seat]
            options = ends(hands, seat, trick, points, tricks).values()
            known[position] = max(options, key=lambda end: end[us] - end[referee.OTHER[us]])
        return known[position]

    nothing = {"NS": 0, "EW": 0}
    state = referee.contract(record)[2], referee.after(record["dealer"]), [], nothing, nothing
    for card in record["play"].split():
        state = after(*state, card)
    return ends(*state)
