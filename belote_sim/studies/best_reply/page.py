"""What the result of `best-reply` says."""

from belote_sim.render.page import Exhibit, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent
from belote_sim.studies.best_reply.result import BestReplyResult
from belote_sim.studies.shared.presentation.index_card import index_card
from belote_sim.studies.shared.presentation.wording import INTERVALS

_SAVED_AS = "bidder.py"
_SUITS_ONLY = (
    " It is fitted to name only suits: it allows for the no trump and all trump of "
    "the other team, and never names them itself."
)


def page(result: BestReplyResult) -> Page:
    against = result.against.team
    rows = [
        ["Margin, points a deal", margin(result.margin)],
        ["Takes", percent(result.take_rate)],
        ["Made, of its takes", percent(result.made_rate)],
        ["Deals passed", percent(result.passed_rate)],
    ]
    exhibits: list[Exhibit] = [Grid("The learned bidder", INTERVALS, ["", ""], rows)]
    if result.index_card:
        card = result.index_card
        bonus = {top: card[key] for top in ("jack", "nine") if (key := f"face_up_{top}") in card}
        exhibits.append(index_card(card, bonus))
    limit = _SUITS_ONLY if result.rule_options.get("contracts") == "all" else ""
    return Page(
        title=f"A best reply to {against}",
        finding=(
            f"The learned bidder gains {margin(result.margin)} points a deal "
            f"against {against}, on fresh deals.{limit}"
        ),
        size=counted(result.deals, "deal"),
        teams=[("Learned", result.team), ("Against", result.against)],
        exhibits=exhibits,
        notes=[
            "This bounds that team's weakness only from below: a better reply may exist.",
            f"--save FILE writes the bidder as a plug-in; a saved run has it as {_SAVED_AS}.",
        ],
        attachments={_SAVED_AS: result.source},
    )
