import json
import re

import pytest
from matplotlib.text import Text

import belote_sim
from belote_sim import InputError
from belote_sim.commands.result import document_of
from belote_sim.language import catalogue_of
from belote_sim.render import report
from tests.support import cli

TEAM = "points+heuristic"
OTHERS = {"partner": TEAM, "opponents": TEAM}
POSITION = {
    "hand": "KS QS 9S KD TD 9D 7C",
    "dealer": "W",
    "taker": "N",
    "trumps": "H",
    "face_up": "TH",
    "play": "KH QH AH 7H AD 8D 7D",
    **OTHERS,
}
CONTREE = {"rules": "contree", "no_levels": True}
QUESTIONS = {
    "advise": (
        "advise",
        {
            "hand": "JH 8H AS 7D QC",
            "face_up": "7S",
            "position": 3,
            "round": 2,
            "given": "south.aces",
            "deals": 500,
            **OTHERS,
        },
    ),
    "advise in Contrée": (
        "advise",
        {
            "hand": "JS 9S AS 10H 7H AD KD 8C",
            "bids": "80H pass pass",
            "score": "400-350",
            "deals": 100,
            **CONTREE,
            **OTHERS,
        },
    ),
    "hands": ("hands", {"team": TEAM, "deals": 4000, "repeat_with": "classic:tie=made"}),
    "hands in Contrée": ("hands", {"team": TEAM, "deals": 2000, **CONTREE}),
    "suggest": ("suggest", {**POSITION, "worlds": 200, "player": "greedy"}),
    "suggest at a score": (
        "suggest",
        {**POSITION, "worlds": 100, "score": "400-350", "no_levels": True},
    ),
    "odds": ("odds", {**POSITION, "worlds": 200}),
    "odds in Contrée": (
        "odds",
        {
            "hand": "9H 8H 7H AS 8S KD 8C 7C",
            "dealer": "W",
            "bids": "80H capotH pass pass pass",
            "rules": "contree:direction=clockwise",
            "worlds": 100,
            **OTHERS,
        },
    ),
    "review": ("review", {"worlds": 40, "seats": "S", **OTHERS}),
}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def all_that_is_read(result):
    """The terminal, both reports and the figures, without the names that one types."""
    document = document_of(result)
    page = report.as_html(document, dict.fromkeys(document.figures, b""))
    texts = [str(result), report.as_markdown(document), re.sub(r"(?s)<style.*</style>", "", page)]
    for name in result.plots[:: max(len(result.plots) - 1, 1)]:
        texts += [each.get_text() for each in result.plot(name).findobj(Text)]
    typed = (
        r"belote-sim \w+[ <].*|--\w+|south\.aces|"
        r"<[^>]*>|&#?\w+;|figures/\S+|\w+=[\w.-]+|[\w+]+\+\w+"
    )
    return re.sub(typed, " ", "\n".join(texts))


@pytest.fixture(scope="module")
def french_words():
    strings = (each.string for each in catalogue_of("fr") if each.id)
    sentences = " ".join(each if isinstance(each, str) else " ".join(each) for each in strings)
    return words_in(re.sub(r"\{\w+\}|--\w+|south\.aces|\w+_\w+", "", sentences))


@pytest.mark.parametrize(
    "question",
    [
        name if name in ("advise", "odds") else pytest.param(name, marks=pytest.mark.slow)
        for name in QUESTIONS
    ],
)
def test_no_english_is_left_in_french_and_json_stays_as_it_is(question, french_words, tmp_path):
    command, options = QUESTIONS[question]
    if command == "review":
        options = options | {"file": tmp_path / "deals.jsonl"}
        belote_sim.simulate("points+random", deals=2, seed=1, records=options["file"])
    english, french = (
        getattr(belote_sim, command)(**options, seed=1, lang=lang) for lang in (None, "fr")
    )
    assert french == english
    read = all_that_is_read(french)
    names = {"classic", "contree", "heuristic", "greedy", "expert", "folk"}
    assert words_in(read) - french_words - names == set()
    assert not re.search(r"\d\.\d+ |\b[JQK][♠♥♦♣]|\bW\b|\bJ 9", read)


def test_a_saved_run_is_shown_again_in_another_language_and_keeps_it(tmp_path):
    words = [f"--{name.replace('_', '-')}={value}" for name, value in POSITION.items()]
    words = ["odds", *words, "--worlds", 200, "--out", tmp_path / "run"]
    english = cli(*words, "--json")
    french = cli(*words, "--lang", "fr")
    assert "only shown again" in french.stderr
    assert "Qui a chaque carte" in french.stdout and "Rapport" in french.stderr
    assert 'lang="fr"' in (tmp_path / "run/report.html").read_text(encoding="utf-8")
    saved = belote_sim.load(tmp_path / "run")
    assert saved.to_json() == json.loads(english.stdout)
    assert "Qui a chaque carte" in str(saved)


def test_an_unknown_language_is_refused_before_any_play():
    with pytest.raises(InputError, match="Choose from: en, fr"):
        belote_sim.odds(**POSITION, lang="de")
