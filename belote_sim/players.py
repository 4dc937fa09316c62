"""The shipped players, to be called with a view from plain or compiled code, or put in a team."""

from belote_sim.strategy.catalogue import shipped

__all__ = ["greedy", "heuristic", "learned", "oracle", "random", "search"]

greedy = shipped("player", "greedy")
heuristic = shipped("player", "heuristic")
learned = shipped("player", "learned")
oracle = shipped("player", "oracle")
random = shipped("player", "random")
search = shipped("player", "search")
