"""The options that the commands which give advice share. `--help` imports this."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import TEAM
from belote_sim.commands.request import FLAG, HasOptions, Kind, option

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike

REFERENCE_TEAM = "expert+learned"


class ComparesLevels(HasOptions):
    _: KW_ONLY
    no_levels: bool = option(
        "Do not check the answer among beginners, club players and strong players.",
        FLAG,
        default=False,
    )


class NamesTheOthers(HasOptions):
    _: KW_ONLY
    partner: TeamLike = option("How your partner bids and plays.", TEAM, default=REFERENCE_TEAM)
    opponents: TeamLike = option("How they bid and play.", TEAM, default=REFERENCE_TEAM)
    score: str | tuple[int, int] | None = option(
        "The match score before this deal, ours first. All seats see it, and bids and cards are "
        "ranked by the chance of winning the match.",
        "OURS-THEIRS",
        default=None,
    )


class TakesPosition(HasOptions):
    _: KW_ONLY
    hand: str = option('Your cards, such as "JH 9H AS".', "CARDS")
    dealer: str = option("Who dealt: N, E, S or W.", "SEAT")
    taker: str | None = option("Who took. Contrée needs only the bids.", "SEAT", default=None)
    trumps: str | None = option("S, H, D or C; NT or AT under contracts=all.", "SUIT", default=None)
    face_up: str | None = option("The card that the taker picked up.", "CARD", default=None)
    bids: str | Sequence[str] | None = option(
        'In Contrée, every call from the forehand\'s: "80H pass 100H pass pass pass".',
        "CALLS",
        default=None,
    )
    play: str = option("Every card played so far, in order.", "CARDS", default="")
    belote: str | None = option(
        'Who has announced belote, if anybody; or with which cards, as in "KH QS".',
        "SEAT|CARDS",
        default=None,
    )
    declared: str | Sequence[str] = option(
        "The declarations that a seat showed, as SEAT=CARDS.",
        Kind("SEAT=CARDS", list[str] | str, 'a list such as ["E=7S,8S,9S"]', repeats=True),
        default=(),
    )


class ValuesCards(HasOptions):
    _: KW_ONLY
    method: str = option(
        "How to value a card. real infers the hidden cards from the bids and the play, and plays "
        "on as the named teams would. open deals them at random, and solves with all hands shown.",
        "real|open",
        default="real",
    )
