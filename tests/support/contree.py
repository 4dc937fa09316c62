"""Deals of Contrée to try things on."""

import numpy as np

from belote_sim.engine import finished
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue

VARIANTS = [
    "contree",
    "coinche",
    "contree:base=162,doubled=bid,redouble=3,capot_bid=250,rounding=1",
    "coinche:scoring=bid,belote_counts=false,direction=counterclockwise",
    "classic:auction=contree,beat_defence=true,declarations=true",
]
RECORD = {
    "rules": "contree",
    "dealer": "W",
    "hands": {
        "N": "JH 9H TH AS 7D 8C KH 7S",
        "E": "KS QS TD 9D 7C QH 9S KD",
        "S": "AH 8S AD KC QC 8H JS QD",
        "W": "7H TS JD AC 9C 8D TC JC",
    },
    "bids": ["100H", "pass", "120H", "double", "pass", "pass", "pass"],
    "play": "JH QH 8H 7H",
}


def records(a="points", b="folk", rules="contree", deals=200, seed=1):
    rules, numbers = parse_rules(rules), np.arange(deals)
    teams = [Catalogue().under(rules.auction).team(each) for each in (a, b)]
    table = Table(seed, teams)
    played = table.play_out(rules, LineUp.of(*teams), table.deals(chance.MAIN, numbers))
    return [record.to_json() for record in finished.records(played, rules, {"deal": numbers})]
