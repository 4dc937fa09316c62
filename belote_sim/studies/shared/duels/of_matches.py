"""What the studies that play whole matches have in common."""

from collections.abc import Iterable

from belote_sim.commands.options import Found
from belote_sim.commands.study import Study
from belote_sim.errors import InputError
from belote_sim.game.auctions import AUCTIONS
from belote_sim.notation.rules import Rules


class StudyOfMatches(Study[Found]):
    """It takes the rules that only a match can follow, which any other study refuses."""

    auctions = tuple(AUCTIONS.values())
    plays_matches = True

    def check_same_auction(self, others: Iterable[Rules]) -> None:
        """Its teams were found under its own auction, and play under no other."""
        for rules in others:
            if rules.auction is not self.rules.auction:
                raise InputError(
                    f"One {self.command} cannot play both {self.rules.auction.title} and "
                    f"{rules.auction.title}, since each has bidders of its own. "
                    "Run it once under each, with --rules."
                )
