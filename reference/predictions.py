"""What `suggest` predicts for the card that was played, held against what then happened.

North asks. It is the reference team's, and a named team sits in the three other seats.
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np

from belote_sim import Card, Game, PlayView
from belote_sim.beliefs.history import History
from belote_sim.beliefs.reading import LikelyWorlds
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.fields import JsonObject
from belote_sim.game import chance
from belote_sim.notation.cards import parse_card
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.samples import Z
from belote_sim.studies.shared.advice.company import Company, asking
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.studies.shared.advice.play_outs import play_out
from belote_sim.views.open import deal_in
from belote_sim.views.worlds import stream_of
from reference.dealing import records
from reference.referee import SEATS

PHASES = FIRST_LEAD, MIDDLE, ENDING = "first lead", "middle", "ending"
ROLES = {"taker": "N", "partner": "S", "defence": "EW"}  # by who took
_TRICKS = {MIDDLE: range(5), ENDING: range(5, 7)}
_WORLDS, _WORLDS_OF_A_LEAD = 100, 1000
# How many times the other cards are dealt anew, and the words that tell if they are bid alike.
_OF_A_LEAD = {"face_up": (8000, "contract_code"), "contree": (60_000, "ladder")}
_DEALT_AT_ONCE = 2000


class NamedTable:
    """The steps of `suggest`, without its search for reasons and for sure cards."""

    def __init__(self, team: str, seed: int, rules: str = "classic") -> None:
        self.rules = parse_rules(rules)
        reference, others = map(Catalogue().under(self.rules.auction).team, (REFERENCE_TEAM, team))
        self.company = Company(reference, others, others)
        self.table, self.duel = Table(seed, self.company), self.company.duel(self.rules)

    def likely(self, view: PlayView, worlds: int) -> LikelyWorlds:
        reader = self.company.reader(History([view]), self.rules)
        return reader.likely(asking(self.table, self.rules), worlds, stream_of(view, 0))

    def predicted(self, view: PlayView, card: str, worlds: int) -> float:
        start = deal_in(self.likely(view, worlds).worlds)
        deals = Deals.in_play(chance.MAIN, np.arange(worlds), start)
        outs = play_out(self.table, self.duel, start, deals, [parse_card(card)])
        return float(outs.lead_in(outs.end.score).mean())

    def taken_deals(self, takers: str, salt: int) -> Iterator[JsonObject]:
        for part in count():
            seed = self.table.seed + 1000 * salt + part
            teams, rules = map(str, self.duel[:2]), str(self.rules)
            for record in records(*teams, rules=rules, deals=_DEALT_AT_ONCE, seed=seed):
                if record["play"] and _taker_in(record) in takers:
                    yield record

    def real_margin_of_a_lead(self, record: JsonObject, shuffler: np.random.Generator) -> float:
        """North keeps its eight cards, the rest are dealt anew, and the deal counts if the whole
        table then bids as it did. So one position has many real outcomes."""
        firsts = [card for seat in SEATS for card in record["hands"][seat].split()]
        undealt = [card for key in ("face_up", "stock") for card in record.get(key, "").split()]
        named = [*firsts, *undealt]
        places = np.array([*np.repeat(range(4), len(firsts) // 4), *range(4, 4 + len(undealt))])
        deals_of_a_lead, auction = _OF_A_LEAD[self.rules.auction.name]
        held = {card.index for card in Game.from_record(record | {"play": ""}).play_view().hand}
        is_own = np.array([Card.parse(card).index in held for card in named])
        cards = np.tile(list(map(parse_card, named)), (deals_of_a_lead, 1))
        for group in (is_own & (places != 4), ~is_own & (places != 4)):
            cards[:, group] = shuffler.permuted(cards[:, group], axis=1)
        cards[0] = list(map(parse_card, named))  # the deal itself, which has the auction to match
        planes = [cards[:, places >> bit & 1 == 1].sum(axis=1) for bit in range(4)]
        deals = Deals.numbered(chance.MAIN, np.arange(len(cards))).dealt_by(3).with_packs(planes)
        line_up = LineUp.of(*self.duel[:2])
        (words,) = self.table.play(self.rules, [LineUp(line_up.bidders)], deals, [auction])
        alike = deals.only(np.flatnonzero((words == words[:, :1]).all(axis=0)))
        return float(
            margins(self.table.play(self.rules, [line_up], alike, ["score_key"])[0, 0]).mean()
        )


def _taker_in(record: JsonObject) -> str:
    not_bids = "pass", "double", "redouble"
    turn = max(turn for turn, call in enumerate(record["bids"]) if call not in not_bids)
    return SEATS[(SEATS.index(record["dealer"]) + 1 + turn) % 4]


def _errors_of_first_leads(table: NamedTable, deals: Iterator[JsonObject]) -> Iterator[float]:
    shuffler = np.random.default_rng(table.table.seed)
    for number, record in enumerate(each for each in deals if each["dealer"] == "W"):
        view = Game.from_record(record | {"play": ""}, seed=number).play_view()
        predicted = table.predicted(view, record["play"].split()[0], _WORLDS_OF_A_LEAD)
        yield predicted - table.real_margin_of_a_lead(record, shuffler)


def _errors_in(table: NamedTable, deals: Iterator[JsonObject], tricks: range) -> Iterator[float]:
    for number, record in enumerate(deals):
        cards, turn = record["play"].split(), 4 * tricks[number % len(tricks)]
        game = Game.from_record(record | {"play": cards[:turn]}, seed=number)
        while (view := game.play_view()).seat:
            game, turn = game.after(Card.parse(cards[turn])), turn + 1
        if turn:
            real = record["score"]["NS"] - record["score"]["EW"]
            yield table.predicted(view, cards[turn], _WORLDS) - real


def prediction_errors(table: NamedTable, phase: str, role: str, positions: int) -> Estimate:
    """The mean of the margin that was predicted less the real one. Each position is from a deal of
    its own. The middle is the first five tricks, but for the first lead."""
    deals = table.taken_deals(ROLES[role], PHASES.index(phase) * len(ROLES) + [*ROLES].index(role))
    if phase == FIRST_LEAD:
        return mean_of(list(islice(_errors_of_first_leads(table, deals), positions)))
    return mean_of(list(islice(_errors_in(table, deals, _TRICKS[phase]), positions)))


def mean_of(values: Sequence[float]) -> Estimate:
    return around(float(np.mean(values)), Z * float(np.std(values)) / len(values) ** 0.5)
