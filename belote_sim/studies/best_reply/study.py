"""Learns the bidder that does best against a team.

Each step plays out take and pass on the close decisions, with the bidder so far in our seats, and
fits the gain again. Earlier steps keep a fading weight: that damps the swings, and in self-play it
makes each bidder a reply to a mix of the earlier ones. An index card is then tried on the hands
that it only just takes or passes, and corrected where it is clearly wrong.
"""

import keyword
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from belote_sim.commands.study import Study
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.fields import Named
from belote_sim.game import chance
from belote_sim.game.face_up import TURNS
from belote_sim.notation.spelling import parse_count, parse_whole
from belote_sim.plugins import fitted
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.teams import Partners
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import Session, Stage, fresh_deals
from belote_sim.stats.rows import Row
from belote_sim.studies.best_reply import BestReply
from belote_sim.studies.best_reply.forms import FORMS, IndexCard
from belote_sim.studies.best_reply.result import BestReplyResult
from belote_sim.studies.shared.advice.takes import Played, Takes, play_takes, refuse_memory
from belote_sim.studies.shared.duels.mirrored import Duel, DuelResult, DuelsJob
from belote_sim.studies.shared.presentation.teams import info_of

_CLOSE = 30  # points of expected gain, either way, within which a decision is played out
_FADING = 0.6  # the share of the earlier steps' sums that each step keeps
_ROUGH_STEPS = 2  # these start from nothing, so later steps forget them
_STEP_APART = 1 << 48  # each step has deal numbers of its own
_MOST_CORRECTIONS = 4
_DEALS_A_CORRECTION = 4  # times those of a step, since few hands are within a point of a take

Weights = NDArray[np.int64]


@lru_cache(maxsize=8)
def _bidder(code: str, name: str) -> Strategy:
    """The bidder that this code of ours defines, exactly as `--load` will read it."""
    scope: dict[str, object] = {"__name__": "best_reply"}
    exec(code, scope)
    bidder = scope[name]
    assert isinstance(bidder, Strategy)
    return bidder


@dataclass
class StepJob:
    """Tallies the `products` that `Form.fit` takes, on the decisions that are close."""

    duel: Duel
    form: str
    weights: Weights
    step: int
    chunk_limit: int = 1 << 15

    def _close(self, takes: Takes) -> NDArray[np.bool_]:
        expected = FORMS[self.form].features(takes) @ self.weights[takes.turn].astype(np.float32)
        return np.abs(expected) <= _CLOSE * fitted.UNIT

    def _played(self, table: Table, numbers: Numbers) -> list[Played]:
        deals = Deals.numbered(chance.TRAINING, numbers + self.step * _STEP_APART)
        return play_takes(table, self.duel, deals, self._close)

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        products = []
        for played in self._played(table, numbers):
            features = FORMS[self.form].features(played.takes)
            rows = np.column_stack([features, played.gain]).astype(float)
            products.append(rows.T @ rows)  # exact, as all are small integers
        return Chunk({"products": np.array(products).astype(np.int64)})


@dataclass
class CorrectionJob(StepJob):
    """Tallies what `IndexCard.corrected` takes. `unit` is the weight of a point of the count."""

    unit: int = 1

    def _points_to_spare(self, takes: Takes) -> NDArray[np.int64]:
        expected = FORMS[self.form].features(takes) @ self.weights[0]
        return (expected - 1).astype(np.int64) // self.unit

    def _close(self, takes: Takes) -> NDArray[np.bool_]:
        return np.isin(self._points_to_spare(takes), (-1, 0))

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        gains, squares = np.zeros((2, 2, FORMS[self.form].size), np.int64)
        for played in self._played(table, numbers):
            features, gain = FORMS[self.form].features(played.takes), played.gain.astype(np.int64)
            sides = self._points_to_spare(played.takes) == [[-1], [0]]
            gains += (sides * gain) @ features
            squares += (sides * gain**2) @ features
        return Chunk({"gains": gains, "squares": squares})


class Learning(Study[BestReplyResult]):
    def __init__(self, request: BestReply, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.own = self.against = self.add_team(request.against)
        if request.player is not None:
            self.own = self.against.with_player(catalogue.strategy("player", request.player))
        self.teams.append(self.own)
        refuse_memory("best-reply", self.against)
        self.form, self.name = str(request.form).lower(), str(request.name).lower()
        if self.form not in FORMS:
            raise unknown("form", request.form, FORMS)
        if not (self.name.isascii() and self.name.isidentifier()) or keyword.iskeyword(self.name):
            raise InputError(
                f"The name must be a Python identifier, such as mine, not {quoted(request.name)}."
            )
        if self.name == "len" and isinstance(FORMS[self.form], IndexCard):
            raise InputError("The bidder's code calls Python's len. Choose another name.")
        self.equilibrium = request.equilibrium
        self.steps = parse_whole(request.steps, "steps", 1, 1000)
        self.deals = parse_count(request.deals, "deals")
        self.arguments |= {
            "form": self.form,
            "equilibrium": self.equilibrium,
            "player": None if request.player is None else str(request.player),
            "name": self.name,
            "steps": self.steps,
            "deals": self.deals,
        }

    def _duel(self, bidders: Partners, self_play: bool = False) -> Duel:
        against = replace(self.against, bidders=bidders) if self_play else self.against
        return Duel(replace(self.own, bidders=bidders), against, self.rules)

    def _learned(self, weights: Weights) -> Partners:
        return Partners.both(_bidder(FORMS[self.form].code(self.name, weights), self.name))

    def _learn(self, session: Session) -> Weights:
        form, bidders = FORMS[self.form], self.against.bidders
        weights = np.zeros((TURNS, form.size), np.int64)
        products = np.zeros((TURNS, form.size + 1, form.size + 1))
        for step in range(self.steps):
            # With more deals, every step learns something else, and so must be played anew.
            stage = Stage(f"step {step + 1} {self.deals}", f"deals of step {step + 1}")
            job = StepJob(self._duel(bidders, self.equilibrium), self.form, weights, step)
            remembered = _FADING if step > _ROUGH_STEPS else 0
            products = session.play(stage, job, self.deals)["products"] + remembered * products
            weights = np.rint(form.fit(products, weights.astype(float))).astype(np.int64)
            bidders = self._learned(weights)
        return self._corrected(session, form, weights) if isinstance(form, IndexCard) else weights

    def _corrected(self, session: Session, card: IndexCard, weights: Weights) -> Weights:
        for check in range(1, _MOST_CORRECTIONS + 1):
            stage = Stage(f"check {check} {self.deals}", f"deals of check {check}")
            duel, step = self._duel(self._learned(weights), self.equilibrium), self.steps + check
            job = CorrectionJob(duel, self.form, weights, step, unit=card.unit(weights))
            tally = session.play(stage, job, _DEALS_A_CORRECTION * self.deals)
            corrected = card.corrected(weights, tally["gains"], tally["squares"])
            if corrected is None:
                break
            weights = corrected
        return weights

    def play(self, session: Session) -> BestReplyResult:
        form, weights = FORMS[self.form], self._learn(session)
        duel = self._duel(self._learned(weights))
        job = DuelsJob([duel], chance.FRESH)
        result = DuelResult(session.play(fresh_deals(str(self.deals)), job, self.deals), self.rules)
        margin, rates = result.pairs.estimate(), result.rates()
        row = Row.of(
            margin=margin,
            take_rate=rates.take_rate,
            made_rate=rates.made_rate,
            passed_rate=rates.passed_rate,
        )
        return BestReplyResult(
            deals=result.pairs.size,
            steps=self.steps,
            equilibrium=self.equilibrium,
            team=info_of(duel.a),
            against=info_of(self.against),
            margin=margin,
            **rates,
            index_card=Named(form.params(weights)) if isinstance(form, IndexCard) else None,
            source=self._header(session.table.seed) + form.code(self.name, weights),
            reply=[row],
        )

    def _header(self, seed: int) -> str:
        settings = self.arguments | {"teams": str(self.against), "seed": seed}
        lines = "".join(f"#   {key} = {value!a}\n" for key, value in settings.items() if value)
        return f"# Written by `belote-sim best-reply`, from:\n{lines}\n"
