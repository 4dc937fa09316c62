"""The game's words, as pages and plots show them."""

from collections.abc import Iterable, Mapping

from belote_sim.game import bits
from belote_sim.game.contree import CONTREE
from belote_sim.game.rules import RuleValue
from belote_sim.language import marked, say, say_as, say_counted
from belote_sim.notation import cards as notation
from belote_sim.notation.calls import parse_calls, show_call
from belote_sim.notation.forgotten import FORGOTTEN
from belote_sim.render.text import counted
from belote_sim.stats.estimate import UNKNOWN, Estimate

POSITIONS = (marked("forehand"), marked("second"), marked("third"), marked("dealer"))
MARGIN_AXIS = "Margin (points a deal)"
INTERVALS = "± is a 95 % interval."
LUCK_OF_THE_SAMPLE = marked("± is the luck of the sample, not doubt about how people play.")
MATCH_METHODS = {
    "computed": "computed from the distribution of the deals' scores",
    "played": "from matches that were played out",
    "none": "not known from these deals",
}

NO_SUIT = {"NT": marked("no trump"), "AT": marked("all trump")}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]


def quotation(words: str) -> str:
    """A title, to stand inside a sentence."""
    return '"' + words.rstrip("?") + '"'


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    words = list(items)
    others, last = ", ".join(words[:-1]), "".join(words[-1:])
    return (
        say("{others} and {last}", others=others, last=last) if others and last else others + last
    )


def either(items: Iterable[str]) -> str:
    """`a, b, or c`."""
    *others, last = list(items) or [""]
    return say("{others}, or {last}", others=", ".join(others), last=last) if others else last


def _in_words(number: int) -> str:
    """A number from two up, which is written in figures above ten."""
    return _NUMBERS[number - 2] if number <= 10 else f"{number:,}"


def how_often(rate: Estimate) -> str:
    """A share of the deals as a player would say it: "one deal in four"."""
    if not rate.value:
        return UNKNOWN if rate.value is None else "no deal"
    if rate.value >= 0.95:
        return "nearly every deal"
    tenths = round(10 * rate.value)
    if rate.value > 0.37 and tenths != 5:
        return f"{_in_words(tenths)} deals in ten"
    deals = round(float(f"{1 / rate.value:.2g}"))
    return f"one deal in {_in_words(deals)}"


def match_goal(rule_options: Mapping[str, RuleValue]) -> str:
    """What follows the word "match"."""
    if length := rule_options.get("length"):
        return f"over {counted(int(length), 'played deal')}"
    return f"to {rule_options['target']:,}"


def notes_on_the_cut(rule_options: Mapping[str, RuleValue]) -> list[str]:
    """The note that a study needs if it gives both margins and chances in a match."""
    if rule_options.get("shuffle") != "cut":
        return []
    return ["Only the matches were played from a cut pack. The margins are of shuffled deals."]


def cards(written: str) -> str:
    """Cards as results have them, with suit symbols. A `?` stays."""
    shown = (
        word if word == FORGOTTEN else notation.show_card(notation.parse_card(word))
        for word in written.split()
    )
    return " ".join(shown)


def suit(letter: str) -> str:
    """Its symbol, or the words for no trump or all trump."""
    if letter in NO_SUIT:
        return say(NO_SUIT[letter])
    return notation.show_suit(notation.parse_trumps(letter))


def rank(letter: str) -> str:
    return notation.show_rank(letter)


def position(number: int) -> str:
    """From 1 for the forehand."""
    return say(POSITIONS[number - 1])


def holding(trumps: str) -> str:
    """A line of a chart, such as `J 9 x`."""
    return say_as("trumps", "none") if trumps == "none" else trumps.replace("J", rank("J"))


def deals_played(count: int) -> str:
    return say_counted("{count} deal", "{count} deals", count)


def direction(written: object) -> str:
    return say("counterclockwise") if written == "counterclockwise" else say("clockwise")


def call(written: str) -> str:
    """Of Contrée."""
    named = {
        "pass": say_as("call", "Pass"),
        "double": say_as("call", "Double"),
        "redouble": say_as("call", "Redouble"),
    }
    if written in named:
        return named[written].lower()
    (made,) = parse_calls(written, CONTREE)
    return show_call(made, CONTREE)


def is_a_take(written: str) -> bool:
    return written in (*bits.SUIT_LETTERS, *NO_SUIT)


def bid(written: str) -> str:
    """Of either auction, as a choice that starts a sentence."""
    if is_a_take(written):
        return say("Take {suit}", suit=suit(written))
    named = {
        "pass": say_as("choice", "Pass"),
        "double": say_as("choice", "Double"),
        "redouble": say_as("choice", "Redouble"),
    }
    return named.get(written) or say("Bid {bid}", bid=call(written))


def bid_in_a_sentence(written: str) -> str:
    words = bid(written)
    return words[:1].lower() + words[1:]
