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
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.samples import Z
from belote_sim.studies.shared.advice.company import Company, asking
from belote_sim.studies.shared.advice.fitting_hands import FittingDeals, Listener, every_hand
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM
from belote_sim.studies.shared.advice.play_outs import play_out
from belote_sim.views.open import deal_in
from belote_sim.views.worlds import stream_of
from reference.dealing import records
from reference.referee import SEATS

PHASES = FIRST_LEAD, MIDDLE, ENDING = "first lead", "middle", "ending"
ROLES = {"taker": "N", "partner": "S", "defence": "EW"}  # by who took
_TRICKS = {MIDDLE: range(5), ENDING: range(5, 7)}
_WORLDS, _WORLDS_OF_A_LEAD, _DEALS_OF_A_LEAD = 100, 1000, 8000
_DEALT_AT_ONCE = 2000
_PARTS, _FITTING_HANDS = 30, 300  # of a seat's hands in Contrée, parts are tried until so many fit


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
        is_contree = self.rules.packed.is_contree
        alike = (self._called_alike if is_contree else self._taken_alike)(record, shuffler)
        ((keys,),) = self.table.play(self.rules, [LineUp.of(*self.duel[:2])], alike, ["score_key"])
        return float(margins(keys).mean())

    def _called_alike(self, record: JsonObject, shuffler: np.random.Generator) -> Deals:
        """Too few uniform deals are, so these are found as `advise` finds them."""
        listener = Listener(replay(parse_record(record, self.rules)).deal, self.duel)
        hands, pools = every_hand(listener.unseen), {}
        for seat in listener.listed:
            fits = np.zeros(len(hands), bool)
            for part in np.array_split(shuffler.permutation(len(hands)), _PARTS):
                if fits.sum() < _FITTING_HANDS:
                    fits[part] = listener.fit(self.table, seat, hands[part], part)
            pools[seat] = np.packbits(fits, bitorder="little").tobytes()
        for tries in (10**5, 10**6, 10**7):
            deals = FittingDeals(listener, pools).among(self.table, np.arange(tries))
            if len(deals) >= _FITTING_HANDS:
                break
        return deals

    def _taken_alike(self, record: JsonObject, shuffler: np.random.Generator) -> Deals:
        fives = [card for seat in SEATS for card in record["hands"][seat].split()]
        named = [*fives, record["face_up"], *record["stock"].split()]
        places = np.array([*np.repeat(range(4), 5), *range(4, 16)])
        held = {card.index for card in Game.from_record(record | {"play": ""}).play_view().hand}
        is_own = np.array([Card.parse(card).index in held for card in named])
        cards = np.tile(list(map(parse_card, named)), (_DEALS_OF_A_LEAD, 1))
        for group in (is_own & (places != 4), ~is_own & (places != 4)):
            cards[:, group] = shuffler.permuted(cards[:, group], axis=1)
        cards[0] = list(map(parse_card, named))  # the deal itself, which has the contract to match
        planes = [cards[:, places >> bit & 1 == 1].sum(axis=1) for bit in range(4)]
        deals = Deals.numbered(chance.MAIN, np.arange(len(cards))).dealt_by(3).with_packs(planes)
        line_up = LineUp.of(*self.duel[:2])
        ((codes,),) = self.table.play(
            self.rules, [LineUp(line_up.bidders)], deals, ["contract_code"]
        )
        return deals.only(np.flatnonzero(codes == codes[0]))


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
