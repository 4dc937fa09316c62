"""Learns the bidder that does best against a team.

Each step plays out take and pass on the close decisions, with the bidder so far in our seats, and
fits the gain again. Earlier steps keep a fading weight: that damps the swings, and in self-play it
makes each bidder a reply to a mix of the earlier ones.
"""

import keyword
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.bidding_models import FORMS, IndexCard
from belote_sim.analysis.duels import Duel, DuelResult, DuelsJob
from belote_sim.analysis.estimates import columns
from belote_sim.analysis.study import Findings, Study
from belote_sim.analysis.takes import Takes, play_takes, refuse_memory
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import Table
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game import chance
from belote_sim.game.contract import TURNS
from belote_sim.notation.spelling import parse_count, parse_value, parse_whole
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import Session
from belote_sim.strategy import fitted
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, TeamLike
from belote_sim.strategy.definition import Strategy
from belote_sim.strategy.teams import Partners

_CLOSE = 30  # points of expected gain, either way, within which a decision is played out
_FADING = 0.6
_ROUGH_STEPS = 2  # these start from nothing, so later steps forget them
_STEP_APART = 1 << 48  # each step has deal numbers of its own


@lru_cache(maxsize=8)
def _bidder(code: str, name: str) -> Strategy:
    """The bidder that this code of ours defines, exactly as `--load` will read it."""
    scope: dict[str, Any] = {"__name__": "best_reply"}
    exec(code, scope)
    return scope[name]


@dataclass
class StepJob:
    duel: Duel
    form: str
    weights: NDArray[np.int64]
    step: int
    chunk_limit: int = 1 << 15

    def _close(self, takes: Takes) -> Any:
        expected = FORMS[self.form].features(takes) @ self.weights[takes.turn].astype(np.float32)
        return np.abs(expected) <= _CLOSE * fitted.UNIT

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        deals = Deals.numbered(chance.TRAINING, numbers + self.step * _STEP_APART)
        products = []
        for played in play_takes(table, self.duel, deals, self._close):
            rows = np.column_stack([FORMS[self.form].features(played.takes), played.gain]).astype(
                float
            )
            products.append(rows.T @ rows)  # exact, as all are small integers
        return Chunk({"products": np.array(products).astype(np.int64)})


class BestReply(Study):
    command = "best-reply"
    teams_wanted = "at most one"

    def __init__(
        self,
        catalogue: Catalogue,
        against: TeamLike = DEFAULT_TEAM,
        *,
        form: str = "model",
        equilibrium: bool = False,
        player: str | None = None,
        name: str = "reply",
        steps: int | str = 6,
        rules: str = "classic",
        deals: int | str = "1M",
    ) -> None:
        super().__init__(catalogue, rules)
        self.against = self.add_team(against)
        self.own = (
            self.against
            if player is None
            else self.against.with_player(catalogue.strategy("player", player))
        )
        self.teams.append(self.own)
        refuse_memory("best-reply", self.against)
        self.form, self.name = str(form).lower(), str(name).lower()
        if self.form not in FORMS:
            raise unknown("form", form, FORMS)
        if not (self.name.isascii() and self.name.isidentifier()) or keyword.iskeyword(self.name):
            raise InputError(
                f"The name must be a Python identifier, such as mine, not {quoted(name)}."
            )
        self.equilibrium = parse_value(equilibrium, bool, "equilibrium")
        self.steps, self.deals = parse_whole(steps, "steps", 1, 1000), parse_count(deals, "deals")
        self.arguments |= {
            "form": self.form,
            "equilibrium": self.equilibrium,
            "player": player and str(player),
            "name": self.name,
            "steps": self.steps,
            "deals": self.deals,
        }

    def _duel(self, bidders: Partners, self_play: bool = False) -> Duel:
        against = replace(self.against, bidders=bidders) if self_play else self.against
        return Duel(replace(self.own, bidders=bidders), against, self.rules)

    def play(self, session: Session) -> Findings:
        form = FORMS[self.form]
        weights = np.zeros((TURNS, form.size), np.int64)
        bidder, products = self.against.bidders, np.zeros((TURNS, form.size + 1, form.size + 1))
        variant = str(self.deals)
        for step in range(self.steps):
            job = StepJob(self._duel(bidder, self.equilibrium), self.form, weights, step)
            tally = session.play(f"deals of step {step + 1}", job, self.deals, variant=variant)
            products = tally["products"] + products * (_FADING if step > _ROUGH_STEPS else 0)
            weights = np.rint(form.fit(products, weights.astype(float))).astype(np.int64)
            bidder = Partners.both(self._learned(weights))
        duel = self._duel(bidder)
        result = DuelResult(
            session.play("fresh deals", DuelsJob([duel], chance.FRESH), self.deals, variant=variant)
        )
        summary: dict[str, Any] = {
            "deals": result.pairs.size,
            "steps": self.steps,
            "equilibrium": self.equilibrium,
            "team": duel.a.describe(),
            "against": self.against.describe(),
            "margin": result.pairs.estimate(),
            **result.rates(),
            "index_card": form.params(weights) if isinstance(form, IndexCard) else None,
            "source": self._header(session.table.seed) + form.code(self.name, weights),
        }
        figures = ("margin", "take_rate", "made_rate", "passed_rate")
        row = {k: v for name in figures for k, v in columns(name, summary[name]).items()}
        return Findings(summary, {"reply": [row]})

    def _learned(self, weights: NDArray[np.int64]) -> Strategy:
        return _bidder(FORMS[self.form].code(self.name, weights), self.name)

    def _header(self, seed: int) -> str:
        settings = self.arguments | {"teams": str(self.against), "seed": seed}
        lines = (f"#   {key} = {value!a}\n" for key, value in settings.items() if value)
        return f"# Written by `belote-sim best-reply`, from:\n{''.join(lines)}\n"
