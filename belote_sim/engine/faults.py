"""Says which strategy failed, on which deal, and how."""

from collections.abc import Sequence

import numpy as np
import oslex

from belote_sim.engine.block import FAULTY, ROW, Block, Lane, read_lane
from belote_sim.engine.chosen.choice import ANY_DEAL, Choice
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.seats import Seat
from belote_sim.engine.steps import NO_ANSWER
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.game.deal import Deal
from belote_sim.notation.cards import show_cards
from belote_sim.notation.records import record_of
from belote_sim.notation.replay import why_illegal_bid, why_illegal_card
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.views.auction import auction_view
from belote_sim.views.bidding import bid_view
from belote_sim.views.playing import play_view

_SERIES = {chance.MAIN: "", chance.FRESH: "fresh ", chance.TRAINING: "training "}


class StrategyFault(StrategyError):
    """A strategy raised or broke a rule in the middle of a deal.

    `deal_arguments` are those of the `deal` command that plays only that deal. There are none if
    a study imposed its bids. `loads` are the run's `--load` and `--bot`, once they are known.
    """

    def __init__(
        self, account: str, record: str, deal_arguments: list[str], loads: list[str] | None = None
    ) -> None:
        super().__init__(account, record, deal_arguments, loads)
        self.account, self.record = account, record
        self.deal_arguments, self.loads = deal_arguments, loads

    def with_command(self, loads: list[str]) -> "StrategyFault":
        """The same fault, with the command for its deal in a run that had these flags."""
        return StrategyFault(self.account, self.record, self.deal_arguments, loads)

    def __str__(self) -> str:
        lines = [self.account]
        if self.deal_arguments and self.loads is not None:
            command = oslex.join(["belote-sim", "deal", *self.deal_arguments, *self.loads])
            lines.append(f"To play only that deal: {command}")
        return "\n".join([*lines, "The deal so far, for `belote-sim replay`:", self.record])


def fault_in(
    block: Block,
    rules: Rules,
    seed: int,
    bidders: Sequence[Seat],
    players: Sequence[Seat],
    teams: Sequence[Team],
    choice: Choice = ANY_DEAL,
) -> StrategyError:
    """The error for the first faulty lane of a block. `teams` is empty unless both roles sat."""
    index = int(np.argmax(block[ROW["phase"]] == FAULTY))
    lane = read_lane(block, index)
    seat = (players if lane.contract.is_taken else bidders)[lane.turn]
    name, naming_arguments = _name_of_deal(lane)
    letter = rules.seating.names[lane.turn]
    what = f"The {seat.strategy.role} {seat.strategy} {_what_it_did(lane, index, seat)}"
    if not all(map(lane.first_cards, range(4))):  # it never had a whole pack, so it has no record
        return StrategyError(
            f"{what}\nThis was in a sampled world, as {letter} in {position_of(lane)}."
        )
    if lane.series < chance.MATCH:  # it was shuffled, even if the study's matches are only cut
        rules = rules.changed({"shuffle": "full"})
        name = f"chosen {name}" if choice else name
    else:
        choice = ANY_DEAL
    account = f"{what}\nThis was {name} of seed {seed}, as {letter} in {position_of(lane)}."
    arguments = []
    if teams and not choice.functions:  # no command can name a function
        arguments = [*naming_arguments, *map(str, teams), "--seed", str(seed)]
        arguments += ["--rules", str(rules), *choice.flags()]
    return StrategyFault(account, record_of(lane, rules).to_line(), arguments)


def _what_it_did(lane: Lane, index: int, seat: Seat) -> str:
    playing = lane.contract.is_taken
    if lane.answer == NO_ANSWER:
        return seat.failure(index, protocol_of(seat.strategy).view_of(lane, None))
    if not playing:
        return f"made an illegal bid: {why_illegal_bid(lane, lane.answer)}"
    if lane.answer:
        return f"played {show_cards(lane.answer)}: {why_illegal_card(lane, lane.answer)}"
    return "played NO_CARD, which `lowest`, `highest` and `pick` give for an empty set."


def position_of(lane: Deal) -> str:
    if lane.rules.is_contree and not lane.contract.is_taken:
        caller = auction_view(lane)
        return f"the auction, with {caller.hand}, after {' '.join(caller.calls) or 'no call'}"
    if not lane.contract.is_taken:
        speaker = bid_view(lane)
        return f"round {speaker.round}, with {speaker.hand} and {speaker.face_up} face up"
    view = play_view(lane)
    return (
        f"trick {view.trick_number}, with {view.hand}, {view.trick} on the table "
        f"and {view.trump_suit} as trumps"
    )


def _name_of_deal(lane: Lane) -> tuple[str, list[str]]:
    """In words, and as arguments of the `deal` command."""
    number = lane.number[0] | lane.number[1] << 32
    if lane.series >= chance.MATCH:
        in_match = lane.series - chance.MATCH
        return f"deal {in_match} of match {number}", [str(in_match), "--match", str(number)]
    arguments = [str(number), "--fresh"] if lane.series == chance.FRESH else [str(number)]
    return f"{_SERIES[lane.series]}deal {number}", arguments
