"""`belote-sim play`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    CARD_PLAY,
    COUNT,
    TEAM,
    LoadsPlugins,
    TakesRules,
    UsesWorkers,
)
from belote_sim.commands.request import FLAG, Request, function_of, option
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM

if TYPE_CHECKING:
    from dataclasses import KW_ONLY
    from pathlib import Path


class Play(TakesRules, LoadsPlugins, UsesWorkers, Request[None]):
    """Play against the bots in your browser, with a coach.

    It prints the address to open, and runs until Ctrl-C. A match that was left unfinished goes on.
    The rules, teams and seed are for new ones.
    """

    topic = CARD_PLAY
    json_help = None

    _: KW_ONLY
    partner: str = option("Who sits opposite you.", TEAM, default=REFERENCE_TEAM)
    opponents: str = option("Who sits against you.", TEAM, default=REFERENCE_TEAM)
    lang: str | None = option("The language; the browser's if absent.", "en|fr", default=None)
    seed: int | None = option(
        "The same seed deals the same cards. If absent, one is drawn.", COUNT, default=None
    )
    data: str | Path | None = option(
        "Where the played deals are kept, as records; your data folder if absent.",
        "DIR",
        default=None,
    )
    port: int | None = option(
        "The port to listen on; 0 is any. If absent: 8162, or any if that is taken.",
        "N",
        default=None,
    )
    no_browser: bool = option("Do not open the page.", FLAG, default=False)
    home_network: bool = option(
        "Also let in the phones of your home network, at an address that holds a secret.",
        FLAG,
        default=False,
    )

    def answer(self) -> None:
        from belote_sim.web.offer import Offer
        from belote_sim.web.serving import serve

        with self.catalogue() as catalogue:
            offer = Offer(catalogue, self.rules, self.partner, self.opponents, self.seed)
            serve(
                offer,
                lang=self.lang,
                data=self.data,
                port=self.port,
                workers=self.workers,
                opens_browser=not self.no_browser,
                home_network=self.home_network,
            )

    def print_answer(self, as_json: bool) -> None:
        self.answer()


play = function_of(Play)
