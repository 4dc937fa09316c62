"""The game's words, as pages and plots show them."""

from collections.abc import Mapping

from belote_sim.game.rules import RuleValue
from belote_sim.notation import cards as notation
from belote_sim.render.text import counted

POSITIONS = ("forehand", "second", "third", "dealer")
MARGIN_AXIS = "Margin (points a deal)"
INTERVALS = "± is a 95 % interval."
LUCK_OF_THE_SAMPLE = "± is the luck of the sample, not doubt about how people play."
MATCH_METHODS = {
    "computed": "computed from the distribution of the deals' scores",
    "played": "from matches that were played out",
    "none": "not known from these deals",
}


def match_goal(rule_options: Mapping[str, RuleValue]) -> str:
    """What follows the word "match". A run of the first release has no `length`."""
    if length := rule_options.get("length"):
        return f"over {counted(int(length), 'played deal')}"
    return f"to {rule_options['target']:,}"


def notes_on_the_cut(rule_options: Mapping[str, RuleValue]) -> list[str]:
    """For a study that gives both margins and chances in a match."""
    if rule_options.get("shuffle") != "cut":
        return []
    return ["Only the matches were played from a cut pack. The margins are of shuffled deals."]


def cards(written: str) -> str:
    """Cards as files have them, with suit symbols."""
    return " ".join(map(notation.show_card, notation.parse_cards(written)))


def suit(letter: str) -> str:
    return notation.show_suit(notation.parse_suit(letter))


def rank(letter: str) -> str:
    return letter.replace("T", "10")


def bid(written: str) -> str:
    return "Pass" if written == "pass" else f"Take {suit(written)}"
