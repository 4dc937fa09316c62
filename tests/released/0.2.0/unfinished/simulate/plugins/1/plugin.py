from belote_sim import PASS, bidder, player


@bidder
def jack(view, length: int = 3):
    """Take a face-up jack with enough of its suit."""
    suit = view.face_up.suit
    if view.round == 1 and view.face_up.is_jack and len(view.hand.of(suit)) + 1 >= length:
        return suit
    return PASS


@player
def thrifty(view):
    """Win as cheaply as possible, or give the least away."""
    if view.winning and not view.partner_is_winning:
        return view.winning.lowest()
    return view.legal.lowest()
