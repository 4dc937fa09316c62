"""Where one deal stands, as `replay`, `deal`, `solve` and `review` tell it."""

from belote_sim.fields import Fields, JsonObject, sometimes
from belote_sim.notation.replay import Replay, state_json
from belote_sim.studies.shared.presentation.deal_lines import deal_lines


class ByTeam(Fields):
    """A number for each team."""

    NS: int
    """For North and South."""
    EW: int
    """For East and West."""


class DealState(Fields):
    """How a deal ended, or where it stands."""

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

    totals: ByTeam = sometimes()
    """In a match: the score after this deal."""
    collected: int = sometimes()
    """In a match: the held points that the winner of this deal collects."""
    still_held: int = sometimes()
    """In a match: all the points that are held after this deal."""
    winner: str | None = sometimes()
    """In a match: NS or EW if this deal ends it, and otherwise None."""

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
        lines = deal_lines(vars(self)["replay"])
        if "totals" in self:
            lines.append(self._match_line())
        return "\n".join(lines)

    def _match_line(self) -> str:
        line = f"Match: N-S {self.totals.NS}, E-W {self.totals.EW}"
        if self.collected:
            line += f", with {self.collected} held points collected"
        if self.winner:
            return f"{line}. {'-'.join(self.winner)} win the match."
        return f"{line}; {self.still_held} are held." if self.still_held else f"{line}."
