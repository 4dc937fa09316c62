"""Should I take? Every legal bid is played out on the same deals of the other cards."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.convergence import POINTS
from belote_sim.analysis.duels import Duel
from belote_sim.analysis.estimates import Paired, columns, rate
from belote_sim.analysis.outcomes import Scores, distribution
from belote_sim.analysis.study import Findings, Study
from belote_sim.analysis.takes import refuse_memory
from belote_sim.engine.contracts import Auctions, Keys, results_of
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.matches import after_deals, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import bits, chance, scoring
from belote_sim.game.contract import may_take, take_code
from belote_sim.notation import cards as notation
from belote_sim.notation.bidding import parse_score, parse_turn
from belote_sim.notation.spelling import MAX_COUNT, parse_count
from belote_sim.runner.job import Chunk, Tally
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, TeamLike

_RAREST = 2000  # deals dealt for each that fits the passes, at most


@dataclass
class AdviceJob:
    """The seat sits N. Its options are to pass, and then to take each of `suits`."""

    duel: Duel
    turn: int
    hand: int
    face_up: int
    suits: list[int]
    score: tuple[int, int] | None
    chunk_limit: int = 1 << 16

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        us, them, rules = self.duel
        dealer = (-1 - self.turn) & 3
        deals = Deals.numbered(chance.MAIN, numbers).dealt_by(dealer)
        deals = deals.with_cards(self.turn & 3, self.hand, self.face_up)
        deals = deals.at_score(*self.score or (0, 0))
        auctions = Auctions(table, rules, (us.bidders, them.bidders), deals)
        fitting = np.flatnonzero(auctions.reaching(self.turn, unless=self.turn - 4))
        takes = [
            np.full(len(fitting), take_code(self.turn, suit), np.uint32) for suit in self.suits
        ]
        contracts = [auctions.after_passing(self.turn, fitting), *takes]
        deals = deals.only(fitting)
        keys = results_of(table, rules, (us.players, them.players), deals, contracts)
        quantities = [margins(option) for option in keys]
        if self.score:
            options = zip(contracts, keys, strict=True)
            quantities += [self._wins(table, deals, *option, dealer) for option in options]
        tally: Tally = {f"scores {i}": Counts.of(option) for i, option in enumerate(keys)}
        return Chunk(
            tally | {"dealt": np.array([len(numbers)]), "paired": Paired.tally(quantities)}
        )

    def _wins(self, table: Table, deals: Deals, contracts: Keys, keys: Keys, dealer: int) -> Any:
        """Play each match on to its end, with the same later deals for every option."""
        us, them, rules = self.duel
        fields = SCORE.unpack(keys.astype(np.int64))
        held = np.zeros(len(keys), np.int64)
        tied = np.flatnonzero(fields["outcome"] == scoring.HELD)
        again = deals.only(tied).with_contracts(contracts[tied])
        held[tied] = table.play(
            rules, [LineUp(players=(us.players, them.players))], again, ["held"]
        )[0, 0]
        ours, theirs = self.score or (0, 0)
        before = scoring.Standing(ours, theirs, 0, min(ours, theirs) >= rules.packed.target)
        after, over = after_deals(rules, before, keys.astype(np.int64), held)
        wins, going = after.ns > after.ew, np.flatnonzero(~over)
        start = scoring.Standing(*(column[going] for column in after)), dealer + 1
        ends = play_matches(table, rules, LineUp.of(us, them), deals.numbers[going], start=start)
        wins[going] = ends.ns > ends.ew
        return wins


class Advice(Study):
    command = "advise"
    teams_wanted = "none: use partner and opponents"

    def __init__(
        self,
        catalogue: Catalogue,
        *,
        hand: str,
        face_up: str,
        position: int | str = 1,
        round: int | str = 1,
        partner: TeamLike = DEFAULT_TEAM,
        opponents: TeamLike = DEFAULT_TEAM,
        score: str | tuple[int, int] | None = None,
        rules: str = "classic",
        deals: int | str = "120k",
    ) -> None:
        super().__init__(catalogue, rules)
        turn = parse_turn(hand, face_up, position, round)
        self.hand, self.face_up, self.turn = turn
        teams = self.add_team(partner, "partner"), self.add_team(opponents, "opponents")
        refuse_memory("advise", *teams)
        self.duel = Duel(*teams, self.rules)
        self.score = None if score is None else parse_score(score, self.rules)
        self.deals = parse_count(deals, "deals")
        self.question = {
            "hand": notation.write_cards(self.hand),
            "face_up": notation.write_card(self.face_up),
            "position": turn.position,
            "round": turn.round,
            "score": self.score and f"{self.score[0]}-{self.score[1]}",
        }
        self.arguments |= self.question | {"deals": self.deals}

    def _job(self) -> tuple[AdviceJob, dict[str, int]]:
        """The question with its suits in a canonical order, so that their names cannot matter,
        and the option that answers each bid. Suits that are held alike share one."""

        def shape(suit: int) -> tuple[int, int]:
            return bits.pattern(self.face_up & suit), bits.pattern(self.hand & suit)

        ordered = sorted(bits.SUIT_CARDS, key=shape, reverse=True)

        def renamed(cards: int) -> int:
            held = (i for i, card in enumerate(bits.CARDS) if card & cards)
            return sum(bits.CARDS[8 * ordered.index(bits.SUIT_CARDS[i // 8]) + i % 8] for i in held)

        legal = [suit for suit in bits.SUIT_CARDS if may_take(suit, self.face_up, self.turn < 4)]
        alike = {suit: list(map(shape, ordered)).index(shape(suit)) for suit in legal}
        suits = sorted(set(alike.values()))
        options = {notation.write_suit(suit): 1 + suits.index(alike[suit]) for suit in legal}
        job = AdviceJob(
            self.duel, self.turn, renamed(self.hand), renamed(self.face_up), suits, self.score
        )
        return job, {"pass": 0} | options

    def play(self, session: Session) -> Findings:
        job, places = self._job()

        def progress(tally: Tally) -> tuple[int, int]:
            return min(int(tally["paired"][0, 0]) if tally else 0, self.deals), self.deals

        def enough(tally: Tally) -> bool:
            fitting, dealt = tally["paired"][0, 0], tally["dealt"][0]
            return fitting >= self.deals or (dealt >= 100_000 and dealt > fitting * _RAREST)

        tally = session.play("deals", job, MAX_COUNT, POINTS.tolist(), enough, measure=progress)
        paired, count = Paired(tally["paired"]), 1 + len(job.suits)
        deals = paired.of(0).size
        if not deals:
            raise InputError(
                "The earlier seats never passed with these bidders, so this turn does not come. "
                "Choose other bidders for the partner or the opponents."
            )
        scores = {bid: Scores(tally[f"scores {at}"]) for bid, at in places.items()}
        options = []
        for bid, at in places.items():
            option: dict[str, Any] = {"bid": bid, "margin": paired.of(at).estimate()}
            if at:
                option["gain"] = paired.gap(at, 0).estimate()
                option["made_rate"] = scores[bid].rate(scores[bid].outcome == scoring.MADE)
            if self.score:
                option["match_win"] = rate(paired.of(count + at).total, deals)
            options.append(option)

        ranked = {bid: at + count * bool(self.score) for bid, at in places.items()}
        best, second, *_ = sorted(ranked, key=lambda bid: -paired.of(ranked[bid]).total)
        lead = paired.gap(
            ranked[best], ranked[second], 1 if self.score else scoring.DEAL_POINTS
        ).estimate()
        summary = self.question | {
            "deals": deals,
            "reached_rate": rate(deals, int(tally["dealt"][0])),
            "partner": self.duel.a.describe(),
            "opponents": self.duel.b.describe(),
            "options": options,
            "best": best,
            "runner_up": second,
            "lead": lead,
            "too_close": lead["low"] is None or lead["low"] <= 0,
        }
        names = ["margin", "gain", "made_rate", *["match_win"] * bool(self.score)]
        blank = dict.fromkeys(("value", "low", "high"))
        tables = {
            "bids": [
                {"bid": o["bid"]}
                | {k: v for n in names for k, v in columns(n, o.get(n, blank)).items()}
                for o in options
            ],
            "margins": distribution("margin", {b: (s.margin, s.counts) for b, s in scores.items()}),
            "scores": distribution("points", {b: (s.ns, s.counts) for b, s in scores.items()}),
        }
        return Findings(summary, tables)
