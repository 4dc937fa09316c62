"""Which hands should name no trump or all trump, in either auction.

A hand is told by its *tops* and *seconds*: aces and tens at no trump, and jacks and nines at all
trump. Each contract is set against the pass or the suit that the rest of the study advises.
"""
