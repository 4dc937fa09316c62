import json

import pytest

import belote_sim
from belote_sim import InputError, StrategyError, player
from reference.dealing import records
from tests.support import RECORD, write

RUN = {"seed": 1, "workers": 1}


def book_of(folder, deals):
    return write(folder / "book.jsonl", "\n".join(map(json.dumps, deals)))


def cards_of(record):
    return {key: record.get(key) for key in ("dealer", "hands", "face_up", "stock")}


@pytest.mark.parametrize("rules", ["classic", "ffb:direction=counterclockwise", "contree"])
def test_a_book_gives_its_cards_in_order_whatever_its_bids_and_the_seed(tmp_path, rules):
    deals = records("random", "random", deals=50, seed=9, rules=rules, workers=1)[::-1]
    book = book_of(tmp_path, [deal | {"bids": "nonsense", "play": 5} for deal in deals])
    played = records(deals_from=book, rules=rules, workers=1)
    assert list(map(cards_of, played)) == list(map(cards_of, deals))
    assert records(deals_from=book, deals=7, rules=rules, workers=1) == played[:7]
    assert belote_sim.deal(3, seed=1, deals_from=book, rules=rules).record == played[3]


def test_every_duel_gives_on_a_book_what_it_gives_on_the_deals_that_made_it(tmp_path):
    book = book_of(tmp_path, records(deals=60, workers=1))

    def figures(**deals):
        return (
            belote_sim.compare("points", "folk", **RUN, **deals).margin,
            belote_sim.sweep("points", vary="threshold=40,50", **RUN, **deals).points[0].margin,
            belote_sim.tournament("points", "folk", **RUN, **deals).pairs[0].margin,
        )

    assert figures(deals_from=book) == figures(deals=60)
    assert "book.jsonl" in belote_sim.compare("points", "folk", deals_from=book, **RUN).finding


def test_the_differences_of_a_comparison_are_a_book_of_each_deal_once(tmp_path):
    belote_sim.compare("greedy", "heuristic", deals=99, differences=tmp_path / "worst", **RUN)
    assert belote_sim.simulate(deals_from=tmp_path / "worst", **RUN).deals == 5


def test_an_experiment_finds_its_book_beside_it_and_a_saved_run_notices_a_change(tmp_path):
    book_of(tmp_path, [RECORD])
    study = write(
        tmp_path / "study.toml", 'command = "simulate"\ndeals_from = "book.jsonl"\nseed = 1'
    )
    assert belote_sim.run(study, out=tmp_path / "out", workers=1).deals == 1
    book_of(tmp_path, [RECORD | {"dealer": "N"}])
    with pytest.raises(InputError, match="overwrite"):
        belote_sim.run(study, out=tmp_path / "out", workers=1)


def test_a_fault_gives_the_command_for_its_deal_of_the_book(tmp_path):
    book, broken = book_of(tmp_path, [RECORD]), player(compile=False)(lambda view: 1 / 0)
    with pytest.raises(StrategyError) as fault:
        belote_sim.simulate(("always", broken), deals_from=book, **RUN)
    assert fault.value.deal_arguments[-2:] == ["--deals-from", str(book)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": 2}, "has only 1 deal, not 2"),
        ({"dealer": "N"}, "Leave out the other conditions"),
        ({"rules": "contree"}, "line 1: This is a deal of the face-up game"),
        ({"deals_from": "absent.jsonl"}, "absent.jsonl"),
    ],
)
def test_a_book_that_does_not_fit_the_run_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(**{"deals_from": book_of(tmp_path, [RECORD])} | options)
