"""What can be named."""

from belote_sim.api.result import Fields, wrapped
from belote_sim.strategy.catalogue import Catalogue, Loads
from belote_sim.strategy.definition import ROLES
from belote_sim.strategy.teams import plain_params


def strategies(*, load: Loads = ()) -> Fields:
    """The `bidders` and `players` that can be named, with their parameters' defaults."""
    named = Catalogue(load).strategies
    listing: Fields = wrapped(
        {
            f"{role}s": [
                {
                    "name": name,
                    "params": plain_params(s),
                    "summary": s.definition.summary,
                    "compiled": s.definition.compiled,
                    "sees_all_cards": s.definition.sees_all_cards,
                }
                for name, s in sorted(named[role].items())
            ]
            for role in ROLES
        }
    )
    return listing
