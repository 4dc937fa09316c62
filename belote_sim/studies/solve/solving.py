"""Solves each record of a file, on several threads."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from belote_sim.commands.running import parse_workers
from belote_sim.fields import Fields, Named
from belote_sim.game.deal import Phase
from belote_sim.notation.cards import write_card
from belote_sim.notation.positions import Position, parse_position
from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.replay import seat_to_move
from belote_sim.render.text import printable
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.replayed import ByTeam
from belote_sim.views.open import open_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import points_of, solve_world, solved

_AHEAD = 8  # positions that wait for each thread


class Solved(Fields):
    """What a position is worth with open cards."""

    points: ByTeam
    """The trick points of the whole deal."""
    outcome: str | None = None
    """passed, if nobody took."""
    to_play: str | None = None
    """The seat to play, unless the deal is over."""
    cards: Named[ByTeam] | None = None
    """With `all_cards`: the points after each legal card, the best first."""


def _solve_ended(position: Position | None, all_cards: bool) -> Solved:
    if position is None:
        ended = Solved(outcome="passed", points=ByTeam(NS=0, EW=0))
    else:
        deal = position.after()
        ended = Solved(points=ByTeam(NS=deal.points[0], EW=deal.points[1]))
    if all_cards:
        ended["cards"] = Named()
    return ended


def _solve(position: Position | None, all_cards: bool) -> Solved:
    if position is None or (deal := position.after()).phase == Phase.OVER:
        return _solve_ended(position, all_cards)
    world, to_play = open_view(deal), seat_to_move(deal)

    def by_team(ours: int, theirs: int) -> ByTeam:
        return ByTeam(NS=theirs, EW=ours) if deal.turn & 1 else ByTeam(NS=ours, EW=theirs)

    if not all_cards:
        return Solved(points=by_team(*points_of(solved(world, 0)[0])), to_play=to_play)
    end = solve_world(world)
    ranked = sorted(world.legal, key=lambda card: end.their_points(card) - end.our_points(card))
    points = [by_team(end.our_points(card), end.their_points(card)) for card in ranked]
    names = [write_card(word_of(card)) for card in ranked]
    return Solved(points=points[0], to_play=to_play, cards=Named(zip(names, points, strict=True)))


def _is_unplayed(position: Position | None, _: object) -> bool:
    """Otherwise it fits both ways round only as eight tricks, which each team wins either way."""
    return position is not None and not position.play


def _headed_positions(file: Records, rules: str | Path) -> Iterator[tuple[str, Position | None]]:
    positions = each_record(file, rules, parse_position, differ=_is_unplayed)
    for place, position in positions:
        if position is None:
            yield place, None
        else:
            yield f"{place}, read {position.opening.rules.seating.direction}", position


def solve_each(
    file: Records, rules: str | Path, all_cards: bool, workers: int | None
) -> Iterator[tuple[str, Solved]]:
    """Each record's heading and solution, in order. Those before a wrong record are still given."""
    workers = parse_workers(workers)
    positions = _headed_positions(file, rules)
    if workers == 1:  # a new thread would cost half as much as a solve, to touch its stack
        for place, position in positions:
            yield place, _solve(position, all_cards)
        return
    pending: deque[tuple[str, Future[Solved]]] = deque()

    def finished(keep: int) -> Iterator[tuple[str, Solved]]:
        while len(pending) > keep:
            place, future = pending.popleft()
            yield place, future.result()

    with ThreadPoolExecutor(workers) as pool:
        try:
            for place, position in positions:
                pending.append((place, pool.submit(_solve, position, all_cards)))
                yield from finished(keep=_AHEAD * workers)
        except ValueError:
            yield from finished(keep=0)
            raise
        yield from finished(keep=0)


def as_text(place: str, solution: Solved) -> str:
    def written(points: ByTeam) -> str:
        return f"N-S {points.NS}, E-W {points.EW}"

    state = f"{solution.to_play} to play" if solution.to_play else solution.outcome or "over"
    lines = [printable(f"{place} ({state}): {written(solution.points)} in trick points")]
    for card, points in (solution.cards or {}).items():
        lines.append(f"  {wording.cards(card):>3}  {written(points)}")
    return "\n".join(lines)
