"""A club player's rules of card play, with a perfect memory for the cards."""

from belote_sim import Card, Cards, PlayView, player


def _lead(view: PlayView, trumps_to_partner: bool, aces_first: bool, singletons: bool) -> Card:
    trumps, plain = view.hand & view.trumps, view.hand - view.trumps
    left, right = view.may_hold(view.left), view.may_hold(view.right)
    theirs = left | right
    their_trumps = theirs & view.trumps
    masters = view.hand.unbeaten_by(theirs)

    if view.we_took and their_trumps and trumps:
        if masters & trumps:
            return trumps.highest()
        small = trumps - trumps.nines - trumps.tens - trumps.aces
        if small and (len(trumps) >= 2 if view.taker == view.seat else trumps_to_partner):
            return small.lowest()

    safe = plain
    if left & view.trumps:
        safe = safe.in_suits_of(left)
    if right & view.trumps:
        safe = safe.in_suits_of(right)
    if safe & masters and (aces_first or view.trick_number > 2):
        return (safe & masters).highest()

    cheap = plain - plain.tens - plain.aces
    if not view.we_took and cheap.in_suits_of(view.leads):  # open no new suit for the taker
        return cheap.in_suits_of(view.leads).lowest()
    if singletons and trumps and not view.we_took and cheap & plain.singletons:
        return (cheap & plain.singletons).lowest()
    return (cheap - cheap.in_suits_of(plain.tens) or cheap or view.hand).lowest()


def _give_least(view: PlayView, cards: Cards) -> Card:
    """The cheapest card, but not the last guard of a ten if another will do."""
    hand = view.hand
    guards = (hand - hand.tens).singletons.in_suits_of(hand.tens - view.masters)
    spare = cards - guards - view.trumps - cards.tens - cards.aces
    return (spare or cards).lowest()


def _follow(view: PlayView) -> Card:
    legal, suit = view.legal, view.led.suit
    # Only the opponent on the left can still play, and only if this is not the last card.
    threats = view.may_hold(view.left) if view.trick_size < 3 else legal - legal
    answers = threats.of(suit) or threats & view.trumps

    if view.partner_is_winning and not answers.beating(view.best):
        plain = legal - view.trumps
        gifts = plain - view.masters or plain or legal - view.masters - legal.nines
        return gifts.highest() if gifts else legal.lowest()

    sure = view.winning.unbeaten_by(answers)
    if answers & view.trumps:
        sure &= view.trumps
    if sure - view.trumps:
        return sure.highest()
    if sure:
        return (sure - view.masters).highest() if sure - view.masters else sure.lowest()
    return _give_least(view, legal)


@player
def heuristic(
    view: PlayView, trumps_to_partner: bool = True, aces_first: bool = True, singletons: bool = True
) -> Card:
    """Draw trumps when we took, cash masters, load partner's sure tricks, and guard tens.

    The parameters are habits on lead: a small trump to partner's take, masters in the first two
    tricks, and a singleton in defence.
    """
    if view.is_leading:
        return _lead(view, trumps_to_partner, aces_first, singletons)
    return _follow(view)
