"""The shipped bidders, to be called with a view from plain or compiled code, or put in a team."""

from belote_sim.plugins.catalogue import shipped

__all__ = ["always", "expert", "folk", "never", "points", "random", "table", "tuned"]

always = shipped("bidder", "always")
expert = shipped("bidder", "expert")
folk = shipped("bidder", "folk")
never = shipped("bidder", "never")
points = shipped("bidder", "points")
random = shipped("bidder", "random")
table = shipped("bidder", "table")
tuned = shipped("bidder", "tuned")
