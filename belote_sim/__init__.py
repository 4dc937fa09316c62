"""A Monte Carlo simulator for Belote.

    >>> import belote_sim
    >>> result = belote_sim.compare("points+heuristic", "points+greedy", deals="100k", seed=1)
    >>> result.verdict
    'a'

Only the names in `__all__` are public. They are imported when first used, to keep `--help` quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from belote_sim.version import __version__

if TYPE_CHECKING:
    from belote_sim.api.authoring import check, decisions
    from belote_sim.api.bidding import advise, best_reply, hands
    from belote_sim.api.commands import compare, match, simulate, sweep, tournament
    from belote_sim.api.deals import deal, replay
    from belote_sim.api.experiments import run
    from belote_sim.api.listing import strategies
    from belote_sim.api.positions import review, solve, suggest
    from belote_sim.api.result import Result
    from belote_sim.errors import BeloteError, InputError, StrategyError
    from belote_sim.game.deal import NOBODY
    from belote_sim.storage.saving import load, report
    from belote_sim.strategy.decorators import bidder, player
    from belote_sim.strategy.definition import Strategy
    from belote_sim.strategy.fitted import fitted_bidder
    from belote_sim.views.batch import Batch
    from belote_sim.views.bidding import BidView
    from belote_sim.views.cards import (
        CLUBS,
        DIAMONDS,
        HEARTS,
        NO_CARD,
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

__all__ = [
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "NOBODY",
    "NO_CARD",
    "PASS",
    "SPADES",
    "SUITS",
    "Batch",
    "BeloteError",
    "BidView",
    "Card",
    "Cards",
    "Game",
    "InputError",
    "OpenView",
    "PlayView",
    "Result",
    "Solution",
    "Strategy",
    "StrategyError",
    "Suit",
    "__version__",
    "advise",
    "best_reply",
    "bidder",
    "check",
    "compare",
    "deal",
    "decisions",
    "fitted_bidder",
    "hands",
    "load",
    "match",
    "player",
    "replay",
    "report",
    "review",
    "run",
    "sample_world",
    "simulate",
    "solve",
    "solve_world",
    "strategies",
    "suggest",
    "sweep",
    "tournament",
]  # fmt: skip

_HOMES = {
    "errors": "BeloteError InputError StrategyError",
    "views.cards": "CLUBS DIAMONDS HEARTS NO_CARD PASS SPADES SUITS Card Cards Suit",
    "game.deal": "NOBODY",
    "strategy.decorators": "bidder player",
    "strategy.definition": "Strategy",
    "views.game": "Game",
    "views.bidding": "BidView",
    "views.open": "OpenView",
    "views.playing": "PlayView",
    "views.worlds": "Solution sample_world solve_world",
    "api.positions": "review solve suggest",
    "api.commands": "compare match simulate sweep tournament",
    "strategy.fitted": "fitted_bidder",
    "api.bidding": "advise best_reply hands",
    "views.batch": "Batch",
    "api.authoring": "check decisions",
    "api.deals": "deal replay",
    "api.experiments": "run",
    "api.listing": "strategies",
    "api.result": "Result",
    "storage.saving": "load report",
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names.split():
            return globals().setdefault(name, getattr(import_module(f"belote_sim.{home}"), name))
    raise AttributeError(f"module 'belote_sim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
