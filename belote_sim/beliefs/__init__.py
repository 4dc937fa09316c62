"""Where the hidden cards probably are, given the bids and every card played."""
