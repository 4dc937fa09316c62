"""Where one deal stands, as `replay`, `deal`, `solve` and `review` tell it."""

from belote_sim.fields import Fields, JsonObject, sometimes
from belote_sim.notation.replay import Replay, state_json
from belote_sim.studies.shared.deal_lines import deal_lines


class ByTeam(Fields):
    NS: int
    """For North and South."""
    EW: int
    """For East and West."""


class DealState(Fields):
    outcome: str
    """made, failed, held, passed or unfinished."""
    points: ByTeam = sometimes()
    """The trick points of a deal that is over."""
    tricks: ByTeam = sometimes()
    """The tricks of a deal that is over."""
    score: ByTeam = sometimes()
    """The score of a deal that is over."""
    held: int = sometimes()
    """The points that a deal which is over leaves to the next."""
    declarations: ByTeam = sometimes()
    """Their points in a deal that is over, if the rules have declarations."""
    to_bid: str = sometimes()
    """The seat to speak, during the auction."""
    to_play: str = sometimes()
    """The seat to play, during the play."""
    legal: list[str] = sometimes()
    """What that seat may bid or play."""


class Replayed(DealState):
    """A line of `replay --json`. Printing it shows the tricks."""

    @staticmethod
    def of(replay: Replay) -> "Replayed":
        replayed = Replayed.from_json(state_json(replay.deal))
        vars(replayed)["replay"] = replay  # beside the keys, and not among them
        return replayed

    @property
    def record(self) -> JsonObject:
        """The deal as it is written in a file."""
        return vars(self)["replay"].record.to_json()

    def __str__(self) -> str:
        return "\n".join(deal_lines(vars(self)["replay"]))
