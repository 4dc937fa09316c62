import random
import re
import string

import pytest

import belote_sim
from belote_sim import PASS, SUITS, BidView, InputError
from belote_sim.game.rules import OPTIONS
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.hands.handout.page import LANGUAGES, words_of
from reference.referee import PACK
from tests.support import ROOT, cli

CLUB = "points+heuristic"
LONG = "points:threshold=41,threshold2=43,jack=27,nine=21,side_ace=5+heuristic:aces_first=false"
SMALL = {"deals": 300, "seed": 1, "no_levels": True}
HAND = ["JH", "QH", "AS", "7D", "TC"]


# Clicks the page's own controls, without a round trip to Python for each.
BID_ALL = """cases => cases.map(([cards, position, round]) => {
    const click = selector => document.querySelector(selector).click();
    click("#restart");
    for (const card of cards) click(`[data-card="${card}"]`);
    click(`[name=position][value="${position}"]`);
    click(`[name=round][value="${round}"]`);
    return document.querySelector(".verdict strong").textContent;
})"""


@pytest.fixture(scope="module")
def study():
    return belote_sim.hands(CLUB, deals="60k", seed=1)


@pytest.fixture
def open_handout(browser, tmp_path):
    """Opens it on a phone. Afterwards, nothing may have been logged or fetched."""
    file = tmp_path / "club.html"
    page = browser.new_page(viewport={"width": 400, "height": 800}, has_touch=True)
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: requests.append(request.url))

    def opened(result, lang="en"):
        result.save_handout(file, lang)
        assert file.stat().st_size < 2_000_000
        page.goto(file.as_uri())
        return page

    yield opened
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
    assert problems == []
    assert requests == [file.as_uri()]
    page.close()


def tap(page, *cards):
    for card in cards:
        page.tap(f'[data-card="{card}"]')


@pytest.mark.parametrize("lang", ["en", pytest.param("fr", marks=pytest.mark.slow)])
def test_the_page_bids_as_the_python_bidder_on_500_random_hands(open_handout, study, lang):
    draw = random.Random(lang)
    cases = [(draw.sample(PACK, 6), draw.randint(1, 4), draw.randint(1, 2)) for _ in range(500)]
    page, words = open_handout(study, lang), words_of(lang)["bid"]
    bidder, _ = Catalogue().team(page.locator("#bidder").text_content()).bidders
    said = dict(zip((*SUITS, PASS), (words[bid] for bid in (*"SHDC", "pass")), strict=True))
    expected = [
        said[bidder(BidView.of(" ".join(cards[:5]), cards[5], position, round))]
        for cards, position, round in cases
    ]
    assert page.evaluate(BID_ALL, cases) == expected
    assert set(expected) == set(words.values())


def test_six_taps_give_the_bid_its_count_and_how_close_it_is_without_scrolling(open_handout, study):
    page, card = open_handout(study), study.index_card
    tap(page, *HAND)
    assert "Now tap the face-up card" in page.inner_text("#answer")
    tap(page, "KH")
    count = card.jack + 2 * card.trump + card.belote + card.side_ace + card.side_ten
    answer = page.inner_text("#answer")
    assert f"you count {count}, and you need {card.round1_1}." in answer
    assert "Take in hearts" in answer and "It is clear" in answer
    row = study.by_card_count.query("round == 1 and position == 1 and count == @count").iloc[0]
    assert f"gains {row.gain:.0f} ±" in answer and f"{100 * row.made_rate:.0f} %" in answer
    box = page.locator("#answer").bounding_box()
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= 800

    tap(page, "7C")  # a seventh card replaces the face-up one
    assert page.inner_text(".verdict strong") == "Pass"
    page.check("[name=round][value='2']")
    page.check("[name=position][value='2']")
    count = card.jack + card.trump + card.side_ace + card.side_ten
    assert abs(count - card.round2_2) <= 1
    assert page.inner_text(".closeness") == "It is close"
    tap(page, "JH")
    assert "4 of 5" in page.inner_text("#answer")


def test_a_hand_can_be_bid_by_keyboard_alone(open_handout, study):
    page = open_handout(study)
    top_spades = ["Tab", "ArrowRight", "ArrowRight", "Enter", *["ArrowRight", "Space"] * 4]
    for key in [*top_spades, "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert page.locator(":focus").get_attribute("aria-label") == "King of hearts, face up"
    assert page.get_by_role("status").inner_text().startswith("Pass")
    for key in ["Tab", "ArrowRight", "Tab", "ArrowRight"]:
        page.keyboard.press(key)
    answer = page.get_by_role("status").inner_text()
    assert answer.startswith("Take in spades") and f"need {study.index_card.round2_2}." in answer


def test_the_charts_hold_the_studys_gains_and_need_no_colour(open_handout, study):
    page = open_handout(study)
    rows = study.chart.query("jack and not nine and trumps == 2 and face_up == 'other'")
    rows = rows[rows.hands >= 30]
    assert len(rows) > 10
    for row in rows.itertuples():
        line = page.locator(".chart").nth(row.position - 1).locator('[data-holding="J x"] td')
        cell = line.nth(4 * (row.round - 1) + row.side_aces)
        look = cell.evaluate("e => (s = getComputedStyle(e), [s.fontWeight, s.fontStyle])")
        is_close = row.gain_low <= 0 <= row.gain_high
        assert int(cell.inner_text().replace("−", "-")) == round(row.gain)
        assert look == ["700" if row.gain_low > 0 else "400", "italic" if is_close else "normal"]
        assert ("disputed" in cell.get_attribute("class")) == bool(row.disputed_by)


def test_the_page_marks_the_hands_cell_and_says_when_the_chart_bids_otherwise(open_handout, study):
    page = open_handout(study)
    tap(page, "KH", "QH", "TH", "TS", "TD", "TC")  # three lower trumps, but with the belote
    page.check("[name=round][value='2']")
    assert page.locator("tr:has(.here)").get_attribute("data-holding") == "x x x"
    assert page.locator(".here").get_attribute("class") == "pass here"
    answer = page.inner_text("#answer")
    assert answer.startswith("Take in hearts") and "The chart says pass" in answer


@pytest.mark.slow
def test_a_lone_face_up_jack_is_a_take_among_strong_players_alone(open_handout):
    strong = belote_sim.hands(deals="150k", seed=1)
    assert "A face-up jack is enough on its own." in strong.finding
    bidder, _ = Catalogue().team(strong.bidder).bidders
    assert bidder(BidView.of("7S 8S 7D 8C 9C", "JH")) != PASS
    page = open_handout(strong)
    tap(page, "AS", "8S", "8D", "7D", "7C", "JH")
    answer = page.inner_text("#answer")
    assert answer.startswith("Take in hearts")
    assert "Among beginners, pass: you would need" in answer
    assert "Among club players, pass on the average hand" in answer


def test_the_french_page_has_french_cards_and_no_english(open_handout, study):
    page = open_handout(study, "fr")
    tap(page, *HAND, "KH")
    assert page.locator("#pack .index").all_inner_texts()[:8] == "7 8 9 10 V D R A".split()  # noqa: SIM905
    assert page.get_by_role("button", name="Valet de cœur", exact=True).is_visible()
    text = page.inner_text("main")
    assert "Prenez à cœur" in text
    assert not re.search(r"\b(J|Q|K|the|take|pass|you|of|and)\b|[{}<]|undefined", text, re.I)


def sheets(page):
    """The width and height of each, in millimetres."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    return [tuple(round(float(side) * 25.4 / 72) for side in box) for box in boxes]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_prints_on_one_sheet_of_a4(open_handout, study, lang):
    page = open_handout(study, lang)
    assert sheets(page) == [(210, 297)]
    page.emulate_media(media="print")
    assert not page.is_visible("#picker") and page.is_visible("#index-card")
    page.emulate_media(media="screen")


def test_it_says_its_rules_teams_and_score_and_that_a_small_run_is_rough(open_handout):
    rules = "ffb:declarations=true,rounding=10,rise_over_partner=false"
    result = belote_sim.hands(
        LONG, against=CLUB, rules=rules, score="900-300", face_up="7H", **SMALL
    )
    page = open_handout(result, "fr")
    assert sheets(page) == [(210, 297)]
    assert "900-300" in page.inner_text("h1")
    warning = page.inner_text("h1 + .warning")
    assert "qu’indicatifs" in warning and str(result.chosen) in warning
    about = page.inner_text("#about")
    for said in (result.rules, result.team.team, "joueurs de club", "litige", "Sur 300 donnes"):
        assert said in about


def test_a_teams_name_stays_text(open_handout):
    @belote_sim.bidder(compile=False)
    def passer(view, note: str = ""):
        return PASS

    attack = "</script><b>{deals}</b>"
    result = belote_sim.hands((passer.using(note=attack), "greedy"), **SMALL | {"deals": 2})
    page = open_handout(result)
    assert attack in page.inner_text("#about")
    assert page.locator("b").count() == 0


def test_every_language_has_every_sentence_with_the_same_blanks():
    def blanks(lang):
        return {
            (topic, name): {field for _, field, _, _ in string.Formatter().parse(text) if field}
            for topic, sentences in words_of(lang).items()
            for name, text in sentences.items()
        }

    assert blanks("fr") == blanks("en")
    for rule in words_of("en")["rule"]:
        option, _, value = rule.partition("=")
        assert value in [str(each).lower() for each in OPTIONS[option].values]


def test_a_finished_run_gives_its_handout_without_playing_again(tmp_path):
    out = tmp_path / "run"
    belote_sim.hands(CLUB, **SMALL, out=out, handout=out / "en.html")
    words = ["hands", CLUB, "--deals", 300, "--no-levels", "--out", out]
    again = cli(*words, "--handout", out / "fr.html", "--lang", "fr")
    assert "nothing was played" in again.stderr
    assert f"Handout: {out / 'fr.html'}" in again.stderr
    for lang in LANGUAGES:
        belote_sim.load(out).save_handout(tmp_path / "loaded.html", lang)
        assert (out / f"{lang}.html").read_bytes() == (tmp_path / "loaded.html").read_bytes()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"handout": "club.html", "lang": "de"}, "Choose from: en, fr"),
        ({"lang": "fr"}, "Add --handout"),
        ({"handout": "missing/club.html"}, "Cannot write"),
        ({"handout": "run/report.html", "out": "run"}, "needs the name"),
    ],
)
def test_a_wrong_handout_is_refused_before_any_play(wrong, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        belote_sim.hands(CLUB, deals="1000M", **wrong)
    assert not list(tmp_path.rglob("*.html"))


def test_a_run_of_the_first_release_is_told_how_to_get_a_handout(tmp_path):
    old = belote_sim.load(ROOT / "tests/released/0.1.0/runs/hands")
    with pytest.raises(InputError, match="Run its hands command again"):
        old.save_handout(tmp_path / "club.html")


def test_the_headline_names_the_shortest_holdings_that_surely_take(study):
    first = study.chart.query("round == 1 and position == 1 and side_aces == 0 and not nine")
    with_jack = first.query("jack and face_up == 'other'").set_index("trumps").gain_low
    assert with_jack[2] < 0 < with_jack[3]
    assert "take with the jack and two other trumps" in study.finding
    assert "as dealer in round 1" in study.finding
    assert "First to speak" not in belote_sim.hands(CLUB, **SMALL | {"deals": 20}).finding
