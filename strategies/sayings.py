"""What club players say about card play. Each is `learned`, but it always obeys one saying; or with
`obey=false`, it never does. Where the saying has nothing to say, both play as `learned`.

`learned(view.only(cards))` is its favourite among some cards. To test a saying of your own, copy
one of these into a file, rename it, and take `learned` from `belote_sim.players`.
"""

from learned import learned

from belote_sim import Card, Cards, PlayView, player


def _they_may_hold_trumps(view: PlayView) -> bool:
    return bool((view.may_hold(view.left) | view.may_hold(view.right)) & view.trumps)


def _follows_a_side_suit(view: PlayView) -> bool:
    return bool(view.hand.of(view.led.suit) - view.trumps)


@player
def saying_draw_trumps(view: PlayView, obey: bool = True) -> Card:
    """Draw trumps first: in the first four tricks, the taker leads two rounds before any other."""
    is_early = view.trick_number <= 4 and len(view.leads & view.trumps) < 2
    if view.is_leading and view.taker == view.seat and is_early and _they_may_hold_trumps(view):
        return learned(view.only(view.trumps if obey else view.hand - view.trumps))
    return learned(view)


@player
def saying_trumps_to_partner(view: PlayView, obey: bool = True) -> Card:
    """Lead trumps to partner's take, if nobody has led them yet."""
    is_first = not view.leads & view.trumps and _they_may_hold_trumps(view)
    if view.is_leading and view.taker == view.partner and is_first:
        return learned(view.only(view.trumps if obey else view.hand - view.trumps))
    return learned(view)


@player
def saying_no_trumps_in_defence(view: PlayView, obey: bool = True) -> Card:
    """In defence, never be the first to lead trumps."""
    if view.is_leading and not view.we_took and not view.leads & view.trumps:
        return learned(view.only(view.hand - view.trumps if obey else view.trumps))
    return learned(view)


@player
def saying_not_from_an_ace(view: PlayView, obey: bool = True) -> Card:
    """Never lead away from an ace. Only a suit that it means to lead anyway counts."""
    card, aces = learned(view), view.hand.aces - view.trumps
    guards = view.hand.in_suits_of(aces) - aces
    if view.is_leading and guards.of(card.suit):
        return learned(view.only(view.hand - guards if obey else guards.of(card.suit)))
    return card


@player
def saying_aces_first(view: PlayView, obey: bool = True) -> Card:
    """Cash your aces early: lead a side ace in the first two tricks."""
    aces = view.hand.aces - view.trumps
    if view.is_leading and view.trick_number <= 2:
        return learned(view.only(aces if obey else view.hand - aces))
    return learned(view)


@player
def saying_singleton(view: PlayView, obey: bool = True) -> Card:
    """In defence, with a trump to ruff with, lead a small singleton in the first three tricks."""
    unled = view.hand - view.hand.in_suits_of(view.leads) - view.trumps
    singletons = unled.singletons - unled.aces - unled.tens
    if view.is_leading and not view.we_took and view.trick_number <= 3 and view.hand & view.trumps:
        return learned(view.only(singletons if obey else view.hand - singletons))
    return learned(view)


@player
def saying_return_the_suit(view: PlayView, obey: bool = True) -> Card:
    """Return partner's suit: lead a side suit that partner opened and nobody has led since."""
    opened = view.leads.singletons & view.played_by(view.partner)
    returns = view.hand.in_suits_of(opened - view.trumps)
    if view.is_leading:
        return learned(view.only(returns if obey else view.hand - returns))
    return learned(view)


@player
def saying_second_hand_low(view: PlayView, obey: bool = True) -> Card:
    """Second hand low: follow to a side suit with the lowest card, though another would win."""
    if view.trick_size == 1 and _follows_a_side_suit(view) and view.winning:
        low = view.legal.lowest()
        return low if obey else learned(view.only(view.winning - low))
    return learned(view)


@player
def saying_third_hand_high(view: PlayView, obey: bool = True) -> Card:
    """Third hand high: follow to a side suit with the highest card, if that beats the trick."""
    if view.trick_size == 2 and _follows_a_side_suit(view) and view.winning:
        high = view.legal.highest()
        return high if obey else learned(view.only(view.legal - high))
    return learned(view)


@player
def saying_ten_on_the_ace(view: PlayView, obey: bool = True) -> Card:
    """Put your ten on partner's ace, when you follow to a side suit."""
    if view.partner_is_winning and view.best.is_ace and _follows_a_side_suit(view):
        return learned(view.only(view.legal.tens if obey else view.legal - view.legal.tens))
    return learned(view)


def _first_discard(view: PlayView, seat: int) -> Cards:
    """The first side card that a seat threw on a winning lead of its partner's, or nothing."""
    thrown = view.trick - view.trick
    for number in range(1, view.trick_number):
        trick = view.played_in(number)
        own, lead = trick & view.played_by(seat), trick & view.leads & view.played_by(seat ^ 2)
        if lead and not trick.beating(lead.highest()) and not thrown:
            thrown = own - own.in_suits_of(lead) - view.trumps
    return thrown


def _small(cards: Cards) -> Cards:
    return cards.sevens | cards.eights | cards.nines


def _call(view: PlayView, card: Card) -> Card:
    """Throw a small card from beside an ace. With none, try not to seem to ask for anything."""
    side_cards = view.hand - view.trumps
    calls = _small(side_cards).in_suits_of(side_cards.aces)
    false_calls = _small(side_cards).in_suits_of(view.unseen.aces)
    quiet = side_cards - false_calls - side_cards.aces - side_cards.tens
    if calls or (card in false_calls and quiet):
        return learned(view.only(calls or quiet))
    return card


@player
def saying_appel(view: PlayView, obey: bool = True) -> Card:
    """Call for your ace: a 7, 8 or 9 as the first discard on partner's trick asks for that suit."""
    card = learned(view)
    if not obey or card.is_trump or card in view.masters or card.is_ten:
        return card  # drawing trumps, cashing a winner and giving partner points come first
    if view.is_leading:
        call = _small(_first_discard(view, view.partner)).in_suits_of(view.unseen.aces)
        return learned(view.only(view.hand.in_suits_of(call)))
    is_a_discard = view.trick_size == 2 and card.suit != view.led.suit
    if is_a_discard and view.partner_is_winning and not _first_discard(view, view.seat):
        return _call(view, card)
    return card
