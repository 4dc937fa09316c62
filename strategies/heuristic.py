"""A club player's rules of card play, with a perfect memory for the cards.

Each rule gives two sets: the card is the highest of the first or, if that is empty, the lowest of
the second. In SIMD lanes every rule is worked out for every deal, so the card is picked only once.
"""

from belote_sim import ALL_TRUMP, NO_TRUMP, SUITS, Card, Cards, PlayView, player

Choice = tuple[Cards, Cards]


def _highest_of(cards: Cards) -> Choice:
    return cards, cards


def _lowest_of(cards: Cards) -> Choice:
    return cards - cards, cards


def _lead(view: PlayView, trumps_to_partner: bool, aces_first: bool, singletons: bool) -> Choice:
    trumps, plain = view.hand & view.trumps, view.hand - view.trumps
    left, right = view.may_hold(view.left), view.may_hold(view.right)
    masters, none = view.hand.unbeaten_by(left | right), trumps - trumps

    to_draw = trumps if view.we_took and (left | right) & view.trumps else none
    may_lead_small = len(trumps) >= 2 if view.taker == view.seat else trumps_to_partner
    small = to_draw - trumps.nines - trumps.tens - trumps.aces if may_lead_small else none

    safe = plain
    if left & view.trumps:
        safe = safe.in_suits_of(left)
    if right & view.trumps:
        safe = safe.in_suits_of(right)
    to_cash = safe & masters if not small and (aces_first or view.trick_number > 2) else none

    cheap = plain - plain.tens - plain.aces
    in_defence = none if view.we_took else cheap
    opened = in_defence.in_suits_of(view.leads)  # open no new suit for the taker
    alone = in_defence & plain.singletons if singletons and trumps else none
    unguarding = cheap.in_suits_of(plain.tens)
    high = to_draw if masters & to_draw else to_cash
    return high, small or opened or alone or cheap - unguarding or cheap or view.hand


def _lead_without_ruffs(view: PlayView) -> Choice:
    """Masters keep, so the first job is to make a long suit good while the others are stopped."""
    hand = view.hand
    theirs = view.may_hold(view.left) | view.may_hold(view.right)
    masters = hand.unbeaten_by(theirs)
    longest = hand - hand
    for suit in SUITS:
        if len(hand.of(suit)) + len(masters.of(suit)) > len(longest) + len(longest & masters):
            longest = hand.of(suit)
    if longest & masters:
        return _highest_of(longest & masters)
    if masters and len(masters) * 2 >= len(hand):
        return _highest_of(masters)
    partners = hand.in_suits_of(view.leads & view.played_by(view.partner))
    return _lowest_of(partners - _seconds(view) or longest - _seconds(view) or hand)


def _seconds(view: PlayView) -> Cards:
    """The second card of each suit, which is worth guarding."""
    return view.hand.nines if view.trump_suit == ALL_TRUMP else view.hand.tens


def _follow_without_ruffs(view: PlayView) -> Choice:
    legal = view.legal
    answers = view.may_hold(view.left).of(view.led.suit) if view.trick_size < 3 else legal - legal
    if view.partner_is_winning and not answers.beating(view.best):
        return legal - view.masters, legal
    if sure := view.winning.unbeaten_by(answers):
        return sure - view.masters, sure
    seconds = _seconds(view) - view.masters
    guards = (view.hand - seconds).singletons.in_suits_of(seconds)
    return _lowest_of(legal - guards - seconds - view.masters or legal - view.masters or legal)


def _least_needed(view: PlayView) -> Cards:
    """The cheap cards, but not the last guard of a ten if another will do."""
    hand, legal = view.hand, view.legal
    guards = (hand - hand.tens).singletons.in_suits_of(hand.tens - view.masters)
    return legal - guards - view.trumps - legal.tens - legal.aces or legal


def _follow(view: PlayView) -> Choice:
    legal, suit = view.legal, view.led.suit
    # Only the opponent on the left can still play, and only if this is not the last card.
    threats = view.may_hold(view.left) if view.trick_size < 3 else legal - legal
    answers = threats.of(suit) or threats & view.trumps

    if view.partner_is_winning and not answers.beating(view.best):
        plain = legal - view.trumps
        gifts = plain - view.masters or plain or legal - view.masters - legal.nines
        return gifts, legal

    sure = view.winning.unbeaten_by(answers)
    if answers & view.trumps:
        sure &= view.trumps
    return sure if sure - view.trumps else sure - view.masters, sure or _least_needed(view)


@player(contracts="all")
def heuristic(
    view: PlayView, trumps_to_partner: bool = True, aces_first: bool = True, singletons: bool = True
) -> Card:
    """Draw trumps when we took, cash masters, load partner's sure tricks, and guard tens.

    The parameters are habits on lead: a small trump to partner's take, masters in the first two
    tricks, and a singleton in defence. At no trump and all trump it sets up its best suit.
    """
    if view.trump_suit in (NO_TRUMP, ALL_TRUMP):
        high, low = _lead_without_ruffs(view) if view.is_leading else _follow_without_ruffs(view)
    elif view.is_leading:
        high, low = _lead(view, trumps_to_partner, aces_first, singletons)
    else:
        high, low = _follow(view)
    return high.highest() if high else low.lowest()
