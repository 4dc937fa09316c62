from belote_sim import Cards, player


@player(compile=False)
def ace_first(view):
    """Names a class of the product, whose code the first release hashed too."""
    return (view.legal & Cards.parse("AS AH AD AC") or view.legal).lowest()
