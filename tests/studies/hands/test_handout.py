import random
import re

import pytest

import belote_sim
from belote_sim import PASS, SUITS, BidView, InputError
from belote_sim.language import LANGUAGES
from belote_sim.plugins.catalogue import Catalogue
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
    const text = selector => document.querySelector(selector)?.textContent;
    const {bid} = document.querySelector("#answer").dataset;
    const isCharted = Boolean(document.querySelector(".chart .here"));
    const [closeness, gain, note] = [".closeness", ".gain", "#answer .note"].map(text);
    return {bid, closeness, gain, note, isCharted};
})"""


@pytest.fixture(scope="module")
def study():
    return belote_sim.hands(CLUB, deals="60k", seed=1)


@pytest.fixture(scope="module")
def strong():
    return belote_sim.hands(deals="150k", seed=1)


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


def random_turns(count):
    draw = random.Random(count)
    return [(draw.sample(PACK, 6), draw.randint(1, 4), draw.randint(1, 2)) for _ in range(count)]


def bids_of(bidder, cases):
    written = dict(zip((*SUITS, PASS), (*"SHDC", "pass"), strict=True))
    views = (BidView.of(" ".join(cards[:5]), cards[5], *turn) for cards, *turn in cases)
    return [written[bidder(view)] for view in views]


@pytest.mark.slow
def test_the_page_bids_by_the_model_and_counts_by_the_card_and_charts_every_hand(
    open_handout, study
):
    cases, page = random_turns(200), open_handout(study)
    card, _ = Catalogue().team(page.locator("#bidder").text_content()).bidders
    by_model = bids_of(belote_sim.fitted_bidder("club", 1, study.model.weights), cases)
    answers = page.evaluate(BID_ALL, cases)
    assert [each["bid"] for each in answers] == by_model and len(set(by_model)) == 5
    differs = [one != other for one, other in zip(by_model, bids_of(card, cases), strict=True)]
    assert ["index card bids otherwise" in each["note"] for each in answers] == differs
    disputed = [each for each in answers if "such a hand usually" in each["note"]]
    assert disputed and all(("takes." in d["note"]) == (d["bid"] == "pass") for d in disputed)
    assert any(differs) and all(each["isCharted"] for each in answers)


@pytest.mark.slow
def test_the_page_never_calls_a_bid_clear_against_advise(open_handout, strong):
    two_aces = [("AC 9D 8D AS 7S 7H".split(), 4, 2), ("AC AS 8D 7D 7S AH".split(), 4, 2)]  # noqa: SIM905
    cases = [*two_aces, *random_turns(300)]
    answers = open_handout(strong).evaluate(BID_ALL, cases)
    assert all(answer["bid"] != "pass" for answer in answers[:2])
    assert sum(answer["closeness"] == "It is clear" for answer in answers) > 100
    quick = {"deals": 4000, "seed": 1, "no_levels": True, "workers": 1}
    for (cards, *turn), answer in zip(cases, answers, strict=True):
        if answer["closeness"] == "It is clear" and ">" not in answer["gain"]:
            advice = belote_sim.advise(" ".join(cards[:5]), cards[5], *turn, **quick)
            assert advice.best == answer["bid"] or advice.too_close, (cards, turn)
            size, doubt = map(int, re.findall(r"\d+", answer["gain"]))
            gain = max(each.gain.value for each in advice.options if each.gain)
            assert abs(abs(gain) - size) < 2 * doubt, (cards, turn)


def test_the_cost_of_the_card_is_what_the_model_gains_on_it(open_handout, study):
    model = belote_sim.fitted_bidder("club", 1, study.model.weights)
    by_model, by_card = (
        belote_sim.simulate((bidder, "heuristic"), CLUB, deals="400k", seed=2).margin.value
        for bidder in (model, study.bidder)
    )
    assert study.card_cost.low - 0.3 < by_model - by_card < study.card_cost.high + 0.3
    assert f"loses {study.card_cost} points a deal" in open_handout(study).inner_text("#cost")


def test_six_taps_give_the_bid_its_gain_and_its_count_without_scrolling(open_handout, study):
    page, card = open_handout(study), study.index_card
    tap(page, *HAND)
    assert "Now tap the face-up card" in page.inner_text("#answer")
    tap(page, "KH")
    count = card.jack + 2 * card.trump + card.belote + card.side_ace + card.side_ten
    answer = page.inner_text("#answer")
    assert f"you count {count} in hearts, and need {card.round1_1}." in answer
    assert "Take in hearts" in answer and "It is clear" in answer
    assert "With this hand, taking gains" in answer
    box = page.locator("#answer").bounding_box()
    assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= 800

    tap(page, "7C")
    assert page.inner_text("#answer") == answer
    assert "Every place is filled" in page.get_by_role("alert").inner_text()
    tap(page, "JH")
    assert "4 of 5" in page.inner_text("#answer")
    page.check("[name=round][value='2']")
    page.tap("#restart")
    assert page.is_checked("[name=round][value='1']")
    assert page.locator('[aria-pressed="true"]').count() == 0


def test_a_hand_can_be_bid_by_keyboard_alone(open_handout, study):
    page = open_handout(study)
    top_spades = [*["Tab"] * 3, *["ArrowRight"] * 2, "Enter", *["ArrowRight", "Space"] * 4]
    for key in [*top_spades, "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert page.locator(":focus").get_attribute("aria-label") == "King of hearts"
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


def test_the_page_marks_the_hands_cell_in_the_longest_line_that_it_has(open_handout, study):
    page = open_handout(study)
    tap(page, "KH", "QH", "TH", "7H", "AD", "JH")
    assert page.locator("tr:has(.here)").get_attribute("data-holding") == "J↑ x x"
    assert page.locator(".here").evaluate("cell => cell.cellIndex") == 2


@pytest.mark.slow
def test_a_lone_face_up_jack_is_a_take_among_strong_players(open_handout, strong):
    assert "A face-up jack is enough on its own." in strong.finding
    bidder, _ = Catalogue().team(strong.bidder).bidders
    assert bidder(BidView.of("7S 8S 7D 8C 9C", "JH")) != PASS
    page = open_handout(strong)
    tap(page, "AS", "8S", "8D", "7D", "7C", "JH")
    answer = page.inner_text("#answer")
    assert answer.startswith("Take in hearts")
    assert "The ace of trumps counts little" in page.inner_text("#cost")


def test_the_french_page_has_french_cards_and_no_english(open_handout, study):
    page = open_handout(study, "fr")
    tap(page, *HAND, "KH")
    assert page.locator(".pack text").all_text_contents()[:8] == "7 8 9 10 V D R A".split()  # noqa: SIM905
    assert page.get_by_role("button", name="Valet de cœur", exact=True).is_visible()
    text = page.inner_text("main")
    assert "Prendre à cœur" in text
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
    assert "qu’indicatifs" in warning and "la retourne est 7♥" in warning
    about = page.inner_text("#about")
    for said in (result.rules, result.team.team, "joueurs de club", "litige", "Sur 300 donnes"):
        assert said in about


@pytest.mark.slow
def test_a_teams_name_stays_text(open_handout):
    @belote_sim.bidder(compile=False)
    def passer(view, note: str = ""):
        return PASS

    attack = "</script><b>{deals}</b>"
    result = belote_sim.hands((passer.using(note=attack), "greedy"), **SMALL | {"deals": 2})
    page = open_handout(result)
    assert attack in page.inner_text("#about")
    assert page.locator("b").count() == 0


def test_a_run_without_a_model_bids_by_its_card_and_calls_nothing_clear(open_handout):
    page = open_handout(belote_sim.load(ROOT / "tests/released/0.2.0/runs/hands"))
    tap(page, *HAND, "KH")
    assert page.inner_text(".verdict").split("\n") == ["Take in hearts", "It is untested"]
    assert "This run has no model" in page.inner_text("h1 + .warning")


@pytest.mark.slow
def test_a_finished_run_gives_its_handout_without_playing_again(tmp_path):
    out = tmp_path / "run"
    belote_sim.hands(CLUB, **SMALL, out=out, handout=out / "en.html")
    words = ["hands", CLUB, "--deals", 300, "--no-levels", "--out", out]
    again = cli(*words, "--handout", out / "fr.html", "--lang", "fr")
    assert "only shown again" in again.stderr
    assert f"Fiche du club\u00a0: {out / 'fr.html'}" in again.stderr
    for lang in LANGUAGES:
        belote_sim.load(out).save_handout(tmp_path / "loaded.html", lang)
        assert (out / f"{lang}.html").read_bytes() == (tmp_path / "loaded.html").read_bytes()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"handout": "club.html", "lang": "de"}, "Choose from: en, fr"),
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
    with pytest.raises(InputError, match="Run its command again"):
        old.save_handout(tmp_path / "club.html")


def test_the_headline_names_the_shortest_holdings_that_surely_take(study):
    first = study.chart.query("round == 1 and position == 1 and side_aces == 0 and not nine")
    with_jack = first.query("jack and face_up == 'other'").set_index("trumps").gain_low
    assert with_jack[2] < 0 < with_jack[3]
    assert "take with the jack and two other trumps" in study.finding
    assert "as dealer in round 1" in study.finding
    assert "First to speak" not in belote_sim.hands(CLUB, **SMALL | {"deals": 20}).finding


def test_under_a_forced_take_the_page_has_no_advice_on_a_face_up_jack(open_handout):
    page = open_handout(belote_sim.hands(CLUB, rules="classic:forced_take=jack", **SMALL), "fr")
    tap(page, *HAND, "JS")
    assert "doit prendre" in page.inner_text("#answer")


def test_the_handout_names_no_trump_in_round_two_only(open_handout):
    options = {"rules": "classic:contracts=all", "seed": 1, "no_levels": True}
    page = open_handout(belote_sim.hands(CLUB, given="len(north.aces) >= 3", deals="6k", **options))
    aces = ["AS", "AH", "AD", "TD", "TS", "7C"]
    first, second = page.evaluate(BID_ALL, [[aces, 1, 1], [aces, 1, 2]])
    assert first["bid"] in ("C", "pass") and second["bid"] == "NT"
    assert "prefer no trump with at least these cards. Forehand: A A" in page.inner_text("#no-suit")
    assert sheets(page) == [(210, 297)]
