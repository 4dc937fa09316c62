"""The running score of a match whose deals are given in order."""

from belote_sim.errors import InputError
from belote_sim.game import scoring
from belote_sim.game.deal import Deal, Phase
from belote_sim.notation.replay import Replay
from belote_sim.notation.rules import Rules
from belote_sim.notation.seats import TEAMS
from belote_sim.studies.shared.presentation.replayed import ByTeam, Replayed


class ScoreSheet:
    def __init__(self) -> None:
        self._standing = scoring.Standing(ns=0, ew=0, held=0, both_reached=False)
        self._last: Replay | None = None
        self._winner: str | None = None

    def enter(self, played: Replay) -> Replayed:
        """The match's next deal, with the score after it."""
        deal, before = played.deal, self._standing
        if self._last:
            self._check_follows(self._last, deal, played.record.rules)
        self._last = played
        if deal.phase == Phase.OVER:
            ns, ew = deal.score
            self._standing, is_over = scoring.after_deal(
                deal.rules, before, deal.outcome, deal.taker, ns, ew, deal.held
            )
            if is_over:
                self._winner = TEAMS[0] if self._standing.ns > self._standing.ew else TEAMS[1]
        line = Replayed.of(played)
        line["totals"] = ByTeam(NS=self._standing.ns, EW=self._standing.ew)
        line["collected"] = before.held if self._standing.held < before.held else 0
        line["still_held"] = self._standing.held
        line["winner"] = self._winner
        return line

    def _check_follows(self, last: Replay, deal: Deal, rules: Rules) -> None:
        if self._winner:
            raise InputError(
                f"This deal follows the end of the match, which {'-'.join(self._winner)} won "
                f"at N-S {self._standing.ns}, E-W {self._standing.ew}."
            )
        if last.deal.phase != Phase.OVER:
            raise InputError("This deal follows one that is unfinished, and so has no score.")
        if rules.options != last.record.rules.options:
            raise InputError(
                f"This deal has the rules {rules}, but the match has {last.record.rules}."
            )
        if deal.dealer != last.deal.forehand:
            names, other = rules.seating.names, rules.other_way_round.seating
            dealer, previous = names[deal.dealer], names[last.deal.dealer]
            hint = ""
            if deal.dealer == (last.deal.dealer - 1) & 3:
                hint = f" That would fit direction={other.direction}."
            raise InputError(
                f"{dealer} deals out of turn: {previous} dealt last, so "
                f"{names[last.deal.forehand]} is to deal.{hint}"
            )
