"""Plays the hand study at this table, with each change to it, and at each level of play."""

from typing import NamedTuple, TypedDict

from belote_sim.commands.study import Study
from belote_sim.engine.compiling import reads_match_score
from belote_sim.errors import unknown
from belote_sim.fields import Named
from belote_sim.game.contree import CONTREE
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.rules import PRESETS
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation.rules import parse_rules, rules_file
from belote_sim.notation.spelling import parse_count, split_settings
from belote_sim.plugins.catalogue import Catalogue, TeamLike
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.teams import Team
from belote_sim.runs.session import DEALS, NotPlayed, Session, fresh_deals
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Sample
from belote_sim.studies.hands import Hands, tables
from belote_sim.studies.hands.break_even import Sums, break_evens, moves
from belote_sim.studies.hands.contree.playing import play_openings, refuse_face_up_options
from belote_sim.studies.hands.figures import HandsLevel, HandsModel, Repeat, whole_card
from belote_sim.studies.hands.fitting import Count, fitted_count
from belote_sim.studies.hands.job import GROUPS, HandsJob
from belote_sim.studies.hands.levels import LevelJob
from belote_sim.studies.hands.model import CardCostJob, experts_weights, fitted_model
from belote_sim.studies.hands.no_suit.playing import play_no_suit_takes
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.hands.scales import FITTED, POINTS, SCALES, break_even_rows
from belote_sim.studies.shared.advice.at_score import read_score, write_score
from belote_sim.studies.shared.advice.company import named_team
from belote_sim.studies.shared.advice.levels import LEVELS, table_levels
from belote_sim.studies.shared.advice.takes import COUNTED, refuse_memory
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS
from belote_sim.studies.shared.presentation.teams import info_of


class _Change(NamedTuple):
    """What `--repeat-with` names, spelled in full, and the table that it makes."""

    spelled: str
    duel: Duel


class _Sometimes(TypedDict, total=False):
    against_watches_score: bool
    levels: list[HandsLevel]
    holds: bool
    card_cost: Estimate


def _whole_params(bidder: Strategy, names: tuple[str, ...]) -> Named[int]:
    return Named({name: int(str(bidder.params[name])) for name in names})


class HandStudy(Study[HandsResult]):
    auctions = FACE_UP, CONTREE

    def __init__(self, request: Hands, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        if request.scale not in SCALES:
            raise unknown("scale", request.scale, SCALES)
        self.scale = request.scale
        if self.scale != FITTED:
            self.arguments["scale"] = self.scale
        if self.rules.auction is CONTREE:
            refuse_face_up_options(request)
        own, spelled = self._team(request.team)
        against, self.arguments["teams"] = own, [spelled]
        if request.against is not None:
            against, self.arguments["against"] = self._team(request.against)
        self.duel = Duel(own, against, self.rules)
        given = request.repeat_with
        changes = [given] if isinstance(given, str) else list(map(str, given))
        self.repeats = {change: self._changed(change) for change in changes}
        refuse_memory("hands", *self.teams)
        self.score = read_score(request.score, self.rules)
        for change in self.repeats.values():
            read_score(request.score, change.duel.rules)
        self.no_levels = request.no_levels
        self.deals = parse_count(request.deals, "deals")
        self.arguments |= {
            "repeat_with": [self.repeats[change].spelled for change in changes],
            "score": write_score(self.score),
            "no_levels": self.no_levels,
            "deals": self.deals,
        }

    @property
    def values(self) -> Named[int]:
        return _whole_params(self.catalogue.strategies["bidder"]["points"], COUNTED)

    def _team(self, given: TeamLike) -> tuple[Team, str]:
        team, spelled = named_team(self.catalogue, given)
        self.teams.append(team)
        return team, spelled

    def _changed(self, change: str) -> _Change:
        """Other rules, or another team on both sides."""
        if rules_file(change):
            change = str(parse_rules(change))
        name, _ = split_settings(change.partition("+")[0])
        if name in PRESETS:
            return _Change(change, self.duel._replace(rules=parse_rules(change)))
        team, spelled = self._team(change)
        return _Change(spelled, Duel(team, team, self.rules))

    def play(self, session: Session) -> HandsResult:
        if self.rules.auction is CONTREE:
            levels = [] if self.no_levels else table_levels(self.catalogue)
            return play_openings(session, self.duel, self.deals, levels)
        others = [change.duel for change in self.repeats.values()]
        job = HandsJob(
            self.duel, self.values, self.score, self.keeps_deals, others, experts_weights()
        )
        sums = session.play(DEALS, job, self.deals)
        shapes = sums["shapes"]
        usual = _whole_params(self.catalogue.strategies["bidder"]["table"], (*COUNTED, *THRESHOLDS))
        count = fitted_count(shapes, usual)
        by_count, repeats = count.by_count(shapes), self._repeats(sums, count)
        at_levels = self._play_levels(session, shapes)
        chart, sometimes = tables.chart(shapes, at_levels), _Sometimes()
        card = count.index_card(shapes, usual)
        weights, doubts = fitted_model(sums["products"], bool(self.score))
        if cost := self._play_card_cost(session, whole_card(card, count.face_up_bonus), weights):
            sometimes["card_cost"] = cost
        if self.score:
            sometimes["against_watches_score"] = any(map(reads_match_score, self.duel.b.strategies))
        if at_levels is not None:
            sometimes["levels"] = [
                HandsLevel(
                    name=name,
                    team=LEVELS[name],
                    thresholds=break_evens(count.by_count(at)),
                    break_even=break_evens(Count.of(self.values).by_count(at)),
                )
                for name, at in at_levels.items()
            ]
            sometimes["holds"] = all(row["holds"] for row in chart)
        own = {FITTED: break_evens(by_count), POINTS: break_evens(sums["counts"])}
        return HandsResult(
            deals=session.done(DEALS),
            team=info_of(self.duel.a),
            against=info_of(self.duel.b),
            score=self.arguments["score"],
            scale=self.scale,
            index_card=Named(card),
            face_up_bonus=Named(count.face_up_bonus),
            thresholds=own[FITTED],
            model=HandsModel(weights=[" ".join(map(str, row)) for row in weights], doubts=doubts),
            count_values=self.values,
            break_even=own[POINTS],
            repeats=repeats,
            **sometimes,
            break_evens=list(break_even_rows(own, repeats, sometimes.get("levels", []))),
            **play_no_suit_takes(session, job, weights, self.deals),
            by_holdings=tables.by_turn(sums["holdings"], GROUPS["holdings"]),
            by_belote=tables.by_turn(sums["belote"], GROUPS["belote"]),
            by_face_up=tables.by_face_up(sums["face_up"]),
            by_counts=tables.by_turn(sums["counts"], GROUPS["counts"]),
            by_card_count=tables.by_turn(by_count, {"count": by_count.shape[1]}),
            chart=chart,
        )

    def _repeats(self, sums: dict[str, Sums], count: Count) -> list[Repeat]:
        repeats = []
        for index, (typed, change) in enumerate(self.repeats.items()):
            paired = sums["shapes"], sums[f"shapes {index}"], sums[f"shared {index}"]
            repeat = Repeat(
                team=info_of(change.duel.a),
                thresholds=break_evens(count.by_count(sums[f"shapes {index}"])),
                moves=moves(*map(count.by_count, paired)),
                break_even=break_evens(sums[f"counts {index}"]),
                break_even_moves=moves(*map(Count.of(self.values).by_count, paired)),
            )
            repeats.append(Repeat.from_json({"with": typed, **repeat}))
        return repeats

    def _play_card_cost(
        self, session: Session, card: dict[str, int], weights: Sums
    ) -> Estimate | None:
        job = CardCostJob(self.duel, self.values, self.score, False, card=card, weights=weights)
        try:
            tally = session.play(fresh_deals(f"card {session.done(DEALS)}"), job, self.deals)
        except NotPlayed:
            return None
        deals, total, squares = tally["cost"].tolist()
        return Sample(deals, total, squares, DEAL_POINTS).estimate()

    def _play_levels(self, session: Session, own: Sums) -> dict[str, Sums] | None:
        """The tally of shapes at each level, unless they are left out or the run was stopped."""
        if self.no_levels:
            return None
        at_levels, job = {}, HandsJob(self.duel, self.values, self.score, keep=False)
        for level in table_levels(self.catalogue):
            at_levels[level.name] = own
            if not level.team == self.duel.a == self.duel.b:
                try:
                    sums = session.play(level.stage(), LevelJob(job, level.team), self.deals)
                except NotPlayed:
                    return None
                at_levels[level.name] = sums["shapes"]
        return at_levels
