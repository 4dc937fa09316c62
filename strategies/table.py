# Written by `belote-sim best-reply`, from:
#   teams = 'expert+learned'
#   rules = 'classic'
#   form = 'face-up'
#   name = 'table'
#   steps = 6
#   deals = 500000
#   seed = 1

from belote_sim import PASS, SUITS, BidView, Suit, bidder


@bidder
def table(
    view: BidView,
    jack: int = 20,
    nine: int = 13,
    ace: int = 8,
    ten: int = 8,
    trump: int = 8,
    side_ace: int = 3,
    side_ten: int = 1,
    belote: int = 6,
    face_up_jack: int = 12,
    face_up_nine: int = 2,
    round1_1: int = 32,
    round1_2: int = 30,
    round1_3: int = 31,
    round1_4: int = 27,
    round2_1: int = 29,
    round2_2: int = 30,
    round2_3: int = 27,
    round2_4: int = 30,
) -> Suit:
    """Count the hand with the face-up card, and take at a threshold for each round and position."""
    first = view.round == 1
    needed = round1_1 if first else round2_1
    if view.position == 2:
        needed = round1_2 if first else round2_2
    if view.position == 3:
        needed = round1_3 if first else round2_3
    if view.position == 4:
        needed = round1_4 if first else round2_4
    if first and view.face_up.is_jack:
        needed -= face_up_jack
    if first and view.face_up.is_nine:
        needed -= face_up_nine
    cards, bid = view.hand | view.face_up, PASS
    for suit in SUITS:
        trumps, side = cards.of(suit), cards - cards.of(suit)
        count = trump * len(trumps) + side_ace * len(side.aces) + side_ten * len(side.tens)
        count += (jack - trump if trumps.jacks else 0) + (nine - trump if trumps.nines else 0)
        count += (ace - trump if trumps.aces else 0) + (ten - trump if trumps.tens else 0)
        count += belote if trumps.kings and trumps.queens else 0
        if count >= needed and view.may_take(suit):
            bid, needed = suit, count + 1
    return bid
