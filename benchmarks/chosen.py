"""Chosen deals and breakdowns: sifting against colver's play-outs, and what the others cost."""

from functools import partial

import belote_sim
from belote_sim import FirstCards
from benchmarks.measuring import in_turn, line, peak_megabytes, seconds
from reference.dealing import records
from reference.peers import colver_deal

RARE = "len(north.of(face_up.suit)) >= 4 and not north.jacks and not south.aces"
FITTING, PLAY_OUTS, DEALS = 30_000, 500_000, 2_000_000

simulate = partial(belote_sim.simulate, deals=DEALS, workers=1, seed=1)


def is_rare(deal: FirstCards) -> bool:
    north = deal.north
    return len(north.of(deal.face_up.suit)) >= 4 and not north.jacks and not deal.south.aces


def refusal() -> None:
    try:
        belote_sim.simulate(given="len(north) == 6")
    except belote_sim.InputError:
        return
    raise AssertionError("a hand of six cards was dealt")


def main() -> None:
    games = [colver_deal(record) for record in records("always", "always", deals=100)]

    def roll_out() -> None:
        for game in games:
            game.rollout(PLAY_OUTS // len(games))

    for what, given in (("an expression", RARE), ("a function", is_rare)):
        run = partial(simulate, deals=FITTING, given=given)
        fit_rate = run().fit_rate
        assert fit_rate and fit_rate.value
        tried = FITTING / fit_rate.value
        _, ours, ratio = in_turn(roll_out, run, 5)
        figure = f"{ratio * tried / PLAY_OUTS:.0f}× colver ({tried / ours / 1e6:.0f} M tries/s)"
        line(f"{what} that 1 deal in {tried / FITTING:,.0f} meets", figure)
    others = {
        "three cards placed": partial(simulate, hold="N=JH 9H", face_up="7H"),
        "--by taker_trumps,round": partial(simulate, by="taker_trumps,round"),
    }
    for what, run in others.items():
        line(what, f"{in_turn(simulate, run, 5)[2]:.2f}× an ordinary run's rate")
    refusal()
    line("refusing a condition that nothing fits", f"{seconds(refusal):.1f} s")
    for deals in ("2M", "20M"):
        peak = peak_megabytes("simulate", "--deals", deals, "--by", "face_up,taker_trumps")
        line(f"peak memory with --by, {deals} deals", f"{peak:.0f} MB")
