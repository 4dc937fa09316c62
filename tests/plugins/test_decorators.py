import json

import numpy as np

from belote_sim import NO_CARD, PASS, bidder, player
from reference.dealing import records
from tests.support import shipped


def test_functions_from_a_notebook_and_closures_work():
    def taker_on(length):
        scope = {"bidder": bidder, "PASS": PASS, "LENGTH": length}
        source = (
            "@bidder\ndef mine(view):\n    suit = view.face_up.suit\n"
            "    return suit if view.round == 1 and len(view.hand.of(suit)) >= LENGTH else PASS"
        )
        exec(source, scope)
        return scope["mine"]

    def closing_over(length):
        return bidder(name="mine")(
            lambda v: (
                v.face_up.suit
                if v.round == 1 and len(v.hand.of(v.face_up.suit)) >= length
                else PASS
            )
        )

    runs = [
        records(make(n), "never", deals=100) for n in (1, 3) for make in (taker_on, closing_over)
    ]
    assert runs[0] == runs[1] != runs[2] == runs[3]


def test_parameters_arrays_and_scratch_reach_both_forms_alike():
    def weighing(view, weights, work, bias: float = 1, *, flip: bool = False, Shift: int = 0):
        best, most = NO_CARD, -1e9
        for card in view.legal:
            work[card.suit.index] += 1
            value = (
                weights[card.suit.index, card.rank]
                + bias * work[card.suit.index]
                + Shift * card.rank
            )
            value = -value if flip else value
            if value > most:
                best, most = card, value
        return best

    weights = np.random.default_rng(1).integers(0, 9, (8, 4)).astype(np.int8).T
    declared = {"arrays": {"weights": weights}, "scratch": {"work": np.ones(4, np.int32)}}
    compiled, plain = (player(compile=c, **declared)(weighing) for c in (True, False))
    settings = [{}, {"bias": 2.5}, {"flip": True}, {"shift": -3}]
    runs = [records(compiled.using(**params), deals=80) for params in settings]
    assert runs == [records(plain.using(**params), deals=80) for params in settings]
    assert len({json.dumps(run) for run in runs}) == len(settings)


def test_a_strategy_may_allocate_recurse_and_build_on_another():
    greedy = shipped("player", "greedy")

    def depth(n):
        return 0 if n == 0 else 1 + depth(n - 1)

    def elaborate(view):
        if np.arange(len(view.hand)).sum() + depth(view.trick_size) > 12:
            return greedy(view)
        return view.legal.lowest()

    assert records(player(elaborate), deals=60) == records(
        player(compile=False)(elaborate), deals=60
    )
