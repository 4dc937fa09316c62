"""The shipped bidders, to be called with a view from plain or compiled code, or put in a team."""

from belote_sim.game.contree import CONTREE
from belote_sim.plugins.catalogue import shipped

__all__ = [
    "always",
    "contree_always",
    "contree_coached",
    "contree_doubler",
    "contree_expert",
    "contree_folk",
    "contree_never",
    "contree_points",
    "contree_random",
    "expert",
    "folk",
    "never",
    "points",
    "random",
    "table",
    "tuned",
]

always = shipped("bidder", "always")
expert = shipped("bidder", "expert")
folk = shipped("bidder", "folk")
never = shipped("bidder", "never")
points = shipped("bidder", "points")
random = shipped("bidder", "random")
table = shipped("bidder", "table")
tuned = shipped("bidder", "tuned")

contree_always = shipped("bidder", "always", CONTREE)
contree_coached = shipped("bidder", "coached", CONTREE)
contree_doubler = shipped("bidder", "doubler", CONTREE)
contree_expert = shipped("bidder", "expert", CONTREE)
contree_folk = shipped("bidder", "folk", CONTREE)
contree_never = shipped("bidder", "never", CONTREE)
contree_points = shipped("bidder", "points", CONTREE)
contree_random = shipped("bidder", "random", CONTREE)
