"""Ranks the legal cards from what one seat knows, by the tally of a `CardsJob`."""

from belote_sim.runs.job import Tally
from belote_sim.stats.estimate import Estimate, around, estimate, surely_above
from belote_sim.stats.samples import Paired, Sample, rate
from belote_sim.studies.shared.advice.batches import Pools
from belote_sim.studies.shared.advice.card_jobs import CardsJob, RealPlay
from belote_sim.studies.shared.advice.results import Cause
from belote_sim.studies.shared.duels.stakes import stakes_under
from belote_sim.views.cards import Card
from belote_sim.views.words import word_of

# A loss that may be only a quirk of the players that play on: in points, and in match chance.
_TRIFLE, _TRIFLE_AT_A_SCORE = 2, 0.002
_MADE, _OUR_CAPOT, _THEIR_CAPOT = range(3)


def trifle(at_score: bool) -> float:
    return _TRIFLE_AT_A_SCORE if at_score else _TRIFLE


class CardRanking:
    """The legal `cards`, the best first: by the score, and then by the trick points. At a match
    score, by the chance in the match before those.

    A card is *sure* if no other beat it with open cards in any likely world. It has no loss, and
    is the best unless another is surely better by more than a trifle.
    """

    def __init__(self, job: CardsJob, tally: Tally) -> None:
        self.job, self.tally, self.at_score = job, tally, "wins" in tally
        self.pools = Pools(tally) if isinstance(job, RealPlay) else None
        swing = stakes_under(job.view.rules).swing
        self._small_surprise = swing // 4  # for the gap between two cards, which is often nothing
        self._paired = Paired(tally["products"], swing)
        self._measure = Paired(tally["wins"], 1) if self.at_score else self._paired
        self._at = {card: job.tried.index(tried) for card, tried in job.stands_for.items()}
        self.worlds = self._paired.of(0).size
        ranked = sorted(self._at, key=self._worth, reverse=True)
        close = [card for card in ranked if not self._clearly_beats(ranked[0], card)]
        self.best = max(close, key=lambda card: (self.is_sure(card), *self._worth(card)[1:]))
        self.cards = sorted(
            ranked, key=lambda c: (c not in self.equals(self.best), not self.is_sure(c))
        )

    def _worth(self, card: Card) -> tuple[int, int, int]:
        at = self._at[card]
        trick_points = self._paired.of(len(self.job.tried) + at)
        return self._measure.of(at).total, self._paired.of(at).total, trick_points.total

    def _clearly_beats(self, card: Card, other: Card) -> bool:
        return surely_above(self.lead(card, other).estimate(), trifle(self.at_score))

    def _widened(self, sample: Sample) -> Sample:
        return self.pools.widened(sample) if self.pools else sample

    def _share(self, count: int) -> Estimate:
        return self.pools.share(count) if self.pools else rate(count, self.worlds)

    def equals(self, card: Card) -> list[Card]:
        """Itself among them."""
        return [other for other in self._at if self._at[other] == self._at[card]]

    def is_sure(self, card: Card) -> bool:
        return "can_lose" in self.tally and not self.tally["can_lose"][self._at[card]]

    def has_no_loss(self, card: Card) -> bool:
        return card in self.equals(self.best) or self.is_sure(card)

    def margin(self, card: Card) -> Sample:
        return self._widened(self._paired.of(self._at[card]))

    def lead(self, card: Card, other: Card) -> Sample:
        """World by world, in what the cards are ranked by."""
        surprise = 1 if self.at_score else self._small_surprise
        return self._widened(self._measure.gap(self._at[card], self._at[other], surprise))

    def lead_in_points(self, card: Card, other: Card) -> Sample:
        return self._widened(
            self._paired.gap(self._at[card], self._at[other], self._small_surprise)
        )

    def loss(self, card: Card) -> Estimate:
        """Against the best card. One that did a trifle better is taken to lose nothing."""
        if self.has_no_loss(card):
            return estimate(0, 0, 0)
        lead = self.lead(self.best, card)
        return around(max(lead.mean, 0), lead.half_width())

    def made_rate(self, card: Card) -> Estimate:
        return self._rate(card, _MADE)

    def capot_rates(self, card: Card) -> tuple[Estimate, Estimate, Estimate]:
        """By either side, by ours, and by theirs."""
        either = self._rate(card, _OUR_CAPOT, _THEIR_CAPOT)
        return either, self._rate(card, _OUR_CAPOT), self._rate(card, _THEIR_CAPOT)

    def _rate(self, card: Card, *outcomes: int) -> Estimate:
        return self._share(int(self.tally["outcomes"][outcomes, self._at[card]].sum()))

    def match_win(self, card: Card) -> Estimate:
        return self._share(self._measure.of(self._at[card]).total)

    def cause(self, card: Card) -> Cause | None:
        """Why a card surely loses to the best; or for one without a loss, why it beats the first
        card that does."""
        losers = [each for each in self.cards if surely_above(self.loss(each), 0)]
        if card in losers:
            return self._cause(card, self.best, -1)
        return self._cause(card, losers[0], 1) if losers and self.has_no_loss(card) else None

    def _cause(self, card: Card, other: Card, sign: int) -> Cause | None:
        job, gain = self.job, self.lead_in_points(card, other).total
        if not isinstance(job, RealPlay) or sign * gain < self.worlds:  # under a point a deal
            return None
        own, rival = (word_of(job.stands_for[each]) for each in (card, other))
        return job.causes.of(self.tally, self.worlds, gain, own, rival, job.rules.seating.names)
