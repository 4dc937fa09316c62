"""Questions about card play in one deal."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from belote_sim.analysis.card_choice import Suggestion
from belote_sim.analysis.review import Review
from belote_sim.api.result import Fields, Result, wrapped
from belote_sim.api.running import File, Options, execute, parse_workers
from belote_sim.game.deal import Phase
from belote_sim.notation.cards import SEATS, write_card
from belote_sim.notation.positions import Position, parse_position
from belote_sim.notation.reading import Records, each_record
from belote_sim.notation.replay import by_team
from belote_sim.storage.manifest import Part
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.views.open import open_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import points_of, solve_world, solved


def _solve(position: Position | None, all_cards: bool) -> dict[str, Any]:
    no_cards: dict[str, Any] = {"cards": {}} if all_cards else {}
    if position is None:
        return {"outcome": "passed", "points": by_team([0, 0]), **no_cards}
    deal = position.after()
    if deal.phase == Phase.OVER:
        return {"points": by_team(deal.points), **no_cards}
    world = open_view(deal)

    def teams(ours: int, theirs: int) -> dict[str, int]:
        return by_team([theirs, ours] if deal.turn & 1 else [ours, theirs])

    if not all_cards:
        return {"points": teams(*points_of(solved(world, 0)[0])), "to_play": SEATS[deal.turn]}
    end = solve_world(world)
    ranked = sorted(world.legal, key=lambda card: end.their_points(card) - end.our_points(card))
    cards = {write_card(word_of(c)): teams(end.our_points(c), end.their_points(c)) for c in ranked}
    return {"points": next(iter(cards.values())), "to_play": SEATS[deal.turn], "cards": cards}


def solve_each(
    records: Records, all_cards: bool, rules: str, workers: int | str | None
) -> Iterator[tuple[str, Fields]]:
    """Each record's place and solution, in order. Those before a wrong record are still given."""
    count, positions = parse_workers(workers), each_record(records, rules, parse_position)
    if count == 1:  # a new thread would cost half as much as a solve, to touch its stack
        yield from ((place, wrapped(_solve(position, all_cards))) for place, position in positions)
        return
    pending: deque[tuple[str, Future[dict[str, Any]]]] = deque()

    def finished(keep: int) -> Iterator[tuple[str, Fields]]:
        while len(pending) > keep:
            place, future = pending.popleft()
            yield place, wrapped(future.result())

    with ThreadPoolExecutor(count) as pool:
        try:
            for place, position in positions:
                pending.append((place, pool.submit(_solve, position, all_cards)))
                yield from finished(keep=8 * count)
        except ValueError:
            yield from finished(keep=0)
            raise
        yield from finished(keep=0)


def solve(
    file: Records, *, all_cards: bool = False, rules: str = "classic", workers: int | None = None
) -> list[Fields]:
    """The trick points of each deal if both teams play on perfectly, with all cards known.

    With `all_cards`, also those after each legal card, the best first.
    """
    return [solution for _, solution in solve_each(file, all_cards, rules, workers)]


def review(
    file: Records,
    *,
    worlds: int | str = 100,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """What did each card cost with open cards, and was it wrong on what its player knew?"""
    study = Review(Catalogue(), file, rules=rules, worlds=worlds)
    return execute([Part(study)], Options(seed, workers, scheduler, out, overwrite, progress))


def suggest(
    *,
    hand: str,
    dealer: str,
    taker: str,
    trumps: str,
    face_up: str | None = None,
    play: str = "",
    belote: str | None = None,
    declared: str | Sequence[str] = (),
    worlds: int | str = 300,
    rules: str = "classic",
    seed: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    out: File = None,
    overwrite: bool = False,
    progress: bool = False,
) -> Result:
    """Rank the legal cards of the seat to play, from its `hand`, the contract and the `play`.

    `belote` is the seat that has announced it, if any. `declared` has `SEAT=CARDS` for each seat
    that showed declarations.
    """
    contract: Any = {"dealer": dealer, "taker": taker, "trumps": trumps, "face_up": face_up}
    study = Suggestion(
        Catalogue(),
        hand=hand,
        play=play,
        belote=belote,
        declared=declared,
        rules=rules,
        worlds=worlds,
        **contract,
    )
    return execute([Part(study)], Options(seed, workers, scheduler, out, overwrite, progress))
