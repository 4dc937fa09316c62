"""What the studies that play whole matches have in common."""

from belote_sim.commands.options import DEFAULT_RULES, Found, StudyRequest
from belote_sim.commands.study import Study
from belote_sim.notation.rules import parse_rules
from belote_sim.strategy.catalogue import Catalogue


class StudyOfMatches(Study[Found]):
    """It takes the rules that only a match can follow, which any other study refuses."""

    def __init__(self, request: StudyRequest[Found], catalogue: Catalogue, rules: str) -> None:
        super().__init__(request, catalogue, DEFAULT_RULES)
        self.rules = parse_rules(rules, in_matches=True)
        self.arguments["rules"] = str(self.rules)
