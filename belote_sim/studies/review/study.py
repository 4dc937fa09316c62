"""Reads some deals, and judges their bids and cards."""

import json
from functools import partial
from os import PathLike

from belote_sim.commands.study import Study
from belote_sim.errors import InputError
from belote_sim.fields import Named
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card, write_cards, write_suit
from belote_sim.notation.reading import each_record
from belote_sim.notation.recalled import Recalled
from belote_sim.notation.replay import state_json
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.session import Session
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row
from belote_sim.studies.review import Review
from belote_sim.studies.review.bids import BidJudge
from belote_sim.studies.review.cards import CardJudge
from belote_sim.studies.review.entries import parse_entry, parse_seats
from belote_sim.studies.review.lines import best_line, tricks_of
from belote_sim.studies.review.result import JudgedBid, JudgedCard, ReviewedDeal, ReviewResult
from belote_sim.studies.shared.advice.at_score import read_score, write_score
from belote_sim.studies.shared.advice.batches import parse_worlds
from belote_sim.studies.shared.advice.card_jobs import OPEN, REAL, parse_method
from belote_sim.studies.shared.advice.company import Company, TheOthers, refuse_the_others
from belote_sim.studies.shared.advice.levels import table_levels
from belote_sim.studies.shared.presentation.replayed import DealState

MAX_DEALS = 100
_USUAL_WORLDS = {REAL: 2000, OPEN: 100}


class ReviewStudy(Study[ReviewResult]):
    auctions = FACE_UP, CONTREE

    def __init__(self, request: Review, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.method = parse_method(request.method)
        file, given = request.file, request.worlds
        self.worlds = _USUAL_WORLDS[self.method] if given is None else parse_worlds(given)
        self.arguments |= {
            "teams": [str(file) if isinstance(file, str | PathLike) else "FILE"],
            "method": self.method,
            "worlds": self.worlds,
        }
        self.deals: dict[int, Recalled] = {}
        self.numbers: dict[int, int | None] = {}  # those of the records, by their places
        seats = None if request.seats is None else parse_seats(request.seats)
        if seats:
            self.arguments["seats"] = seats
        entries = each_record(file, request.rules, partial(parse_entry, seats))
        for number, (_, (deal, own_number)) in enumerate(entries, 1):
            if deal.play or (self.method == REAL and any(deal.bid_on)):
                self.deals[number], self.numbers[number] = deal, own_number
            if len(self.deals) > MAX_DEALS:
                raise InputError(f"A review takes at most {MAX_DEALS} deals. Split the file.")
        if not self.deals:
            raise InputError("No card is played in these deals, so there is nothing to review.")
        self.rules = next(iter(self.deals.values())).rules
        self.catalogue, self.company = catalogue.under(self.rules.auction), None
        if self.method == OPEN:
            refuse_the_others(request, self.catalogue, "the method open")
        else:
            self.company = Company.named_in(request, self)
        for deal in self.deals.values():
            if self.company and deal.rules.auction is not self.rules.auction:
                raise InputError(
                    "These deals mix the face-up game and Contrée, and each has its own bidders. "
                    "Split the file."
                )
            self.score = read_score(request.score, deal.rules)
            if self.method == OPEN and deal.other_versions:
                raise InputError("The method open needs every card. Name those that are written ?.")
        if self.company:
            self.arguments["score"] = write_score(self.score)
        self.inputs = json.dumps({number: _known_of(deal) for number, deal in self.deals.items()})

    def play(self, session: Session) -> ReviewResult:
        deals = [self._review(session, number, deal) for number, deal in self.deals.items()]
        return ReviewResult(
            worlds=self.worlds,
            method=self.method,
            score=write_score(self.score),
            **(self.company.described() if self.company else TheOthers()),
            reviews=deals,
            cards=[_card_row(deal, card) for deal in deals for card in deal.cards],
            bids=[_bid_row(deal, bid) for deal in deals for bid in deal.bids],
        )

    def _review(self, session: Session, number: int, deal: Recalled) -> ReviewedDeal:
        seating, position = deal.rules.seating, deal.position
        trumps = position.opening.trumps if position else 0
        cards = CardJudge(session, number, deal, self.company, self.worlds, self._scores(deal))
        reviewed = ReviewedDeal(
            number=number,
            deal=self.numbers[number],
            rules=str(deal.rules),
            direction=seating.direction,
            dealer=seating.names[deal.dealer],
            taker=seating.names[position.opening.taker] if position else None,
            trumps=write_suit(trumps) if trumps else None,
            face_up=write_card(deal.face_up) if deal.face_up else None,
            hands=Named(seating.by_name([write_cards(hand, trumps) for hand in deal.known])),
            result=_ending(deal),
            cards=cards.judge(),
            bids=self._judge_bids(session, number, deal),
            tricks=tricks_of(position, deal.play) if position else [],
            best_line=best_line(position) if position and deal.is_open else None,
            fits_teams=cards.fits_teams,
            never_chosen=cards.never_chosen,
        )
        if deal.rules.auction is CONTREE:
            reviewed["calls"] = [write_call(call, CONTREE) for call in deal.bids]
        return reviewed

    def _scores(self, deal: Recalled) -> list[tuple[int, int]] | None:
        """The match score as N-S and as E-W would say it."""
        if not self.score:
            return None
        ours, theirs = self.score
        is_east_wests = {seat & 1 for seat in deal.judged} == {1}
        return [(ours, theirs), (theirs, ours)][:: -1 if is_east_wests else 1]

    def _judge_bids(self, session: Session, number: int, deal: Recalled) -> list[JudgedBid]:
        if not self.company:
            return []
        levels, scores = table_levels(self.catalogue), self._scores(deal)
        return BidJudge(session, number, deal, self.company, levels, self.worlds, scores).judge()


def _known_of(deal: Recalled) -> list[object]:
    """All that its review depends on, as JSON values."""
    opening = deal.position and deal.position.opening
    contract = [opening.taker, write_suit(opening.trumps)] if opening else []
    contract += opening.bids if opening else ()
    hands = deal.position.hands if deal.position else []
    cards = [deal.face_up, *deal.known, *deal.bid_on, *hands, *deal.play]
    return [str(deal.rules), deal.dealer, deal.judged, contract, list(map(write_cards, cards))]


def _ending(deal: Recalled) -> DealState:
    if not deal.position:
        return DealState(outcome="passed")
    end = deal.position.after()
    state = DealState.from_json(state_json(end))
    if not deal.is_open and (end.turn not in deal.judged or deal.other_versions):
        state.pop("legal", None)  # which would be that of a made-up hand
    return state


def _card_row(deal: ReviewedDeal, card: JudgedCard) -> Row:
    estimates = ("expected_loss", "made_rate", "search_made_rate")
    plain = {
        name: value for name, value in card.items() if name not in (*estimates, "escape", "cause")
    }
    figures = {name: card.get(name, estimate(None)) for name in estimates}
    return Row.of(deal=deal.number, deal_number=deal.deal, **plain, **figures)


def _bid_row(deal: ReviewedDeal, bid: JudgedBid) -> Row:
    return Row.of(
        deal=deal.number, deal_number=deal.deal, **bid | {"right_among": ", ".join(bid.right_among)}
    )
