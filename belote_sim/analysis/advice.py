"""Should I take? Every legal bid is played out on the same deals of the other cards."""

import re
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
from belote_sim.engine.keys import SCORE, margins
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import Deals, LineUp, Table
from belote_sim.errors import InputError, quoted
from belote_sim.game import bits, chance, scoring
from belote_sim.game.deal import may_take
from belote_sim.game.rules import MAX_TARGET
from belote_sim.notation import cards as notation
from belote_sim.notation.records import card_list, check_distinct
from belote_sim.notation.spelling import MAX_COUNT, parse_count, parse_whole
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
        given = {
            "dealer": np.full_like(numbers, dealer),
            "known": np.array([[self.turn & 3], [self.hand], [self.face_up]]),
            "match_score": np.array(self.score or (0, 0))[:, None],
        }
        deals = Deals(chance.MAIN, numbers, given)
        auctions = Auctions(table, rules, (us.bidder, them.bidder), deals)
        fitting = np.flatnonzero(auctions.reaching(self.turn, unless=self.turn - 4))
        takes = [np.full(len(fitting), 4 * self.turn + suit, np.uint32) for suit in self.suits]
        contracts = [auctions.after_passing(self.turn, fitting), *takes]
        deals = deals.only(fitting)
        keys = results_of(table, rules, (us.player, them.player), deals, contracts)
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
        again = deals.only(tied, contract=contracts[tied])
        held[tied] = table.play(rules, [LineUp(players=(us.player, them.player))], again, ["held"])[
            0, 0
        ]
        ours, theirs = self.score or (0, 0)
        before = scoring.Standing(ours, theirs, 0, min(ours, theirs) >= rules.packed.target)
        result = (fields[name] for name in ("outcome", "taking_team", "ns", "ew"))
        after: Any
        over: Any
        after, over = scoring.after_deal(rules.packed, before, *result, held)  # type: ignore[call-arg]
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
        five, turned = card_list(hand, "the hand", 5), card_list(face_up, "the face-up card", 1)
        check_distinct({"the hand": five, "the face-up card": turned})
        self.hand, self.face_up = sum(five), turned[0]
        position, round = parse_whole(position, "position", 1, 4), parse_whole(round, "round", 1, 2)
        self.turn = 4 * (round - 1) + position - 1
        teams = self.add_team(partner, "partner"), self.add_team(opponents, "opponents")
        refuse_memory("advise", *teams)
        self.duel = Duel(*teams, self.rules)
        self.score = None if score is None else self._parse_score(score)
        self.deals = parse_count(deals, "deals")
        self.question = {
            "hand": notation.write_cards(self.hand),
            "face_up": notation.write_card(self.face_up),
            "position": position,
            "round": round,
            "score": self.score and f"{self.score[0]}-{self.score[1]}",
        }
        self.arguments |= self.question | {"deals": self.deals}

    def _parse_score(self, score: Any) -> tuple[int, int]:
        parts = re.split(r"\s*[-–:,/]\s*|\s+", score.strip()) if isinstance(score, str) else score
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            raise InputError(
                f"Write the score as OURS-THEIRS, such as 420-380, not {quoted(score)}."
            )
        ours, theirs = (parse_whole(part, "A match score", 0, 2 * MAX_TARGET) for part in parts)
        if scoring.match_ends(self.rules.packed, ours, theirs, False):
            raise InputError(f"At {ours}-{theirs} a match to {self.rules.packed.target} is over.")
        return ours, theirs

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
