"""A position in the play, as one seat describes it."""

from dataclasses import replace

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.game import starts
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card
from belote_sim.notation.direction import Differ
from belote_sim.notation.records import card_list
from belote_sim.notation.rules import Rules
from belote_sim.studies.shared.advice.options import TakesPosition
from belote_sim.views.by_hand import playing_position, views_differ
from belote_sim.views.playing import PlayView, play_view, some_world_fits
from belote_sim.views.seats import ours_first


def _in_order(cards: list[int]) -> str | None:
    return " ".join(map(write_card, cards)) or None


def read_position(
    request: TakesPosition, rules: Rules, differ: Differ[Deal] = views_differ
) -> tuple[Deal, JsonObject]:
    """The deal as the seat to play knows it, and the arguments that a saved run keeps of it."""
    if request.bids and rules.auction is FACE_UP:
        raise InputError(
            f"bids is for Contrée, and the rules {rules} have a face-up card. "
            "Give the rules contree or coinche, or taker and trumps in place of bids."
        )
    shown = [request.declared] if isinstance(request.declared, str) else list(request.declared)
    deal = playing_position(
        rules,
        some_world_fits,
        hand=request.hand,
        dealer=request.dealer,
        taker=request.taker,
        trumps=request.trumps,
        face_up=request.face_up,
        bids=request.bids,
        play=request.play,
        belote=request.belote,
        declared=shown,
        differ=differ,
    )
    calls = " ".join(write_call(call, rules.auction) for call in rules.auction.calls(deal))
    return deal, {
        "hand": _in_order(card_list(request.hand, "the hand")),
        "play": _in_order(card_list(request.play, "the play")),
        "dealer": request.dealer,
        "taker": request.taker,
        "trumps": request.trumps,
        "face_up": request.face_up,
        **({"bids": calls} if request.bids else {}),
        "belote": request.belote,
        "declared": shown,
    }


def view_in(deal: Deal, seed: int, score: tuple[int, int] | None = None) -> PlayView:
    """What the seat to play knows, with the draws of this seed. `score` has its own first."""
    seeded = replace(deal, match_score=list(ours_first(deal.turn & 1, [*(score or (0, 0))])))
    starts.give_streams(seeded, seed)
    return play_view(seeded)
