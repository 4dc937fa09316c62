import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread
from matplotlib.legend import Legend
from pypdf import PdfReader

import belote_sim
from tests.support import write
from tests.support.positions import KNOWN

LONG = "points:threshold=41,threshold2=43,jack=27,nine=21,side_ace=5+heuristic:aces_first=false"
SMALL = {"deals": 2000, "seed": 1}


EXPERIMENT = """
    title = "<script>console.error('ran')</script> <img src='http://localhost:9/x'>"
    deals = 500
    part = [{command = "simulate"}, {command = "compare", teams = ["never", "never"]}]
"""

RUNS = {
    "simulate": lambda out: belote_sim.simulate(LONG, rules="ffb", out=out, **SMALL),
    "one deal": lambda out: belote_sim.simulate(deals=1, seed=1, out=out),
    "compare": lambda out: belote_sim.compare(LONG, "folk", out=out, **SMALL),
    "match": lambda out: belote_sim.match(LONG, matches=200, seed=1, out=out),
    "tournament": lambda out: belote_sim.tournament(
        LONG, "folk", "random", "never", "always", "greedy", "points", out=out, **SMALL
    ),
    "gauntlet": lambda out: belote_sim.tournament(
        "folk", LONG, "never", gauntlet=True, out=out, **SMALL
    ),
    "sweep": lambda out: belote_sim.sweep(LONG, vary="threshold=30..60", out=out, **SMALL),
    "grid": lambda out: belote_sim.sweep(
        "points", vary=["jack=20,30", "rules.tie=made,fails"], out=out, **SMALL
    ),
    "conditions": lambda out: belote_sim.sweep(
        "points", vary=["threshold=36..52:8", f"against=folk,never,always,{LONG}"], out=out, **SMALL
    ),
    "opponents": lambda out: belote_sim.sweep(
        "points", vary="against=folk,never", out=out, **SMALL
    ),
    "groups": lambda out: belote_sim.simulate(by="position,bid_jack", out=out, **SMALL),
    "contree": lambda out: belote_sim.simulate(rules="contree", out=out, **SMALL),
    "tune": lambda out: belote_sim.tune("points", vary="jack=20..40", deals="50k", seed=1, out=out),
    "french": lambda out: belote_sim.hands(
        "points+heuristic", no_levels=True, lang="fr", out=out, **SMALL
    ),
    "against": lambda out: belote_sim.compare(
        "points", "folk", against="oracle", deals=12, out=out
    ),
    "advise": lambda out: belote_sim.advise(
        "JH 9H AS 7D 8C", "7S", 2, 2, score="9-80", out=out, **SMALL
    ),
    "hands": lambda out: belote_sim.hands(repeat_with=["ffb", LONG], out=out, **SMALL),
    "best-reply": lambda out: belote_sim.best_reply(form="card", steps=2, out=out, **SMALL),
    "review": lambda out: belote_sim.review(
        belote_sim.deal(3, seed=1).record, worlds=100, seed=1, out=out
    ),
    "suggest": lambda out: belote_sim.suggest(**KNOWN, worlds=20, out=out),
    "odds": lambda out: belote_sim.odds(**KNOWN, worlds=200, out=out),
    "run": lambda out: belote_sim.run(write(out.parent / "study.toml", EXPERIMENT), out=out),
}
FIRST, *OTHERS = RUNS


@pytest.fixture(
    scope="module", params=[FIRST, *(pytest.param(name, marks=pytest.mark.slow) for name in OTHERS)]
)
def saved(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("run") / "out"
    return RUNS[request.param](out), out


def test_every_plot_draws_into_the_given_axes_and_touches_nothing_else(saved):
    result, _ = saved
    with matplotlib.rc_context({"font.size": 7, "axes.grid": False}):
        settings = dict.copy(matplotlib.rcParams)
        for plot in result.plots:
            paper = Figure(figsize=(9, 3))
            left, right = paper.subplots(1, 2)
            place = left.get_position().bounds
            assert result.plot(plot, ax=right) is paper
            assert tuple(paper.get_size_inches()) == (9, 3), plot
            assert (paper.legends, paper.texts) == ([], []), plot
            assert not left.has_data() and left.get_position().bounds == place
            assert right.get_title() and (right.has_data() or right.texts or right.child_axes), plot
            if right.axison:
                assert right.get_xlabel() and right.xaxis.label.get_fontsize() == 7, plot
                assert "_" not in right.get_xlabel() + right.get_ylabel(), plot
        assert dict.copy(matplotlib.rcParams) == settings


def test_no_legend_covers_data_or_a_label(saved):
    result, _ = saved
    for plot in result.plots:
        papers = Figure(), Figure(layout="constrained")
        for paper in (result.plot(plot), *(result.plot(plot, ax=p.subplots()) for p in papers)):
            legends = paper.findobj(Legend)
            if legends:
                paper.draw_without_rendering()
            for box in (legend.get_window_extent() for legend in legends):
                assert box.y0 >= 0, plot
                for panel in (each for axes in paper.axes for each in (axes, *axes.child_axes)):
                    taken = panel.bbox, panel.xaxis.label.get_window_extent()
                    assert not any(box.overlaps(each) for each in taken if each.width), plot


def test_the_pdf_has_every_figure_and_no_bitmap(saved, tmp_path):
    result, _ = saved
    pages = PdfReader(result.save_pdf(tmp_path / "report.pdf")).pages
    assert sum(len(page["/Resources"].get("/XObject", ())) for page in pages) == len(result.plots)
    assert not any(page.images for page in pages)


def test_no_label_of_a_saved_figure_is_cut_off_at_its_edge(saved):
    _, out = saved
    for file in out.glob("figures/*.png"):
        shades = imread(file)[..., :3]
        assert min(shades[[0, -1]].min(), shades[:, [0, -1]].min()) > 0.9, file.name


def test_a_plot_of_our_own_leaves_the_settings_of_matplotlib_alone():
    with matplotlib.rc_context({"font.size": 7, "backend": "svg"}):
        settings = dict.copy(matplotlib.rcParams)
        belote_sim.simulate(deals=100, seed=1).plot()._repr_png_()
        assert dict.copy(matplotlib.rcParams) == settings


# What is amiss in a page's layout. It finds the figures by a pattern of its own.
FAULTS = r"""() => {
  const faults = [], lines = (range) => {
    const boxes = [...range.getClientRects()].filter((box) => box.width);
    return boxes.some((box) => box.top >= boxes[0].bottom - 2) ? 2 : 1;
  };
  const ranges = (block, pattern) => {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), places = [];
    while (walker.nextNode())
      for (let at = 0; at < walker.currentNode.length; at++) places.push([walker.currentNode, at]);
    return [...block.textContent.matchAll(pattern)].map((found) => {
      const range = new Range(), [node, last] = places[found.index + found[0].length - 1];
      range.setStart(...places[found.index]);
      range.setEnd(node, last + 1);
      return range;
    });
  };
  const figure = /[-+]?\d[\d.,]*(\s±\s\d[\d.,]*)?(\s%)?(\s\([-+\d.,]+ \S+ [-+\d.,]+\))?/g;
  for (const block of document.querySelectorAll("p, li, td, figcaption"))
    for (const range of ranges(block, figure))
      if (lines(range) > 1) faults.push(`broken: ${range}`);
  for (const cell of document.querySelectorAll("td, th"))
    if (cell.scrollWidth > cell.clientWidth + 1) faults.push(`spills: ${cell.textContent}`);
  for (const command of document.querySelectorAll(".command")) {
    if (command.scrollWidth > command.clientWidth) faults.push("the command scrolls");
    for (const range of ranges(command, /--[a-z-]+( [^-\s]\S*)?/g))
      if (lines(range) > 1 && `${range}`.length < 40) faults.push(`broken: ${range}`);
  }
  return faults;
}"""


def test_the_best_row_stands_out_on_a_phone(browser, tmp_path):
    result = belote_sim.sweep("points", vary="threshold=36..52:8", out=tmp_path / "out", **SMALL)
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.goto((tmp_path / "out/report.html").as_uri())
    look = "e => [getComputedStyle(e).fontWeight, getComputedStyle(e).backgroundColor]"
    first, best, last = (each.evaluate(look) for each in page.locator("td:first-child").all())
    assert result.best.params.threshold == 44
    assert first == last and best[0] > first[0] and best[1] != first[1]
    assert page.evaluate(FAULTS) == []
    page.evaluate("document.querySelectorAll('*').forEach(e => e.style.whiteSpace = 'normal')")
    assert any(fault.startswith("broken") for fault in page.evaluate(FAULTS))
    page.close()


def test_a_report_opens_cleanly_on_a_phone(browser, saved):
    result, out = saved
    address = (out / "report.html").as_uri()
    page = browser.new_page(viewport={"width": 360, "height": 740})
    problems, requests = [], []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    assert problems == []
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(FAULTS) == []
    assert result.finding.splitlines()[0] in page.locator(".finding").first.inner_text()
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == len(result.plots)
    assert all(widths)
    page.close()


def test_a_tournament_of_six_teams_shows_every_column_in_a_window(browser, tmp_path, width=1100):
    teams = "points", "folk", "random", "never", "always", "greedy"
    belote_sim.tournament(*teams, deals="20k", seed=1, out=tmp_path / "out")
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto((tmp_path / "out/report.html").as_uri())
    for table in page.locator(".wide").all():
        box = table.bounding_box()
        assert table.evaluate("e => e.scrollWidth - e.clientWidth") == 0
        assert box["x"] >= 0 and box["x"] + box["width"] <= width
    assert page.locator(".wide").nth(2).locator("th").count() == 7
    page.close()


def test_a_review_draws_the_seats_around_the_table_with_red_suits_and_winners(browser, tmp_path):
    result = RUNS["review"](tmp_path / "out")
    page = browser.new_page(viewport={"width": 400, "height": 800})
    page.goto((tmp_path / "out/report.html").as_uri())
    north, east, south, west = (
        page.locator(f".card-table .{seat}").bounding_box()
        for seat in ("north", "east", "south", "west")
    )
    assert north["y"] < west["y"] == east["y"] < south["y"]
    assert west["x"] < north["x"] == south["x"] < east["x"]
    reds = page.locator(".red").all_inner_texts()
    assert {text[-1] for text in reds} == {"♥", "♦"}
    assert (
        page.locator(".red").first.evaluate("e => getComputedStyle(e).color") == "rgb(193, 18, 31)"
    )
    winners = [text[0] for text in page.locator("td strong").all_inner_texts()]
    (deal,) = result.reviews
    assert winners == [trick.winner for trick in (*deal.tricks, *deal.best_line.tricks)]
    page.close()


def test_a_title_with_red_suits_stays_text(browser, tmp_path):
    title = "<b>10♥</b> & ♦<i>"
    study = write(tmp_path / "study.toml", f'title = "{title}"\ncommand = "simulate"\ndeals = 10')
    belote_sim.run(study, out=tmp_path / "out")
    page = browser.new_page()
    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.locator("h1").inner_text() == title
    assert page.locator("h1 *").all_inner_texts() == ["10♥", "♦"]
    page.close()
