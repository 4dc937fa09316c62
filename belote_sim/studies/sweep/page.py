"""What the result of `sweep` says."""

from belote_sim.plugins.definition import ROLES
from belote_sim.render.page import Entrant, Page
from belote_sim.render.text import counted, settings
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.wording import listed, notes_on_the_cut
from belote_sim.studies.sweep.layout import AGAINST, OPPONENT, Layout
from belote_sim.studies.sweep.page_of_changes import about_changes
from belote_sim.studies.sweep.page_of_matrices import about_matrices
from belote_sim.studies.sweep.page_of_values import about_values
from belote_sim.studies.sweep.result import SweepResult, layout_of, second_deals


def page(result: SweepResult) -> Page:
    layout = layout_of(result)
    if not layout.parameters:
        finding, exhibits, notes = about_changes(result)
    elif layout.of_opponent:
        finding, exhibits, notes = about_matrices(result, layout)
    else:
        finding, exhibits, notes = about_values(result, layout)
    whose = f"These are at {settings(result.best.params)}, on {second_deals(result)}."
    return Page(
        title=f"Sweep of {listed(result.vary)} for {result.team.team}",
        finding=finding,
        size=counted(result.deals, "deal"),
        teams=_teams(result, layout),
        exhibits=[*exhibits, *contract_exhibits(result, whose)],
        notes=notes + notes_on_the_cut(result.rule_options),
    )


def _teams(result: SweepResult, layout: Layout) -> list[tuple[str, Entrant]]:
    def label(side: str, varied: list[str]) -> str:
        return f"{side}, but for its {listed(varied)}" if varied else side

    roles = [key.lower() for key in layout.conditions if key.lower() in ROLES]
    of_opponent = [key.lower().removeprefix(AGAINST) for key in layout.of_opponent]
    against = [(label("Against", roles + of_opponent), result.against)]
    return [
        (label("Team", roles), result.team),
        *(against if OPPONENT not in of_opponent else []),
        *((str(number), team) for number, team in enumerate(result.seated or [], 1)),
    ]
