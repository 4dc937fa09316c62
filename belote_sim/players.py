"""The shipped players, to be called with a view from plain or compiled code, or put in a team."""

from belote_sim.plugins.catalogue import shipped

__all__ = [
    "greedy",
    "heuristic",
    "learned",
    "oracle",
    "random",
    "saying_aces_first",
    "saying_appel",
    "saying_draw_trumps",
    "saying_no_trumps_in_defence",
    "saying_not_from_an_ace",
    "saying_return_the_suit",
    "saying_second_hand_low",
    "saying_singleton",
    "saying_ten_on_the_ace",
    "saying_third_hand_high",
    "saying_trumps_to_partner",
    "search",
]

greedy = shipped("player", "greedy")
heuristic = shipped("player", "heuristic")
learned = shipped("player", "learned")
oracle = shipped("player", "oracle")
random = shipped("player", "random")
search = shipped("player", "search")

saying_aces_first = shipped("player", "saying_aces_first")
saying_appel = shipped("player", "saying_appel")
saying_draw_trumps = shipped("player", "saying_draw_trumps")
saying_no_trumps_in_defence = shipped("player", "saying_no_trumps_in_defence")
saying_not_from_an_ace = shipped("player", "saying_not_from_an_ace")
saying_return_the_suit = shipped("player", "saying_return_the_suit")
saying_second_hand_low = shipped("player", "saying_second_hand_low")
saying_singleton = shipped("player", "saying_singleton")
saying_ten_on_the_ace = shipped("player", "saying_ten_on_the_ace")
saying_third_hand_high = shipped("player", "saying_third_hand_high")
saying_trumps_to_partner = shipped("player", "saying_trumps_to_partner")
