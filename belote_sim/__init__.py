"""A Monte Carlo simulator for Belote.

    >>> import belote_sim
    >>> result = belote_sim.compare("points+heuristic", "points+greedy", deals="100k", seed=1)
    >>> result.verdict
    'a'

Only the names in `__all__` are public. They are imported when first used, to keep `--help` quick.
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING

from belote_sim.registration import register_the_environment
from belote_sim.version import __version__

if TYPE_CHECKING:
    from belote_sim.beliefs.worlds import likely_worlds
    from belote_sim.commands.frames import to_frame
    from belote_sim.commands.result import Result, RunResult
    from belote_sim.commands.saved_runs import load
    from belote_sim.engine.chosen.first_cards import FirstCards
    from belote_sim.environments import aec_env, single_env, vector_env
    from belote_sim.environments.observations import observe
    from belote_sim.environments.policies import seat_policy
    from belote_sim.errors import BeloteError, InputError, StrategyError
    from belote_sim.game.deal import NOBODY
    from belote_sim.plugins.decorators import bidder, player
    from belote_sim.plugins.definition import Strategy
    from belote_sim.plugins.fitted import fitted_bidder
    from belote_sim.stats.estimate import Estimate
    from belote_sim.studies.advise import advise
    from belote_sim.studies.advise.result import AdviseResult
    from belote_sim.studies.best_reply import best_reply
    from belote_sim.studies.best_reply.result import BestReplyResult
    from belote_sim.studies.check import check
    from belote_sim.studies.compare import compare
    from belote_sim.studies.compare.result import CompareResult
    from belote_sim.studies.deal import deal
    from belote_sim.studies.decisions import decisions
    from belote_sim.studies.explain import explain
    from belote_sim.studies.explain.result import ExplainResult
    from belote_sim.studies.hands import hands
    from belote_sim.studies.hands.result import HandsResult
    from belote_sim.studies.match import match
    from belote_sim.studies.match.result import MatchResult
    from belote_sim.studies.odds import odds
    from belote_sim.studies.odds.result import OddsResult
    from belote_sim.studies.replay import replay
    from belote_sim.studies.report import report
    from belote_sim.studies.review import review
    from belote_sim.studies.review.result import ReviewResult
    from belote_sim.studies.run import run
    from belote_sim.studies.simulate import simulate
    from belote_sim.studies.simulate.result import SimulateResult
    from belote_sim.studies.solve import solve
    from belote_sim.studies.strategies import strategies
    from belote_sim.studies.suggest import suggest
    from belote_sim.studies.suggest.result import SuggestResult
    from belote_sim.studies.sweep import sweep
    from belote_sim.studies.sweep.result import SweepResult
    from belote_sim.studies.tournament import tournament
    from belote_sim.studies.tournament.result import TournamentResult
    from belote_sim.studies.tune import tune
    from belote_sim.studies.tune.result import TuneResult
    from belote_sim.views.auction import AuctionView
    from belote_sim.views.batch import Batch
    from belote_sim.views.bidding import BidView
    from belote_sim.views.bids import DOUBLE, REDOUBLE, Bid
    from belote_sim.views.cards import (
        ALL_TRUMP,
        CLUBS,
        DIAMONDS,
        HEARTS,
        NO_CARD,
        NO_TRUMP,
        PASS,
        SPADES,
        SUITS,
        Card,
        Cards,
        Suit,
    )
    from belote_sim.views.game import Game
    from belote_sim.views.open import OpenView
    from belote_sim.views.playing import PlayView
    from belote_sim.views.worlds import Solution, sample_world, solve_world
    from belote_sim.web.play import play

__all__ = [
    "ALL_TRUMP",
    "CLUBS",
    "DIAMONDS",
    "DOUBLE",
    "HEARTS",
    "NOBODY",
    "NO_CARD",
    "NO_TRUMP",
    "PASS",
    "REDOUBLE",
    "SPADES",
    "SUITS",
    "AdviseResult",
    "AuctionView",
    "Batch",
    "BeloteError",
    "BestReplyResult",
    "Bid",
    "BidView",
    "Card",
    "Cards",
    "CompareResult",
    "Estimate",
    "ExplainResult",
    "FirstCards",
    "Game",
    "HandsResult",
    "InputError",
    "MatchResult",
    "OddsResult",
    "OpenView",
    "PlayView",
    "Result",
    "ReviewResult",
    "RunResult",
    "SimulateResult",
    "Solution",
    "Strategy",
    "StrategyError",
    "SuggestResult",
    "Suit",
    "SweepResult",
    "TournamentResult",
    "TuneResult",
    "__version__",
    "advise",
    "aec_env",
    "best_reply",
    "bidder",
    "check",
    "compare",
    "deal",
    "decisions",
    "explain",
    "fitted_bidder",
    "hands",
    "likely_worlds",
    "load",
    "match",
    "observe",
    "odds",
    "play",
    "player",
    "replay",
    "report",
    "review",
    "run",
    "sample_world",
    "seat_policy",
    "simulate",
    "single_env",
    "solve",
    "solve_world",
    "strategies",
    "suggest",
    "sweep",
    "to_frame",
    "tournament",
    "tune",
    "vector_env",
]

# Where the names are that do not come from a command's own folder in `studies`.
_HOMES = {
    "engine.chosen.first_cards": "FirstCards",
    "commands.saved_runs": "load",
    "commands.frames": "to_frame",
    "commands.result": "Result RunResult",
    "stats.estimate": "Estimate",
    "errors": "BeloteError InputError StrategyError",
    "views.cards": "ALL_TRUMP CLUBS DIAMONDS HEARTS NO_CARD NO_TRUMP PASS SPADES SUITS "
    "Card Cards Suit",
    "game.deal": "NOBODY",
    "plugins.decorators": "bidder player",
    "plugins.definition": "Strategy",
    "beliefs.worlds": "likely_worlds",
    "views.game": "Game",
    "views.bidding": "BidView",
    "views.auction": "AuctionView",
    "views.bids": "DOUBLE REDOUBLE Bid",
    "views.open": "OpenView",
    "views.playing": "PlayView",
    "views.worlds": "Solution sample_world solve_world",
    "plugins.fitted": "fitted_bidder",
    "views.batch": "Batch",
    "web.play": "play",
    "environments": "aec_env single_env vector_env",
    "environments.observations": "observe",
    "environments.policies": "seat_policy",
}

register_the_environment()


def _home_of(name: str) -> str:
    for home, names in _HOMES.items():
        if name in names.split():
            return home
    if name.endswith("Result"):  # BestReplyResult is in studies/best_reply/result.py
        command = re.sub(r"\B(?=[A-Z])", "_", name.removesuffix("Result")).lower()
        return f"studies.{command}.result"
    return f"studies.{name}"


if not TYPE_CHECKING:  # so that a type checker knows the public names alone

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'belote_sim' has no attribute {name!r}")
        home = import_module(f"belote_sim.{_home_of(name)}")
        return globals().setdefault(name, getattr(home, name))


def __dir__() -> list[str]:
    return __all__
