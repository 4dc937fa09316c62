"""Where one deal stands, as `replay`, `deal`, `solve` and `review` tell it."""

from belote_sim.fields import Fields, JsonObject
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
    points: ByTeam | None = None
    """The trick points of a deal that is over."""
    tricks: ByTeam | None = None
    """The tricks of a deal that is over."""
    score: ByTeam | None = None
    """The score of a deal that is over."""
    held: int | None = None
    """The points that a deal which is over leaves to the next."""
    declarations: ByTeam | None = None
    """Their points in a deal that is over, if the rules have declarations."""
    to_bid: str | None = None
    """The seat to speak, during the auction."""
    to_play: str | None = None
    """The seat to play, during the play."""
    legal: list[str] | None = None
    """What that seat may bid or play."""


class Replayed(DealState):
    """A line of `replay --json`. Printing it shows the tricks."""

    totals: ByTeam | None = None
    """In a match: the score after this deal."""
    collected: int | None = None
    """In a match: the held points that the winner of this deal collects."""
    still_held: int | None = None
    """In a match: all the points that are held after this deal."""
    winner: str | None = None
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
        if self.totals:
            lines.append(self._match_line(self.totals))
        return "\n".join(lines)

    def _match_line(self, totals: ByTeam) -> str:
        line = f"Match: N-S {totals.NS}, E-W {totals.EW}"
        if self.collected:
            line += f", with {self.collected} held points collected"
        if self.winner:
            return f"{line}. {'-'.join(self.winner)} win the match."
        return f"{line}; {self.still_held} are held." if self.still_held else f"{line}."
