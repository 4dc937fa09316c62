"""The rule options, the presets that bundle them, and their form in compiled code."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from belote_sim.native.values import Value
from belote_sim.native.words import where

MAX_TARGET = 100_000
MAX_LENGTH = 1000

RuleValue = bool | int | str


class RuleOption(NamedTuple):
    values: tuple[RuleValue, ...] | range
    classic: RuleValue
    auction: str | None = None  # the only one under which it means anything


# The values that each option may take, and its value in `classic`. An option that is added later
# has that value in every preset, so that what users have stored keeps its meaning.
_YES_OR_NO = (True, False)
OPTIONS: dict[str, RuleOption] = {
    "must_ruff": RuleOption(_YES_OR_NO, classic=True),
    "must_overtrump": RuleOption(_YES_OR_NO, classic=True),
    "must_undertrump": RuleOption(_YES_OR_NO, classic=True),
    "rise_over_partner": RuleOption(_YES_OR_NO, classic=True),
    "belote_counts": RuleOption(_YES_OR_NO, classic=True),
    "tie": RuleOption(("fails", "made", "held"), classic="fails", auction="face_up"),
    "failed_belote": RuleOption(("lost", "kept", "defence"), classic="lost"),
    "rounding": RuleOption((1, 10), classic=1),
    "declarations": RuleOption(_YES_OR_NO, classic=False),
    "target": RuleOption(range(1, MAX_TARGET + 1), classic=501),
    "both_reach": RuleOption(("extra_deal", "higher"), classic="extra_deal"),
    "direction": RuleOption(("clockwise", "counterclockwise"), classic="clockwise"),
    "tied_belote": RuleOption(("kept", "held"), classic="kept", auction="face_up"),
    "length": RuleOption(range(MAX_LENGTH + 1), classic=0),
    "shuffle": RuleOption(("full", "cut"), classic="full"),
    "auction": RuleOption(("face_up", "contree"), classic="face_up"),
    "scoring": RuleOption(("points_and_bid", "bid"), classic="points_and_bid", auction="contree"),
    "base": RuleOption((160, 162), classic=160, auction="contree"),
    "doubled": RuleOption(("all", "bid"), classic="all", auction="contree"),
    "redouble": RuleOption((4, 3), classic=4, auction="contree"),
    "capot_bid": RuleOption((500, 250), classic=500, auction="contree"),
    "beat_defence": RuleOption(_YES_OR_NO, classic=False, auction="contree"),
    "contracts": RuleOption(("suits", "all"), classic="suits"),
    "forced_take": RuleOption(("none", "jack"), classic="none", auction="face_up"),
}

CLASSIC = {name: option.classic for name, option in OPTIONS.items()}
_LENIENT = ("must_ruff", "must_overtrump", "rise_over_partner", "belote_counts")
_FEDERATION: dict[str, RuleValue] = {
    "tie": "held",
    "failed_belote": "kept",
    "target": 1000,
    "both_reach": "higher",
}
_CONTREE: dict[str, RuleValue] = {"auction": "contree", "must_undertrump": False, "rounding": 10}
_COINCHE: dict[str, RuleValue] = {"capot_bid": 250, "beat_defence": True, "declarations": True}
PRESETS: dict[str, dict[str, RuleValue]] = {
    "classic": CLASSIC,
    "casual": CLASSIC | dict.fromkeys(_LENIENT, False),
    "ffb": CLASSIC | _FEDERATION,
    "contree": CLASSIC | _FEDERATION | _CONTREE | {"failed_belote": "defence", "target": 2000},
    "coinche": CLASSIC | _FEDERATION | _CONTREE | _COINCHE | {"target": 3000},
}

# Each departure from `classic` has one bit of a word. The other word has the target, and above it
# the length.
_TARGET_BITS = MAX_TARGET.bit_length()
_DEPARTURES = [
    (name, value)
    for name, option in OPTIONS.items()
    if not isinstance(option.values, range)
    for value in option.values
    if value != option.classic
]
assert len(_DEPARTURES) <= 32

# The bits of the departures that change which cards are legal.
_OF_PLAY = ("must_ruff", "must_overtrump", "must_undertrump", "rise_over_partner")
DEPARTURES_IN_PLAY = sum(1 << _DEPARTURES.index((name, False)) for name in _OF_PLAY)
ALL_CONTRACTS = 1 << _DEPARTURES.index(("contracts", "all"))


@dataclass(slots=True, eq=False)
class PackedRules(Value):
    """The rules as the game's functions and strategies read them: `view.rules`.

    Each member is a rule option of the same name, or says whether an option has some value.
    """

    _settings: int
    _target: int

    def _is(self, option: str, value: RuleValue) -> bool:
        if value != CLASSIC[option]:
            return self._settings & 1 << _DEPARTURES.index((option, value)) != 0
        others = sum(1 << bit for bit, (name, _) in enumerate(_DEPARTURES) if name == option)
        return self._settings & others == 0

    @property
    def must_ruff(self) -> bool:
        return self._is("must_ruff", True)

    @property
    def must_overtrump(self) -> bool:
        return self._is("must_overtrump", True)

    @property
    def must_undertrump(self) -> bool:
        return self._is("must_undertrump", True)

    @property
    def rise_over_partner(self) -> bool:
        return self._is("rise_over_partner", True)

    @property
    def belote_counts(self) -> bool:
        return self._is("belote_counts", True)

    @property
    def tie_is_made(self) -> bool:
        return self._is("tie", "made")

    @property
    def tie_is_held(self) -> bool:
        return self._is("tie", "held")

    @property
    def failed_belote_is_kept(self) -> bool:
        return self._is("failed_belote", "kept")

    @property
    def failed_belote_goes_to_defence(self) -> bool:
        return self._is("failed_belote", "defence")

    @property
    def rounding(self) -> int:
        return where(self._is("rounding", 10), 10, 1)

    @property
    def declarations(self) -> bool:
        return self._is("declarations", True)

    @property
    def extra_deal(self) -> bool:
        return self._is("both_reach", "extra_deal")

    @property
    def is_counterclockwise(self) -> bool:
        """It changes only the names of the seats, whose numbers follow the order of play."""
        return self._is("direction", "counterclockwise")

    @property
    def tied_belote_is_held(self) -> bool:
        return self._is("tied_belote", "held")

    @property
    def pack_is_only_cut(self) -> bool:
        return self._is("shuffle", "cut")

    @property
    def is_contree(self) -> bool:
        """Whether the auction is Contrée's. The next six are its options."""
        return self._is("auction", "contree")

    @property
    def only_the_bid_scores(self) -> bool:
        return self._is("scoring", "bid")

    @property
    def base(self) -> int:
        return where(self._is("base", 162), 162, 160)

    @property
    def only_the_bid_is_doubled(self) -> bool:
        return self._is("doubled", "bid")

    @property
    def redouble(self) -> int:
        return where(self._is("redouble", 3), 3, 4)

    @property
    def capot_bid(self) -> int:
        return where(self._is("capot_bid", 250), 250, 500)

    @property
    def beat_defence(self) -> bool:
        return self._is("beat_defence", True)

    @property
    def has_all_contracts(self) -> bool:
        """Whether no trump and all trump may be named."""
        return self._is("contracts", "all")

    @property
    def jack_forces_a_take(self) -> bool:
        """Whether the forehand must take a face-up jack. Its bidder is then not asked."""
        return self._is("forced_take", "jack")

    @property
    def target(self) -> int:
        """The points that win a match, unless it has a `length`."""
        return self._target & (1 << _TARGET_BITS) - 1

    @property
    def length(self) -> int:
        """The played deals after which a match ends, or 0 if it is played to `target`."""
        return self._target >> _TARGET_BITS


def packed(options: Mapping[str, RuleValue]) -> PackedRules:
    """The rules that have these values for the options."""
    departures = (bit for bit, (name, value) in enumerate(_DEPARTURES) if options[name] == value)
    numbers = int(options["target"]) | int(options["length"]) << _TARGET_BITS
    return PackedRules(sum(1 << bit for bit in departures), numbers)
