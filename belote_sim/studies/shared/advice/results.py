"""The parts that the results of `suggest`, `odds` and `review` have in common."""

from belote_sim.fields import Fields


class Cause(Fields):
    """An event of the simulated deals that accounts for most of the gap between two cards."""

    kind: str
    """Which event, and which way: `is_ruffed`, `saves_capot`, `loses_card` and so on."""
    other: str
    """The card that this one is compared with."""
    rate: float
    """The share of the deals on which the event follows this card."""
    other_rate: float
    """The same after the other card."""
    card: str | None
    """The card that is won or lost, if the event is about one."""
    seat: str | None
    """The seat that ruffs, if it is about one."""


class OddMove(Fields):
    """A bid or card that its seat's team would not have chosen with any hand that was tried."""

    seat: str
    """Who made it."""
    card: str | None
    """None for a bid."""
    bid: str | None
    """As a record spells it; None for a card."""
