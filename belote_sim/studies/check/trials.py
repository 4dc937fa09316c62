"""The trials of one strategy, the most telling first, for as long as its time lasts."""

import threading
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Deals
from belote_sim.engine.form_check import compare_forms
from belote_sim.engine.repeat_check import compare_repeats
from belote_sim.engine.seats import Stopped
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.native.cache import playing_clock
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue, is_repeatable
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.teams import Team

# The deals of a trial take a moment, and a comparison of answers a few: a share of the time that
# a strategy has, and at most the longest.
_MOMENT_SHARE, _LONGEST_MOMENT, _MOMENTS_TO_COMPARE = 1 / 200, 0.15, 6
_MOST_DEALS = 100_000
_DEALS_TO_COMPARE = {"bidder": 400, "player": 40}  # deals under each preset
_QUIET_SECONDS = 3

Plays = list[NDArray[np.uint32]]


class OutOfTime(Exception):
    pass


class Trials:
    """Its attributes say what `run` has shown so far. `rules` are those being tried."""

    def __init__(
        self,
        catalogue: Catalogue,
        strategy: Strategy,
        presets: list[Rules],
        seconds: float,
        say: Callable[[str], None],
    ) -> None:
        self._catalogue, self._strategy, self._presets = catalogue, strategy, presets
        self._seconds, self._say, self.rules = seconds, say, presets[0]
        self._moment = min(seconds * _MOMENT_SHARE, _LONGEST_MOMENT)
        self.deals, self.rate, self.compared = 0, 0.0, 0
        self.legal_under: dict[str, Plays] = {}
        self.table = Table(1, [team for rules in presets for team in self._teams(rules)])
        self.table.watch.gives_up = True
        self._began = self._spoke = playing_clock()

    def run(self) -> None:
        """Raises a `StrategyError` at the first fault."""
        trials = {"whether it is legal": self._play_once, "whether it repeats": self._play_again}
        if self._strategy.definition.compiled and is_repeatable(self._strategy):
            trials["its Python form"] = self._compare_forms
        self._attempt("its speed", self._find_the_pace)
        for (what, trial), rules in product(trials.items(), self._presets):
            self.rules = rules
            self._attempt(what, trial)

    def _attempt(self, what: str, trial: Callable[[], None]) -> None:
        """The timer also runs while something compiles, so a trial may have to begin again."""
        if (now := playing_clock()) > self._spoke + _QUIET_SECONDS:
            self._say(f"  After {now - self._began:.0f} s: {what}, under {self.rules}...")
            self._spoke = now
        while (left := self._began + self._seconds - playing_clock()) > 0:
            timer = threading.Timer(left, self.table.stop)
            timer.start()
            try:
                return trial()
            except Stopped:
                self.table.resume()
            finally:
                timer.cancel()
        raise OutOfTime

    def _teams(self, rules: Rules) -> tuple[Team, Team]:
        """Its own, and a rival."""
        catalogue = self._catalogue.under(rules.auction)
        if rules.has_all_contracts:  # so that it meets those contracts, whoever else bids them
            catalogue = catalogue.filling_from("random+heuristic")
        return catalogue.team(self._strategy), catalogue.team("random")

    def _play(self, line_up: LineUp, count: int, *wanted: str) -> NDArray[np.uint32]:
        deals = Deals.numbered(chance.MAIN, np.arange(count))
        return self.table.play(self.rules, [line_up], deals, wanted)

    def _find_the_pace(self) -> None:
        """As many deals as it plays against itself in a moment, and its deals a second."""
        team, _ = self._teams(self.rules)

        def rate_of(count: int) -> float:
            began = playing_clock()
            self._play(LineUp.of(team, team), count, "score_key")
            return count / max(playing_clock() - began, 1e-6)

        self.rate, self.deals = rate_of(1), 1
        if 1 / self.rate < self._seconds / 4:  # most of that may have been its start
            self.rate = rate_of(1)
        while self.deals < _MOST_DEALS and self.deals / self.rate < self._moment:
            self.rate, self.deals = rate_of(4 * self.deals), 4 * self.deals
        count, earlier = self.deals, 0.0
        # A call of a batch costs much the same for few deals as for many: go on while more pay.
        while self._strategy.definition.batch and count < _MOST_DEALS and self.rate > 1.5 * earlier:
            if 4 * count / self.rate > self._seconds / 4:
                break
            count, earlier = 4 * count, self.rate
            self.rate = rate_of(count)

    def _from_each_side(self) -> Plays:
        team, rival = self._teams(self.rules)
        line_ups = LineUp.of(team, rival), LineUp.of(rival, team)
        return [self._play(each, self.deals, "score_key", "played", "leads") for each in line_ups]

    def _play_once(self) -> None:
        self.legal_under[str(self.rules)] = self._from_each_side()

    @property
    def _limits_of_a_comparison(self) -> tuple[int, float]:
        return _DEALS_TO_COMPARE[self._strategy.role], _MOMENTS_TO_COMPARE * self._moment

    def _play_again(self) -> None:
        team, _ = self._teams(self.rules)
        compare_repeats(self.table, self.rules, self._strategy, team, *self._limits_of_a_comparison)
        if not is_repeatable(self._strategy):
            return
        if not all(map(np.array_equal, self.legal_under[str(self.rules)], self._from_each_side())):
            raise StrategyError(
                "It played the same deals differently the second time. Draw with view.random, "
                "and keep nothing from one deal to the next."
            )

    def _compare_forms(self) -> None:
        self.compared += compare_forms(
            self.table, self.rules, self._strategy, *self._limits_of_a_comparison
        )
