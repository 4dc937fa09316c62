"""What an experiment's pages say: names, headlines in a player's words, and overviews."""

import re

import numpy as np
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.stats.estimate import estimate
from belote_sim.studies.shared.presentation.wording import how_often
from tests.support import write

ACES = '["heuristic", "heuristic:aces_first=false"]'
NO_ACES = '["heuristic:aces_first=false", "heuristic"]'
HABIT = 'command = "compare"\nhabit = true\nnames = ["cashing aces", "waiting"]\ndeals = "20k"\n'


@pytest.fixture
def run(tmp_path):
    def running(text, **options):
        return belote_sim.run(write(tmp_path / "study.toml", text), seed=1, **options)

    return running


@pytest.mark.parametrize(
    ("title", "teams", "opening"),
    [
        ("Should you cash aces?", ACES, "Yes: cashing aces gains"),
        ("Should you cash aces?", NO_ACES, "No: cashing aces loses"),
        ("Cash your aces", ACES, "True: cashing aces gains"),
        ("Cash your aces", NO_ACES, "False: cashing aces loses"),
    ],
)
def test_the_figures_and_not_the_names_decide_a_habits_headline(run, title, teams, opening):
    result = run(f'{HABIT}title = "{title}"\nteams = {teams}')
    worth, when = abs(result.habit_worth.value), how_often(result.habit_rate)
    assert result.finding == f"{opening} {worth:.1f} points each time it comes up, on {when}."


def test_a_habit_makes_no_difference_only_if_it_is_shown_to_be_small():
    teams = "points+random", "points+random:salt=1"
    few, many = (belote_sim.compare(*teams, habit=True, deals=n, seed=1) for n in (500, "100k"))
    assert few.finding.startswith("Too close to call: it is worth from -")
    assert many.finding.startswith("It makes no difference")


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.99, "nearly every deal"),
        (0.94, "nine deals in ten"),
        (0.41, "four deals in ten"),
        (0.5, "one deal in two"),
        (0.26, "one deal in four"),
        (0.0123, "one deal in 81"),
        (0.00004, "one deal in 25,000"),
        (0, "no deal"),
    ],
)
def test_a_share_is_said_as_a_player_would(share, words):
    assert how_often(estimate(share)) == words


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
    parts = f'[[part]]\ntitle = "Aces <b>"\nteams = {ACES}\n[[part]]\nteams = {NO_ACES}\n'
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


def test_hands_at_several_scores_say_where_to_be_bolder(run):
    top = 'command = "hands"\nteams = ["points+heuristic"]\nno_levels = true\noverview = true\n'
    parts = "".join(f'[[part]]\nscore = "{score}"\n' for score in ("0-0", "430-430", "350-470"))
    result = run(f'{top}deals = "40k"\n{parts}')
    start, close, behind = (f"{part.break_even[0].count.value:.0f}" for part in result.parts)
    assert result.finding.splitlines()[0] == (
        f"First to speak, you need a count of {start} at 0-0, where a small trump counts 10. "
        f"Be boldest at 430-430: take from {close}. Be wariest at 350-470: wait for {behind}."
    )
    assert result.plot("counts_needed").axes


def test_advice_on_several_hands_is_counted(run):
    top = 'command = "advise"\nface_up = "7H"\nno_levels = true\noverview = true\ndeals = 2000\n'
    table = 'partner = "points+heuristic"\nopponents = "points+heuristic"\n'
    hands = ("JH 9H AH AS AD", "JH 9H TH AS AC", "7S 8S 7D 8D 7C")
    result = run(top + table + "".join(f'[[part]]\nhand = "{hand}"\n' for hand in hands))
    assert result.finding.startswith("Of these 3 hands, take on 2 and pass on 1.\n")
    assert "At other levels" not in str(result)


def test_sweeps_side_by_side_name_the_largest_change_and_each_best(run):
    top = 'command = "sweep"\nteams = ["points"]\noverview = true\ndeals = 5000\n'
    axes = ("rules.rise_over_partner=true,false", "rules.declarations=false,true", "threshold=5,44")
    result = run(
        top + "".join(f'[[part]]\ntitle = "{axis[:9]}"\nvary = "{axis}"\n' for axis in axes)
    )
    more = f"{result.parts[1].changes[0].score.value:.0f} more points a deal"
    assert result.finding.splitlines()[0].endswith(
        f'{more} if sequences and fours are declared. In "threshold", the best is threshold=44.'
    )


def test_a_source_of_nothing_is_left_out_of_a_comparisons_page():
    bidding = belote_sim.compare("points", "folk", deals=2000, seed=1)
    assert "Where the margin comes from" not in str(bidding)
    assert len(bidding.plot("sources").axes[0].get_yticklabels()) == 1
    play = str(belote_sim.compare("heuristic", "greedy", deals=2000, seed=1))
    assert "Card play as taker" in play and "Deals bid differently" not in play


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'command = "compare"\nteams = {ACES}\nnames = ["one"]', "names has 1, and teams has 2"),
        (f'command = "compare"\nteams = {ACES}\nnames = ["a", " a"]', "names must differ"),
        (f'command = "compare"\nteams = {ACES}\nnames = "a"', "names must be a list"),
        ('command = "hands"\nnames = ["a"]', "hands does not take the key names. These do: comp"),
        ('command = "match"\noverview = true\n[[part]]\n[[part]]', "match has no overview"),
    ],
)
def test_wrong_names_and_overviews_are_refused(run, text, message):
    with pytest.raises(InputError, match=message):
        run(text)


def test_matches_under_other_rules_count_what_their_kept_deals_show():
    cut, arguments = "classic:shuffle=cut", {"matches": 3000, "seed": 1}
    result = belote_sim.match("points", "folk", repeat_with=cut, **arguments)
    assert [course.rules for course in result.by_rules] == ["classic", cut]
    for course in result.by_rules:
        alone = belote_sim.match("points", "folk", rules=course.rules, keep_deals=True, **arguments)
        kept = alone.kept_deals
        taken = kept[kept.taker.notna()]
        hands = np.concatenate([taken[f"hand_{seat}"] for seat in "nesw"])
        voids = [len({card[1] for card in hand.split()}) < 4 for hand in hands]
        assert course.win_rate == alone.a.win_rate
        assert course.deals_per_match == alone.deals_per_match
        assert course.passed_rate.value == pytest.approx(kept.taker.isna().mean())
        assert course.failed_rate.value == pytest.approx((taken.outcome == "failed").mean())
        assert course.capot_rate.value == pytest.approx(taken.tricks_ns.isin([0, 8]).mean())
        assert course.void_rate.value == pytest.approx(np.mean(voids))
        by_match = (taken.made - taken.made.mean()).groupby(taken.match).sum()
        error = np.sqrt((by_match**2).sum()) / len(taken)
        rate = course.failed_rate
        assert (rate.high - rate.low) / 2 == pytest.approx(1.96 * error, rel=0.01)
    shuffled, only_cut = (f"{100 * each.void_rate.value:.1f} %" for each in result.by_rules)
    assert "only cut between deals" in result.finding
    assert f"{only_cut} of hands lack a suit (not {shuffled})" in result.finding
