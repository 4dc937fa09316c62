import pickle
import re

import numpy as np
import pytest

import belote_sim
from belote_sim import (
    PASS,
    Batch,
    Game,
    InputError,
    StrategyError,
    bidder,
    bidders,
    player,
    players,
)
from tests.support import write
from tests.support.bots import played
from tests.support.games import games_of


@bidder
@player
class Low:
    NOTHING = PASS

    def __init__(self, high: bool = False):
        self.high = high

    def bid(self, view):
        return Low.NOTHING

    def play(self, view):
        return view.legal.highest() if self.high else view.legal.lowest()


@player(batch=3)
def first(batch, last: bool = False):
    assert len(batch) <= 3
    return 31 - batch.legal[:, ::-1].argmax(axis=1) if last else batch.legal.argmax(axis=1)


@pytest.fixture(scope="module")
def views():
    games = games_of(Game.deal(1), bidders.always)
    return [game.view() for game in games if not game.is_bidding and not game.is_over]


def test_a_class_and_a_batch_strategy_answer_a_view(views):
    assert Low(Game.deal(1).view()) is PASS
    for view in views:
        assert (
            Low(view) == view.legal.lowest() and Low.using(high=True)(view) == view.legal.highest()
        )
        assert first(view) is min(view.legal, key=lambda card: card.index)
        assert first(view, last=True) is max(view.legal, key=lambda card: card.index)


@pytest.mark.parametrize("strategy", [Low, first, players.learned], ids=repr)
def test_every_form_answers_a_batch_as_it_answers_each_view(views, strategy):
    assert strategy(Batch.of(views)).tolist() == [strategy(view).index for view in views]


@pytest.mark.parametrize(
    ("strategy", "rules"),
    [(players.learned, "ffb"), (bidders.folk, "ffb"), (bidders.contree_folk, "contree")],
)
def test_a_strategy_labels_a_batch_with_what_it_chose_in_the_engine(strategy, rules):
    data = belote_sim.decisions(
        strategy, strategy, role=strategy.role, rules=rules, deals=9, seed=1
    )
    assert np.array_equal(strategy(data.batch), data.choice)


def test_a_call_says_what_was_wrong_with_it_or_with_its_answer(views):
    with pytest.raises(InputError, match="a view or a batch, not 'JH'"):
        first("JH")
    with pytest.raises(StrategyError, match="one index from 0 to 31"):
        player(batch=True)(lambda batch: [-1])(views[0])
    with pytest.raises(StrategyError, match="None is no answer to PlayView"):
        player(lambda view: None)(Batch.of(views))


def test_a_decorated_class_can_be_subclassed():
    @player
    class Leader(Low):
        def play(self, view):
            return view.legal.highest() if view.is_leading else super().play(view)

    @player
    class Same(Leader):
        def play(self, view):
            return Leader.play(self, view)

    twin = player(compile=False)(lambda v: v.legal.highest() if v.is_leading else v.legal.lowest())
    assert Same.params == {"high": False}
    assert np.array_equal(played(Same, 20), played(twin, 20))


def test_a_path_that_is_a_folder_is_refused_with_its_line_and_a_cure_that_works(tmp_path):
    source = """
        from pathlib import Path
        from belote_sim import player

        @player(compile=False)
        def mine(view, BOOKS):
            return view.legal.highest() if (Path(books) / "style").read_text() else None
    """
    write(tmp_path / "books/style", "high")
    file = write(
        tmp_path / "a.py", source.replace("BOOKS", "books=Path(__file__).parent / 'books'")
    )
    for team in ("mine", f"mine:books={tmp_path}"):
        with pytest.raises(
            InputError, match=r"is a folder.\n.*a.py, line 5\n +def mine"
        ) as refusal:
            belote_sim.simulate(team, load=file, deals=4, workers=1)
    cure = re.search("as in `(.*?)`", str(refusal.value).replace("'`", "/books'`"))[1]
    cured = write(tmp_path / "b.py", source.replace("BOOKS", cure))
    assert belote_sim.simulate("mine", load=cured, deals=4, workers=1).deals == 4


def test_a_shipped_strategy_pickles_with_its_parameters_and_its_arrays():
    weights = players.learned.definition.arrays["weights"] // 2
    changed = bidders.points.using(threshold=41), players.learned.using(weights=weights)
    for strategy in (players.learned, bidders.folk, bidders.contree_folk, *changed):
        again = pickle.loads(pickle.dumps(strategy))
        assert (again.py_func, again.params) == (strategy.py_func, strategy.params)
    assert np.array_equal(again.definition.arrays["weights"], weights)
