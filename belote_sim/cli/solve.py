"""`belote-sim solve`."""

import json
from typing import Any

import click

from belote_sim.cli import shared


@click.command()
@click.argument("file")
@click.option("--all-cards", is_flag=True, help="Also solve the position after each legal card.")
@shared.record_rules
@shared.workers
@shared.as_json
def command(file: str, all_cards: bool, rules: str, workers: Any, as_json: bool) -> None:
    """What is each position worth with all cards known?

    FILE holds deal records, whose play may stop anywhere; - is standard input.
    """
    from belote_sim.api.positions import solve_each
    from belote_sim.render import text

    def points(teams: Any) -> str:
        return f"N-S {teams.NS}, E-W {teams.EW}"

    for place, solution in solve_each(file, all_cards, rules, workers):
        if as_json:
            print(json.dumps(solution))
            continue
        state = f"{solution.to_play} to play" if "to_play" in solution else "over"
        state = solution.get("outcome", state)
        print(text.printable(f"{place} ({state}): {points(solution.points)} in trick points"))
        for card, teams in solution.get("cards", {}).items():
            print(f"  {text.cards(card):>3}  {points(teams)}")
