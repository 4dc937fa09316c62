"""Adds up a team's loss by situation, and finds positions that show it."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from belote_sim.commands.study import Study
from belote_sim.errors import InputError
from belote_sim.fields import JsonObject, Named
from belote_sim.game import denominations
from belote_sim.game.auctions import AUCTIONS
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card
from belote_sim.notation.records import record_of
from belote_sim.notation.spelling import parse_whole
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import changed_parameters
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, Session
from belote_sim.stats.estimate import Estimate, surely_above
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample
from belote_sim.studies.explain import USUAL_DEALS, Explain
from belote_sim.studies.explain.examples import CANDIDATES, Disagreement, Judge, candidates
from belote_sim.studies.explain.job import LossJob
from belote_sim.studies.explain.result import ExplainResult, Mistake, SituationLoss
from belote_sim.studies.explain.situations import (
    COLUMNS,
    Situation,
    situation_of_cell,
    situation_of_kind,
)
from belote_sim.studies.explain.yardstick import Words, Yardstick, strategy_at
from belote_sim.studies.shared.advice.company import named_team
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of

_MOST_EXAMPLES, _MOST_REPLAYED = 20, 1 << 15
_FEWEST_WORLDS, _MOST_WORLDS = 400, 2000  # between those, a world for every ten deals
_NAMED = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS", "PASS", "NO_TRUMP", "ALL_TRUMP")
_FACETS = ("phase", "move", "side", "winning", "trick", "round", "position")


class Explanation(Study[ExplainResult]):
    auctions = tuple(AUCTIONS.values())

    def __init__(self, request: Explain, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.against, self.arguments["against"] = named_team(self.catalogue, request.against)
        if self.against.has_memory:
            raise InputError(
                "The yardstick plays on from the middle of a deal, so it cannot be "
                f"{self.against}, which has memory. Make that the team that is explained: its "
                "gains are then the losses below zero."
            )
        self.catalogue = self.catalogue.filling_from(self.against)
        self.team = self.add_team(request.team)
        self.teams.append(self.against)
        self.deals = self.count_deals(request.deals, USUAL_DEALS)
        self.examples = parse_whole(request.examples, "examples", 0, _MOST_EXAMPLES)
        self.arguments["examples"] = self.examples

    def play(self, session: Session) -> ExplainResult:
        tally = session.play(DEALS, LossJob(self.rules, self.team, self.against), self.deals)
        deals, counts = int(tally["deals"][0]), np.stack([tally["decisions"], tally["differing"]])
        loss_of = partial(_loss, deals, stakes_of(self.rules).swing)
        cells = _ranked(loss_of, counts, tally["cells"], situation_of_cell)
        by_kind = counts.reshape(2, -1, COLUMNS).sum(axis=2)
        bidding, play = map(loss_of, tally["roles"])
        return ExplainResult(
            deals=deals,
            team=info_of(self.team),
            against=info_of(self.against),
            loss=loss_of(tally["all"][0]),
            bidding_loss=bidding,
            play_loss=play,
            situations=list(cells.values()),
            moves=list(_ranked(loss_of, by_kind, tally["kinds"], situation_of_kind).values()),
            examples=[] if session.stopped else list(self._examples(session, tally, cells)),
            losses=list(map(_row, cells.values())),
        )

    def _examples(
        self, session: Session, tally: Tally, cells: dict[int, SituationLoss]
    ) -> Iterator[Mistake]:
        worst = [cell for cell in cells if surely_above(cells[cell].loss, 0)][: self.examples]
        if not worst:
            return
        deals, rarest = int(tally["deals"][0]), min(cells[cell].differing for cell in worst)
        replayed = min(math.ceil(2 * CANDIDATES * deals / rarest), deals, _MOST_REPLAYED)
        yardstick = Yardstick(session.table, self.rules, self.against)
        judge = Judge(yardstick, self.team, min(max(deals // 10, _FEWEST_WORLDS), _MOST_WORLDS))
        for done, (cell, found) in enumerate(
            candidates(yardstick, self.team, worst, replayed).items()
        ):
            session.on_progress("examples", done, len(worst))
            if typical := judge.typical(found):
                yield self._mistake(cells[cell].situation, session.table.seed, *typical)

    def _mistake(
        self, situation: Situation, seed: int, at: Disagreement, loss: Estimate
    ) -> Mistake:
        def written(move: int) -> str:
            return write_card(move) if at.role == "player" else write_call(move, self.rules.auction)

        record = record_of(at.deal, self.rules, deal=at.number).to_json()
        return Mistake(
            situation=situation,
            deal=at.number,
            record=Named(record),
            seat=self.rules.seating.names[at.deal.turn],
            chose=written(at.chose),
            better=written(at.better),
            loss=loss,
            test=self._assertion(at, record, seed, written(at.better)),
        )

    def _assertion(self, at: Disagreement, record: JsonObject, seed: int, better: str) -> str:
        strategy = strategy_at(self.rules, self.team, at.role, at.deal.turn)
        name = strategy.name.rpartition(".")[2].replace("-", "_")
        if changed := changed_parameters(strategy):
            plain = {k: v if isinstance(v, int | float) else str(v) for k, v in changed.items()}
            name += f".using({', '.join(f'{key}={value!r}' for key, value in plain.items())})"
        view = "open_view" if strategy.definition.sees_all_cards else "view"
        expected = f"{'Card' if at.role == 'player' else 'Bid'}.parse({better!r})"
        if at.role == "bidder" and self.rules.auction is FACE_UP:
            expected = _NAMED[denominations.index_of(at.better)]
        return f"assert {name}(Game.from_record({record!r}, seed={seed}).{view}()) == {expected}"


def _loss(deals: int, swing: int, sums: Words) -> Estimate:
    total, squares = sums.tolist()
    return Sample(deals, total, squares, swing, per=2).estimate()


def _ranked(
    loss_of: Callable[[Words], Estimate],
    counts: Words,
    sums: Words,
    situation_of: Callable[[int], Situation],
) -> dict[int, SituationLoss]:
    """By their indices, from the worst."""
    decisions, differing = counts.tolist()
    return {
        index: SituationLoss(
            situation=situation_of(index),
            decisions=decisions[index],
            differing=differing[index],
            loss=loss_of(sums[index]),
        )
        for index in np.argsort(-sums[:, 0], kind="stable").tolist()
        if differing[index]
    }


def _row(found: SituationLoss) -> Row:
    facets = {name: found.situation.get(name) for name in _FACETS}
    return Row.of(**facets, decisions=found.decisions, differing=found.differing, loss=found.loss)
