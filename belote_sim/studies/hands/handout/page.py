"""Fills the handout's template from the result of `hands`."""

import math
import tomllib
from dataclasses import asdict, dataclass
from importlib.resources import files
from typing import NamedTuple

import jinja2

from belote_sim.commands.result import document_of, table_rows
from belote_sim.errors import unknown
from belote_sim.render.style import signed
from belote_sim.render.text import printable
from belote_sim.stats.estimate import bounded, surely_not
from belote_sim.stats.rows import Row
from belote_sim.studies.hands import chart
from belote_sim.studies.hands.figures import FEWEST_HANDS, BreakEven, HandsFigures, fitted_card
from belote_sim.studies.shared.advice.levels import LEVELS
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS
from belote_sim.studies.shared.presentation.teams import TeamInfo

LANGUAGES = ("en", "fr")
_FOLDER = "belote_sim.studies.hands.handout"
_ROUNDS, _POSITIONS = (1, 2), (1, 2, 3, 4)
_ROUGH = 1.5  # a threshold that luck could move by more than this many counts is only a rough one

Words = dict[str, dict[str, str]]  # a language's sentences, by topic and name


def parse_language(lang: object) -> str:
    if (name := str(lang).strip().lower()) not in LANGUAGES:
        raise unknown("language", lang, LANGUAGES)
    return name


def words_of(lang: str) -> Words:
    return tomllib.loads((files(_FOLDER) / f"{lang}.toml").read_text(encoding="utf-8"))


def as_html(result: HandsFigures, lang: str) -> str:
    lang = parse_language(lang)
    words, turns = words_of(lang), _turns(result)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(_FOLDER, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    document = document_of(result)
    return environment.get_template("page.html").render(
        lang=lang,
        words=words,
        score=result.score,
        card=result.index_card,
        face_up_bonus=result.face_up_bonus,
        turns=[asdict(turn) for turn in turns],
        families=chart.FAMILIES,
        charts={position: _chart(result, position) for position in _POSITIONS},
        has_levels=result.levels is not None,
        warnings=_warnings(result, turns, words["warning"]),
        rules=_rules(result, words),
        trust=_trust(result, turns, words),
        bidder=result.bidder,
        command=printable(document.sections[0].command),
        version=document.version,
    )


@dataclass
class _Turn:
    """What the page knows of one turn of the auction."""

    needed: int
    """The index card's threshold."""
    luck: float | None
    """How far sampling could move it. None if the run found no break-even point."""
    needed_among: dict[str, int]
    """The threshold at each other level of play."""
    face_up_ranks: list[str]
    """Those with which enough hands came to this turn."""
    measured: dict[int, tuple[int, int, int]]
    """By count: the gain of taking, half its interval, and the percentage of contracts made."""


def _turns(result: HandsFigures) -> list[_Turn]:
    turns, card = [], fitted_card(result)
    for number, (name, even) in enumerate(zip(THRESHOLDS, result.thresholds or [], strict=True)):
        luck = None
        if figures := bounded(even.count):
            value, _, high = figures
            luck = high - value
        needed_among = {
            level.name: math.ceil(count)
            for level in result.levels or []
            if (count := level.thresholds[number].count.value) is not None
        }
        ranks = [row.text("face_up") for row in _rows_at(even, result, "by_face_up")]
        measured = {
            row.whole("count"): _measured(row) for row in _rows_at(even, result, "by_card_count")
        }
        turns.append(_Turn(card[name], luck, needed_among, ranks, measured))
    return turns


def _rows_at(turn: BreakEven, result: HandsFigures, table: str) -> list[Row]:
    """The table's rows for this turn that enough hands fell in."""
    return [
        row
        for row in table_rows(result, table)
        if (row["round"], row["position"]) == (turn.round, turn.position)
        and row.whole("hands") >= FEWEST_HANDS
    ]


def _measured(row: Row) -> tuple[int, int, int]:
    gain, high, made = (row.number(name) or 0 for name in ("gain", "gain_high", "made_rate"))
    return round(gain), math.ceil(high - gain), round(100 * made)


class _Cell(NamedTuple):
    gain: str
    verdict: str  # take, pass or close
    other_bid: str  # take or pass: the one that did worse
    disputed_by: str  # the levels that are sure of the other bid


def _cell(row: Row) -> _Cell:
    gain, verdict = row.number("gain") or 0, "close"
    if surely_not(row.estimate("gain"), 0):
        verdict = "take" if gain > 0 else "pass"
    other_bid, disputed_by = "pass" if gain > 0 else "take", str(row.get("disputed_by") or "")
    return _Cell(str(round(gain)).replace("-", "−"), verdict, other_bid, disputed_by)


def _chart(result: HandsFigures, position: int) -> dict[str, list[_Cell | None]]:
    """For each holding, the cells of round 1 and then those of round 2."""
    rounds = [chart.cells_of(result, round, position) for round in _ROUNDS]
    return {
        holding: [
            _cell(cells[holding, aces]) if (holding, aces) in cells else None
            for cells in rounds
            for aces in chart.SIDE_ACES
        ]
        for holding in chart.HOLDINGS
    }


def _warnings(result: HandsFigures, turns: list[_Turn], words: dict[str, str]) -> list[str]:
    applies = {
        "chosen": result.chosen,
        "partial": result.partial,
        "rough": any(turn.luck is None or turn.luck > _ROUGH for turn in turns),
        "sees_all_cards": result.team.sees_all_cards or result.against.sees_all_cards,
    }
    return [words[name].format(conditions=result.chosen) for name in applies if applies[name]]


def _rules(result: HandsFigures, words: Words) -> list[str]:
    """The rules as they are typed, and a sentence for each one that bears on a bid."""
    sentences = [words["about"]["rules"].format(rules=result.rules)]
    for option, value in result.rule_options.items():
        if sentence := words["rule"].get(f"{option}={value}".lower()):
            sentences.append(sentence)
    if result.score is None:
        sentences.append(words["about"]["no_score"])
    else:
        target = result.rule_options["target"]
        sentences.append(words["about"]["score"].format(score=result.score, target=target))
    return sentences


def _team_name(team: TeamInfo, words: Words) -> str:
    for level, spelled in LEVELS.items():
        if spelled == team.team:
            return f"{words['level'][level]} ({spelled})"
    return printable(team.team)


def _trust(result: HandsFigures, turns: list[_Turn], words: Words) -> list[str]:
    about = words["about"]
    team, against = _team_name(result.team, words), _team_name(result.against, words)
    deals = f"{result.deals:,}".replace(",", words["number"]["thousands"])
    sentences = [
        about["method"].format(deals=deals),
        about["one_team" if team == against else "two_teams"].format(team=team, against=against),
        about["not_people"],
    ]
    if lucks := [turn.luck for turn in turns if turn.luck is not None]:
        luck = f"{math.ceil(10 * max(lucks)) / 10}".replace(".", words["number"]["point"])
        sentences.append(about["luck"].format(luck=luck))
    for level in result.levels or []:
        moves = [
            turn.needed_among[level.name] - turn.needed
            for turn in turns
            if turn.luck is not None and level.name in turn.needed_among
        ]
        if any(moves):
            least, most = (signed(move, 0) if move else "0" for move in (min(moves), max(moves)))
            sentence = words["moves" if least == most else "moves_between"][level.name]
            sentences.append(sentence.format(least=least, most=most))
    return sentences
