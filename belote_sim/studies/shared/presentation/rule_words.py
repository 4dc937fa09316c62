"""The rule options, as a player would say them."""

from belote_sim.render.text import counted, settings
from belote_sim.studies.shared.presentation.teams import ParamValue

# What follows "if", for a rule option and its value.
_RULES_IN_WORDS = {
    "must_ruff=true": "a player who cannot follow suit must ruff",
    "must_ruff=false": "nobody has to ruff",
    "must_overtrump=true": "a player who can overtrump must do so",
    "must_overtrump=false": "nobody has to overtrump",
    "must_undertrump=true": "a player who cannot overtrump must undertrump",
    "must_undertrump=false": "a player who cannot overtrump may discard",
    "rise_over_partner=true": "one must go over a partner who is winning a trump lead",
    "rise_over_partner=false": "any trump will do when partner is winning a trump lead",
    "belote_counts=true": "belote helps to decide the contract",
    "belote_counts=false": "belote does not help to decide the contract",
    "tie=fails": "a tied contract fails",
    "tie=made": "a tied contract is made",
    "tie=held": "a tied taker's points are held for the next deal",
    "failed_belote=lost": "a failed taker loses the belote",
    "failed_belote=kept": "a failed taker keeps the belote",
    "failed_belote=defence": "a failed taker's belote goes to the defence",
    "rounding=1": "scores are not rounded",
    "rounding=10": "scores are rounded to tens",
    "declarations=true": "sequences and fours are declared",
    "declarations=false": "nothing is declared but belote",
    "both_reach=extra_deal": "an extra deal decides when both teams reach the target",
    "both_reach=higher": "the higher total wins when both teams reach the target",
    "direction=clockwise": "play goes clockwise",
    "direction=counterclockwise": "play goes counterclockwise",
    "tied_belote=kept": "a tied taker scores the belote at once",
    "tied_belote=held": "a tied taker's belote is held with the rest",
    "length=0": "a match goes to the target",
    "shuffle=full": "every deal is shuffled",
    "shuffle=cut": "the pack is only cut between deals",
    "auction=face_up": "a card is turned up, and the first take ends the auction",
    "auction=contree": "the auction is Contrée's",
    "scoring=points_and_bid": "the points that are won count on top of the bid",
    "scoring=bid": "only the bid scores",
    "base=160": "a failed or doubled contract has a base of 160",
    "base=162": "a failed or doubled contract has a base of 162",
    "doubled=all": "a double multiplies the base and the bid",
    "doubled=bid": "a double multiplies the bid alone",
    "redouble=4": "a redouble multiplies by four",
    "redouble=3": "a redouble multiplies by three",
    "capot_bid=500": "a capot bid is worth 500 in all",
    "capot_bid=250": "a capot bid is worth 250, like any other bid",
    "forced_take=none": "anybody may pass a face-up jack",
    "forced_take=jack": "the forehand must take a face-up jack",
    "beat_defence=true": "the taker must also beat the defence",
    "beat_defence=false": "reaching the bid is enough",
    "contracts=suits": "only a suit may be named",
    "contracts=all": "no trump and all trump may be named",
}


def rule_clause(option: str, value: ParamValue) -> str:
    """To follow "if"."""
    if (setting := settings({option: value})) in _RULES_IN_WORDS:
        return _RULES_IN_WORDS[setting]
    if option == "length":
        return f"a match lasts {counted(int(value), 'deal')}"
    return f"a match goes to {value:,}" if option == "target" else f"the rules have {setting}"
