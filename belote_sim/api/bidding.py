"""Questions about bidding. The shared arguments are those of `commands`."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from belote_sim.analysis.advice import Advice
from belote_sim.analysis.best_reply import BestReply
from belote_sim.analysis.hand_study import HandStudy
from belote_sim.api.commands import play_study
from belote_sim.api.result import Result
from belote_sim.api.running import File, Options
from belote_sim.storage.files import output_file
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, Loads, TeamLike


def advise(
    hand: str,
    face_up: str,
    position: int = 1,
    round: int = 1,
    *,
    partner: TeamLike = DEFAULT_TEAM,
    opponents: TeamLike = DEFAULT_TEAM,
    score: str | tuple[int, int] | None = None,
    deals: int | str = "120k",
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Should I take? Position 1 is the forehand. After this turn, your seat acts as `partner` does.

    With the match `score`, ours first, bids are ranked by the chance of winning the match.
    `deals` is the least number that must fit the passes so far.
    """
    turn: Any = {"hand": hand, "face_up": face_up, "position": position, "round": round}
    study = Advice(
        Catalogue(load),
        partner=partner,
        opponents=opponents,
        score=score,
        rules=rules,
        deals=deals,
        **turn,
    )
    return play_study(study, Options(seed, workers, scheduler, out, overwrite, progress))


def hands(
    team: TeamLike = DEFAULT_TEAM,
    *,
    against: TeamLike | None = None,
    repeat_with: str | Sequence[str] = (),
    deals: int | str = "2M",
    keep_deals: bool = False,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """How strong a hand do you need? With `keep_deals`, `kept_deals` has a row for each decision.

    `repeat_with` names other rules or teams, to see how far the break-even points move.
    """
    study = HandStudy(
        Catalogue(load), team, against=against, repeat_with=repeat_with, rules=rules, deals=deals
    )
    return play_study(
        study, Options(seed, workers, scheduler, out, overwrite, progress), keep_deals
    )


def best_reply(
    against: TeamLike = DEFAULT_TEAM,
    *,
    save: File = None,
    name: str = "reply",
    form: str = "model",
    equilibrium: bool = False,
    player: str | None = None,
    steps: int = 6,
    deals: int | str = "1M",
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    load: Loads = (),
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Learn the bidder that does best against a team, and `save` it as a plug-in file.

    `form` is "model", or "card" for one that fits an index card. With `equilibrium`, each step
    replies to the learner itself. Each of the `steps`, and the last measurement, plays `deals`.
    """
    recipe: Any = {"form": form, "equilibrium": equilibrium, "player": player, "steps": steps}
    study = BestReply(Catalogue(load), against, name=name, rules=rules, deals=deals, **recipe)
    with nullcontext() if save is None else output_file(save) as file:
        result = play_study(study, Options(seed, workers, scheduler, out, overwrite, progress))
        if file:
            file.write(result.source)
    return result
