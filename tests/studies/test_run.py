"""What an experiment's pages say: names, headlines in a player's words, and overviews."""

import re

import pytest

import belote_sim
from belote_sim import InputError
from tests.support.studies import ACES_FIRST, ACES_LAST, HABIT


@pytest.mark.parametrize("command", ["compare", "match", "simulate", "tournament"])
def test_named_teams_are_so_called_in_the_headline_and_keep_their_json(run, command):
    size = "matches" if command == "match" else "deals"
    text = f'command = "{command}"\nteams = ["greedy", "heuristic"]\n{size} = 2000\n'
    named = run(text + 'names = ["the <novice> {0}", "the veteran"]')
    assert re.search("he <novice> {0}", named.finding) and "he veteran" in named.finding
    assert "heuristic" not in named.finding
    assert named == run(text)
    assert named.plot().axes


def test_an_overview_puts_parts_side_by_side_and_is_saved_with_them(run, tmp_path):
    parts = f'[[part]]\ntitle = "Aces <b>"\nteams = {ACES_FIRST}\n[[part]]\nteams = {ACES_LAST}\n'
    result = run(
        f'{HABIT}overview = true\nfigures = false\n{parts}title = "Wait"', out=tmp_path / "o"
    )
    gain = f"{result.parts[0].margin.value:.1f} points a deal"
    assert result.finding.splitlines()[0] == (
        f'Of these 2, 1 is true and 1 is false. "Aces <b>" gains the most, {gain}. '
        f'"Wait" loses the most, {gain}.'
    )
    assert [file.name for file in (tmp_path / "o/figures").iterdir()] == ["margins.png"]
    assert result.plot("1-convergence").axes
    assert belote_sim.load(tmp_path / "o").finding == result.finding
    assert "| Wait | False | one deal in" in (tmp_path / "o/report.md").read_text()
    page = (tmp_path / "o/report.html").read_text()
    assert '<td class="label">Aces &lt;b&gt;</td><td class="label">True</td>' in page
    assert "Side by side" in str(result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            f'command = "compare"\nteams = {ACES_FIRST}\nnames = ["one"]',
            "names has 1, and teams has 2",
        ),
        (f'command = "compare"\nteams = {ACES_FIRST}\nnames = ["a", " a"]', "names must differ"),
        (f'command = "compare"\nteams = {ACES_FIRST}\nnames = "a"', "names must be a list"),
        ('command = "hands"\nnames = ["a"]', "hands does not take the key names. These do: comp"),
        ('command = "match"\noverview = true\n[[part]]\n[[part]]', "match has no overview"),
    ],
)
def test_wrong_names_and_overviews_are_refused(run, text, message):
    with pytest.raises(InputError, match=message):
        run(text)
