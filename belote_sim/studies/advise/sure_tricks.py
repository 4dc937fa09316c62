"""What a hand has for no trump and all trump, where no ruff can take a master card."""

from belote_sim.game import bits, denominations
from belote_sim.language import marked, say
from belote_sim.notation.cards import parse_cards, parse_trumps, show_cards
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.studies.advise.result import AdviseResult
from belote_sim.studies.shared.presentation import wording

_SOME = marked("At {contract}, your sure tricks once you have the lead are: {cards}.")
_NONE = marked("At {contract}, none of these cards is a sure trick.")


def sure_tricks(result: AdviseResult) -> dict[str, str]:
    """A sentence for each of `NT` and `AT` that was tried. The face-up card goes to the taker."""
    known = f"{result.hand} {result.face_up or ''}".replace(FORGOTTEN, "")
    hand, sentences = sum(parse_cards(known)), {}
    for written in wording.NO_SUIT:
        if any(option.bid.endswith(written) for option in result.options):
            named = parse_trumps(written)
            masters = hand & ~denominations.outranked_by(bits.PACK & ~hand, named)
            blanks = {"contract": wording.suit(written), "cards": show_cards(masters, named)}
            sentences[written] = say(_SOME if masters else _NONE, **blanks)
    return sentences
