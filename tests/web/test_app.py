"""The page in a real browser: in French on a phone, and in English on a laptop."""

import json
import re
from threading import Event

import pytest
from playwright.sync_api import expect

import belote_sim
from belote_sim.language import say, speaking
from belote_sim.native import notices
from belote_sim.web.bots import Bots
from belote_sim.web.coach import SEED, Coach
from belote_sim.web.problems import Problems
from tests.support import write
from tests.support.table import CLUB, served, to_follow, to_play

SCREENS = {"phone": (360, 640, "fr"), "laptop": (1280, 720, "en")}
PATIENCE = 120_000  # the first question may have to compile
# Taps the first legal call or card whenever there is one, until the deal ends.
FINISH_THE_DEAL = """async () => {
    let tapped = null;
    while (!document.querySelector(".ending")) {
        const legal = document.querySelector('.hand [data-legal="true"], [data-call="pass"]');
        if (legal && legal !== tapped) (tapped = legal).click();
        await new Promise((wake) => setTimeout(wake, 15));
    }
}"""
slow = pytest.mark.slow


@pytest.fixture
def client(tmp_path):
    with served(tmp_path, "classic:declarations=true,target=200") as client:
        yield client


@pytest.fixture(params=SCREENS)
def page(request, browser, client):
    """Afterwards, nothing may have been logged, or fetched from elsewhere."""
    width, height, lang = SCREENS[request.param]
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, locale=lang, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    context.add_init_script("if (location.host) localStorage.setItem('pace', '0')")
    problems, requests = [], []
    context.on("console", lambda message: problems.append(message.text))
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda request: requests.append(request.url))
    with speaking(lang):
        yield context.new_page()
    context.close()
    assert problems == []
    assert requests and all(url.startswith("http://127.0.0.1:") for url in requests)


def sees(page, selector):
    """Its text, once it is there. The screen must fit the width, and have no blank left."""
    text = page.locator(selector).first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not re.search(r"undefined|NaN|null|\[object|[{}]", page.inner_text("main"))
    return text


def press(page, key):
    page.click(f'[data-key="{key}"]')


def tap_in(page, cards):
    for card in cards.split():
        page.click(".forget" if card == "?" else f'.pack [data-card="{card}"]')


def figures(text):
    return re.findall(r"\d+", text)


def told_figures(result):
    with speaking("en"):
        return figures(result.finding)


def kept(folder):
    return [json.loads(line) for line in (folder / "match-0000.jsonl").read_text().splitlines()]


@slow
def test_a_whole_match_is_played_and_kept(page, client, tmp_path):
    page.goto(client.address)
    assert sees(page, "h1") == say("A new match")
    page.select_option("[name=opponents]", label=say("Beginner"))
    press(page, "start")
    while True:
        sees(page, ".felt")
        page.evaluate(FINISH_THE_DEAL)
        if page.locator(".winner").count():
            break
        press(page, "go-on")
        page.locator(".ending").wait_for(state="detached")
    *_, last = belote_sim.replay(tmp_path / "match-0000.jsonl", match=True)
    assert figures(sees(page, ".sheet tbody tr:last-child")) == [*map(str, last.totals.values())]
    assert kept(tmp_path)[0]["opponents"] == "folk+greedy"


def test_an_illegal_card_tells_its_rule_and_a_legal_one_is_played_by_keyboard(page, client):
    client.new_match()
    picture = client.play_until(to_follow)["picture"]
    page.goto(client.address)
    sees(page, ".hand")
    legal = page.locator('.hand [data-legal="true"]')
    assert sorted(legal.evaluate_all("all => all.map(e => e.dataset.card)")) == sorted(
        picture["legal"]
    )
    barred = page.locator('.hand [data-legal="false"]').last
    assert legal.first.bounding_box()["y"] < barred.bounding_box()["y"] - 5
    assert (
        barred.bounding_box()["y"] + barred.bounding_box()["height"] < page.viewport_size["height"]
    )
    barred.click(position={"x": 10, "y": 30})
    rule = client.act(
        f"move?lang={page.get_attribute('html', 'lang')}", move=barred.get_attribute("data-card")
    )
    expect(page.get_by_role("alert")).to_have_text(rule["refusal"])

    while page.locator(":focus").get_attribute("data-legal") != "true":
        page.keyboard.press("ArrowLeft")
    card = page.locator(":focus").get_attribute("data-card")
    page.keyboard.press("Enter")
    expect(page.locator(f'.hand [data-card="{card}"]')).to_have_count(0)
    expect(page.locator('.hand [data-legal="true"]:focus')).to_have_count(1)
    assert {"seat": "S", "card": card} in client.table["picture"]["played"]
    assert page.locator(".last-trick .small-card").count() == 4


@slow
def test_contree_is_bid_by_level_and_suit_with_a_hint(page, client):
    client.new_match(rules="contree")
    client.play_until(lambda picture: picture["turn"] == "S")
    page.goto(client.address)
    page.click('[data-call="redouble"]')
    expect(page.get_by_role("alert")).to_contain_text(
        say("only the team that was doubled may redouble")
    )
    press(page, "hint")
    assert figures(sees(page, ".hint .finding"))
    assert page.locator('.calls [data-best][data-legal="true"]').count() == 1
    page.click('[data-level="160"]')
    page.click('[data-call="160H"]')
    sees(page, '.auction td:has-text("160")')
    page.evaluate(FINISH_THE_DEAL)
    assert "160" in sees(page, ".sheet tbody tr")


@slow
def test_a_hint_a_review_and_playing_on_from_its_worst_turn(page, client, tmp_path):
    client.new_match()
    client.play_until(lambda picture: to_play(picture) and len(picture["legal"]) > 2)
    page.goto(client.address)
    press(page, "hint")
    assert figures(sees(page, ".hint .finding"))
    assert page.locator('.hand [data-best][data-legal="true"]').count() == 1
    page.evaluate(FINISH_THE_DEAL)
    assert kept(tmp_path)[0]["hinted"]

    worst, *_ = faults = client("review", match=0, deal=0)["faults"]
    assert figures(sees(page, ".fault .loss")) == figures(worst["loss"])
    assert page.locator(".fault").count() == len(faults)
    page.click(".fault")
    sees(page, ".open")
    assert page.locator(".open").count() == 3
    page.keyboard.press("ArrowRight")
    assert str(worst["turn"] + 2) in figures(sees(page, ".score-line"))
    press(page, "earlier")
    press(page, "play-on")
    better = worst["better"]
    page.click(f'button[data-card="{better}"], [data-call="{better}"]', position={"x": 10, "y": 30})
    page.evaluate(FINISH_THE_DEAL)
    press(page, "go-on")
    sees(page, ".sheet")
    replay = json.loads((tmp_path / "match-0000-replays.jsonl").read_text())
    assert [*replay["bids"], *replay["play"].split()][worst["turn"]] == better


@slow
def test_a_hand_that_is_tapped_in_gets_the_figures_of_advise(page, client):
    page.goto(client.address + "#ask")
    page.select_option("[name=rules]", "classic")
    tap_in(page, "JH 7C 8H AS ?")
    press(page, "hand-1")
    tap_in(page, "7D 7H")
    page.select_option("[name=position]", "2")
    press(page, "advise")
    expected = belote_sim.advise("JH 7D 8H AS ?", "7H", 2, seed=SEED, workers=1)
    assert figures(sees(page, ".told .finding")) == told_figures(expected)


@slow
def test_a_hand_of_contree_is_tapped_in_with_the_calls_so_far(page, client, monkeypatch):
    asked, answer = [], Coach.answer

    def briefly(coach, question):
        asked.append(question.options)
        return answer(coach, question.quick().using(deals=500))

    monkeypatch.setattr(Coach, "answer", briefly)
    page.goto(client.address + "#ask")
    page.select_option("[name=rules]", "contree")
    for number, call in enumerate(["80H", "pass"], 1):
        page.click(f'[data-call="{call}"]')
        expect(page.locator(".entry .cards > span")).to_have_count(number)
    tap_in(page, hand := "JH 8H AS TS 7D 8D AC 7C")
    press(page, "advise")
    assert figures(sees(page, ".told .finding"))
    assert asked == [{"bids": "80H pass", "hand": hand}]


@slow
def test_a_deal_from_last_night_gets_the_figures_of_the_commands(page, client):
    page.goto(client.address + "#last-night")
    chosen = {
        "rules": "classic",
        "direction": "clockwise",
        "dealer": "N",
        "taker": "E",
        "trumps": "H",
    }
    for name, value in chosen.items():
        page.select_option(f"[name={name}]", value)
    tap_in(page, "TH KS QS 9S 7H AH TD 9D 7C JH 7C")
    expect(page.get_by_role("alert").first).not_to_be_empty()  # a heart had to be played
    press(page, "play-1")
    expect(page.locator('[data-row="play"] small')).to_have_text(["E", say("You")])
    position = {"dealer": "N", "taker": "E", "trumps": "H", "face_up": "TH", "play": "JH"}
    same = {"hand": "KS QS 9S 7H AH TD 9D 7C", "seed": SEED, "workers": 1, **position}
    for command in (belote_sim.suggest, belote_sim.odds):
        press(page, command.__name__)
        assert figures(sees(page, ".told .finding")) == told_figures(command(**same))

    tap_in(page, "AH ? QH")
    press(page, "suggest")
    assert sees(page, ".refusal") == say(
        "This question needs every card. Only a review can leave one open."
    )
    press(page, "review")
    record = position | {"play": "JH AH ? QH", "hands": {"S": same["hand"]}}
    expected = belote_sim.review(record, seed=SEED, workers=1)
    assert figures(sees(page, ".told .finding")) == told_figures(expected)


@slow
def test_the_quiz_hides_its_answer_and_keeps_the_points_lost(page, client):
    page.goto(client.address + "#practise")
    page.select_option("[name=kind]", "lead")
    page.click(".main")
    assert sees(page, ".turn") == say("What do you lead?")
    assert client("quiz")["quiz"]["problem"].keys() == {"picture", "choices", "rules", "number"}
    page.locator(".hand .card").last.click()
    sees(page, ".verdict")
    problem = client("quiz")["quiz"]["problem"]
    assert page.get_attribute("[data-best]", "data-card") == problem["answer"]["best"]
    page.reload()
    lost = f"{problem['losses'][problem['choice']]:.1f}".removesuffix(".0")
    assert figures(sees(page, ".score-line"))[1:] == ["1", *figures(lost)]


@slow
def test_a_sheet_has_six_problems_with_the_answers_overleaf(page, client, monkeypatch):
    found, search = [], Problems.search

    def once(*arguments):
        found[:] = filter(None, found or [search(*arguments)])
        return next(iter(found), None)

    monkeypatch.setattr("belote_sim.web.problems.Problems.search", once)
    page.goto(client.address + "#sheet")
    page.select_option("[name=kind]", "play")
    press(page, "make")
    sees(page, '[data-key="print"]:enabled')
    assert (
        page.locator(".problems article").count() == page.locator(".answers article").count() == 6
    )
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == 2


@slow
def test_a_reload_and_a_second_tab_go_on_and_the_losses_are_shown(page, client):
    client.new_match()
    client.finish_the_deal()
    client.act("go-on")
    hand = client.play_until(to_play)["picture"]["hands"]["S"]
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(client.address)
        sees(tab, ".hand")
    for tab in tabs:
        tab.locator('.hand [data-legal="true"]').first.dispatch_event("click")
        expect(tab.locator('.hand:has([data-legal="true"]) .card')).to_have_count(len(hand) - 1)
    page.reload()
    expect(page.locator(".hand .card")).to_have_count(len(hand) - 1)

    page.click('nav [href="#progress"]')
    sees(page, ".chart circle >> xpath=../..")
    loss = client("review", match=0, deal=0)["loss"]
    assert abs(float(sees(page, ".figures b").replace(",", ".")) - loss) <= 0.06


def test_the_page_says_when_it_waits_for_the_compiler(page, client, monkeypatch):
    is_compiled = Event()

    def compiling(*arguments):
        with notices.compiling(CLUB):
            is_compiled.wait(60)
        return Bots(*arguments)

    monkeypatch.setattr("belote_sim.web.sitting.Bots", compiling)
    page.goto(client.address)
    press(page, "start")
    notice = say("Compiling the bots. This happens only the first time, and can take a minute.")
    expect(page.locator("#waiting")).to_have_text(notice)
    is_compiled.set()
    sees(page, ".felt")


def test_a_clubs_rules_are_offered_by_name_and_outlive_their_file(browser, tmp_path):
    club = write(tmp_path / "club.toml", 'title = "Nous <b>"\npreset = "ffb"\ntarget = 1500')
    with served(tmp_path / "data", club) as client, browser.new_page() as page:
        club.unlink()
        page.goto(client.address)
        expect(page.locator("option:checked").first).to_have_text("Nous <b>")
        page.get_by_role("button", name="Deal the cards").click()
        page.wait_for_selector(".hand")
        assert "1500" in json.dumps(client.table["sheet"])


@slow
def test_all_trump_is_chosen_in_the_set_up_bid_and_played(page, client):
    page.goto(client.address + "#new")
    page.select_option("[name=rules]", "contree")
    page.select_option("[name=contracts]", "all")
    page.select_option("[name=direction]", "clockwise")
    press(page, "start")
    page.click('[data-level="160"]')
    page.click('[data-call="160AT"]')
    page.evaluate(FINISH_THE_DEAL)
    assert say("All trump") in sees(page, ".trumps")
    picture = client.table["picture"]
    assert picture["contract"]["bid"] == "160AT"
    assert page.locator(".tag.belote").count() == len(picture["belotes"])
