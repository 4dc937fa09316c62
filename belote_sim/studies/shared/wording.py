"""The game's words, as pages and plots show them."""

from belote_sim.notation import cards as notation

POSITIONS = ("forehand", "second", "third", "dealer")
MARGIN_AXIS = "Margin (points a deal)"
INTERVALS = "± is a 95 % interval."
MATCH_METHODS = {
    "computed": "computed from the distribution of the deals' scores",
    "played": "from matches that were played out",
    "none": "not known from these deals",
}


def cards(written: str) -> str:
    """Cards as files have them, with suit symbols."""
    return " ".join(map(notation.show_card, notation.parse_cards(written)))


def suit(letter: str) -> str:
    return notation.show_suit(notation.parse_suit(letter))


def rank(letter: str) -> str:
    return letter.replace("T", "10")


def bid(written: str) -> str:
    return "Pass" if written == "pass" else f"Take {suit(written)}"
