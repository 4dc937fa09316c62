"""Fills the handout's template from the result of `hands`."""

import re
from dataclasses import asdict
from importlib.resources import files
from typing import NamedTuple

import jinja2

from belote_sim.commands.result import document_of
from belote_sim.language import language, say, say_as, speaking, translations_for
from belote_sim.plugins import fitted
from belote_sim.render.text import printable
from belote_sim.stats.estimate import surely_not
from belote_sim.stats.rows import Row
from belote_sim.studies.hands import chart
from belote_sim.studies.hands.figures import HandsFigures, fitted_card
from belote_sim.studies.hands.handout import small_print
from belote_sim.studies.hands.handout.turns import turns_of
from belote_sim.studies.hands.no_suit.page import rules_of_thumb

_SHARED, _OWN = files("belote_sim.render") / "static", files("belote_sim.studies.hands.handout")
_MODULES = [  # each after those that it imports
    *(_SHARED / f"{name}.js" for name in ("words", "dom", "cards", "picker")),
    *(_OWN / f"{name}.js" for name in ("bidder", "answer", "main")),
]
_LINKS = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_ROUNDS, _POSITIONS = (1, 2), (1, 2, 3, 4)


def as_html(result: HandsFigures, lang: str) -> str:
    """The modules are joined into one, since a file that is opened from disk can import none."""
    script = "\n".join(_LINKS.sub("", file.read_text(encoding="utf-8")) for file in _MODULES)
    styles = (_SHARED / "cards.css", _OWN / "page.css")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "sort_keys": True}
    template = environment.from_string((_OWN / "page.html").read_text(encoding="utf-8"))
    turns, document = turns_of(result), document_of(result)
    with speaking(lang):
        return template.render(
            say=say,
            say_as=say_as,
            lang=language(),
            script=script,
            style="".join(file.read_text(encoding="utf-8") for file in styles),
            words=translations_for(script),
            score=result.score,
            card=fitted_card(result),
            unit=fitted.UNIT,
            forced_take=result.rule_options.get("forced_take"),
            turns=[asdict(turn) for turn in turns],
            families=chart.FAMILIES,
            charts={position: _chart(result, position) for position in _POSITIONS},
            no_suit=list(rules_of_thumb(result)),
            has_levels=result.levels is not None,
            cost=small_print.cost_of_the_card(result),
            warnings=list(small_print.warnings(result, turns)),
            rules=small_print.rules(result),
            trust=small_print.trust(result, turns),
            bidder=result.bidder,
            command=printable(document.sections[0].command),
            version=document.version,
        )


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
