"""What the result of `hands` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.language import say
from belote_sim.render.page import Exhibit, Figure, Grid, Listing, Page
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, bounded, margin
from belote_sim.studies.hands import plots
from belote_sim.studies.hands.contree.page import page as contree_page
from belote_sim.studies.hands.figures import Repeat, common_rows
from belote_sim.studies.hands.headline import headline
from belote_sim.studies.hands.no_suit.page import with_no_suit
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.hands.scales import FITTED, Scale, points_listing, scale_of
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.index_card import index_card
from belote_sim.studies.shared.presentation.wording import POSITIONS


def page(result: HandsResult) -> Page:
    rule = result.raise_rule
    return with_no_suit(contree_page(result, rule) if rule else _face_up_page(result), result)


def _face_up_page(result: HandsResult) -> Page:
    teams = [(say("Team"), result.team), (say("Against"), result.against)]
    teams += [
        (say("Repeated with"), each.team) for each in result.repeats if each.team != result.team
    ]
    title, scale = say("How strong a hand do you need?"), scale_of(result)
    notes = [_moved(repeat, scale) for repeat in result.repeats]
    if scale.name == FITTED:
        notes.append(
            say("The fitted scale is this run's own. To compare runs, use --scale points.")
        )
    notes.append(say(wording.LUCK_OF_THE_SAMPLE))
    if result.score is not None:
        title = say("How strong a hand do you need at {score}?", score=result.score)
        notes.insert(0, _at_score(result))
    return Page(
        title=title,
        finding=headline(result, scale),
        size=wording.deals_played(result.deals),
        teams=teams,
        exhibits=list(_exhibits(result, scale)),
        notes=notes,
    )


def _at_score(result: HandsResult) -> str:
    if result.against_watches_score:
        return say(
            "At {score}: each gain is how many more matches in 100 are won, against opponents who "
            "watch the score too.",
            score=result.score,
        )
    return say(
        "At {score}: each gain is how many more matches in 100 are won. These opponents do not "
        "watch the score; expert does.",
        score=result.score,
    )


def _index_card(result: HandsResult) -> Iterator[Listing]:
    if result.index_card and result.face_up_bonus is not None:
        card = index_card(result.index_card, result.face_up_bonus)
        card.title = say("The index card, on {scale}", scale=Scale(FITTED, result.index_card))
        card.reading += " " + say("It is fitted to the rules and teams of this run.")
        yield card


def _exhibits(result: HandsResult, scale: Scale) -> Iterator[Exhibit]:
    counts = [_break_evens(result, scale), *([_moves(result, scale)] if result.repeats else [])]
    if scale.name == FITTED:
        yield from _index_card(result)
        yield from counts
    else:
        yield points_listing(result)
        yield from counts
        yield from _index_card(result)
    yield from _charts(result)
    yield Figure(
        "gain_by_count",
        say("At what count does taking pay, on {scale}?", scale=scale),
        say("The gain over passing, with 95 % bands. Each line crosses zero at its break-even."),
        partial(plots.gain_by_count, result, scale),
    )
    yield _by_face_up(result)


def _charts(result: HandsResult) -> Iterator[Figure]:
    legend = say(
        "The gain of taking over passing in {unit}, with the face-up card "
        "counted in the hand. Blue and bold is a take; blank is too rare. A figure in brackets is "
        "too close to call.",
        unit=plots.gain_unit(result),
    )
    if result.levels is not None:
        legend += " " + say(
            "A box and a star mark a cell where another level of play is sure of the other bid."
        )
    for round, which in ((1, ""), (2, " " + say("For the best other suit."))):
        if result.thresholds is None:
            title = say(
                "Round {round}, all positions together: which hands should take?", round=round
            )
            yield Figure(
                f"chart_{round}", title, legend + which, partial(plots.chart, result, round, None)
            )
            continue
        for position, name in enumerate(POSITIONS, 1):
            yield Figure(
                f"chart_{round}" if position == 1 else f"chart_{round}_{name}",
                say(
                    "Round {round}, {position}: which hands should take?",
                    round=round,
                    position=say(name),
                ),
                (legend if position == 1 else say("Read as the forehand's chart.")) + which,
                partial(plots.chart, result, round, position),
            )


def _break_evens(result: HandsResult, scale: Scale) -> Grid:
    columns = {say("Count"): scale.turns(result)}
    columns |= {_heading(repeat): scale.turns(repeat) for repeat in result.repeats}
    for level in result.levels or []:
        if not level.team == result.team.team == result.against.team:
            columns[say("Among {level}", level=say(level.name))] = scale.turns(level)
    rows = [
        [
            str(turn.round),
            wording.position(turn.position),
            *(amount(turns[at].count) for turns in columns.values()),
        ]
        for at, turn in enumerate(result.break_even)
    ]
    reading = say("Above this count, taking beats passing.")
    return Grid(
        say("Where taking breaks even, on {scale}", scale=scale),
        reading,
        [say("Round"), say("Position"), *columns],
        rows,
        labels=2,
    )


def _heading(repeat: Repeat) -> str:
    return say("With {change}", change=repeat["with"])


def _moves(result: HandsResult, scale: Scale) -> Grid:
    rows = [
        [
            str(turn.round),
            wording.position(turn.position),
            *(margin(scale.moves(repeat)[at].count) for repeat in result.repeats),
        ]
        for at, turn in enumerate(result.break_even)
    ]
    header = [say("Round"), say("Position"), *(_heading(repeat) for repeat in result.repeats)]
    reading = say(
        "All played the same deals, so a move can be surer than the counts above suggest."
    )
    title = say("How far each repeat moves that count, on {scale}", scale=scale)
    return Grid(title, reading, header, rows, labels=2)


def _moved(repeat: Repeat, scale: Scale) -> str:
    """It picks the two extremes, so their intervals allow for that."""
    change = repeat["with"]
    moves = [turn.count for turn in scale.moves(repeat) if bounded(turn.count)]
    if not moves:
        return say("With {change}, too few deals to say how far the advice moves.", change=change)
    moves.sort(key=lambda move: move.value or 0)
    least, most = (margin(among(moves[end], len(moves))) for end in (0, -1))
    if least == most:
        return say(
            "With {change}, the break-even count moves by {move} on {scale}.",
            change=change,
            move=least,
            scale=scale,
        )
    return say(
        "With {change}, the break-even counts move by between {least} and {most} on {scale}.",
        change=change,
        least=least,
        most=most,
        scale=scale,
    )


def _by_face_up(result: HandsResult) -> Grid:
    gains = {
        (row.text("face_up"), row.whole("position")): margin(row.estimate("gain"))
        for row in common_rows(result, "by_face_up")
        if row.whole("round") == 1
    }
    rows = [
        [wording.rank(rank), *(gains.get((rank, position), "") for position in (1, 2, 3, 4))]
        for rank in "J9ATKQ87"
    ]
    reading = say(
        "The gain of taking over passing in round 1, on an average hand; blank is too rare."
    )
    return Grid(
        say("By the face-up card"),
        reading,
        [say("Rank"), *(say(name).capitalize() for name in POSITIONS)],
        rows,
    )
