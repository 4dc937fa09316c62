"""The deals of a match, which are those that the engine deals for that seed, and its score."""

from datetime import date

from belote_sim.fields import JsonObject
from belote_sim.game import chance, gathering, scoring, starts
from belote_sim.game.deal import Deal
from belote_sim.notation.rules import Rules
from belote_sim.web.bots import LEVEL_SCORE
from belote_sim.web.course import Course
from belote_sim.web.picture import picture
from belote_sim.web.state import Match, TableDeal


def first_deal(rules: Rules, seed: int, match: int, partner: str, opponents: str) -> TableDeal:
    deal = starts.shuffled(rules.packed, seed, chance.MATCH, match)
    names = {"match": match, "deal": 0, "partner": partner, "opponents": opponents}
    return _before_any_call(deal, rules, names)


def next_deal(match: Match) -> TableDeal:
    last = match.deals[-1]
    rules, ended, series = last.course.rules, last.course.deal, chance.MATCH + last.deal + 1
    deal = starts.shuffled(rules.packed, match.seed, series, last.match)
    if rules.packed.pack_is_only_cut:
        draws = chance.shuffle_draws(chance.split(match.seed), series, chance.split(last.match), 0)
        deal.pack = gathering.next_pack(rules.auction, ended, draws)
    deal.dealer = ended.forehand
    rules.auction.open(deal)
    names = last.model_dump(include={"match", "partner", "opponents"}) | {"deal": last.deal + 1}
    return _before_any_call(deal, rules, names)


def _before_any_call(deal: Deal, rules: Rules, names: JsonObject) -> TableDeal:
    record = Course.dealt(deal, rules).record.to_json()
    return TableDeal.model_validate(record | names | {"day": date.today().isoformat()})


def streams_of(deal: TableDeal, seed: int) -> list[int]:
    series = chance.MATCH + deal.deal
    return chance.seat_streams(chance.split(seed), series, chance.split(deal.match))


class ScoreSheet:
    """A line for each finished deal of a match."""

    def __init__(self, match: Match) -> None:
        self.standing, self.is_over = LEVEL_SCORE, False
        self._rules = match.deals[0].course.rules
        self._lines: list[JsonObject] = []
        for each in match.deals:
            if each.course.is_over:
                self._enter(each)

    def _enter(self, finished: TableDeal) -> None:
        deal, before = finished.course.deal, self.standing
        ns, ew = deal.score
        self.standing, self.is_over = scoring.after_deal(
            deal.rules, before, deal.outcome, deal.taker, ns, ew, deal.held
        )
        line = {
            "deal": finished.deal,
            "contract": picture(finished.course).get("contract"),
            "outcome": scoring.OUTCOMES[deal.outcome],
            "NS": self.standing.ns - before.ns,
            "EW": self.standing.ew - before.ew,
        }
        self._lines.append(line)

    def described(self) -> JsonObject:
        ns, ew, held, *_ = self.standing
        return {
            "lines": self._lines,
            "NS": ns,
            "EW": ew,
            "held": held,
            "target": self._rules.packed.target,
            "length": self._rules.packed.length,
            "winner": ("NS" if ns > ew else "EW") if self.is_over else None,
        }
