"""Where a deal's time goes, in cycles.

Each routine that the driver calls is wrapped in one that reads the processor's tick counter, whose
own cost is taken off. What is left of the driver's time is its own, and what is left of the run's
is Python's. A chain of dependent instructions gives the length of a cycle.
"""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

import belote_sim
from belote_sim.engine import driver, plans
from belote_sim.engine.block import LANES, ROW
from belote_sim.engine.steps import Step
from belote_sim.game.deal import Phase
from belote_sim.native import vectors
from belote_sim.native.cache import Routine
from belote_sim.native.kernel import kernel
from belote_sim.native.tracing import ENTRY_TYPE, WIDE, WORD
from benchmarks.measuring import line, seconds

DEALS, ROUNDS = 2_000_000, 3
LINE_UPS = [("always+random",) * 2, ("points+heuristic",) * 2, ("points+heuristic", "folk+greedy")]

_STEPS = max(Step) + 1
_PART_OF_STEP = {
    Step.SHUFFLE: "the shuffle",
    Step.GIVE_STREAMS: "the shuffle",
    Step.OPEN_BIDDING: "the rules of the auction, and the stock",
    Step.TAKE_BIDS: "the rules of the auction, and the stock",
    Step.AUTOMATIC + Phase.PICKING_UP: "the rules of the auction, and the stock",
    Step.AUTOMATIC + Phase.SCORING: "scoring",
    Step.NOTE_KEYS: "scoring",
}
_PARTS = (
    *("the shuffle", "the bidders", "the rules of the auction, and the stock", "the players"),
    *("the rules of the play", "scoring", "sorting lanes, and the driver", "tallies, and Python"),
)


@kernel("the clock")
def _two_cycles_each(rounds: int, word: int) -> int:
    for _ in range(rounds):
        word += word >> 7
    return word


def _emit_stopwatch(builder: ir.IRBuilder, frame: ir.Value) -> None:
    """The frame has a routine's address and frame, the address of the block's `step`, and then
    for each step the ticks and the calls so far."""

    def ticks() -> ir.Value:
        name, signature = "llvm.readcyclecounter", ir.FunctionType(WIDE, [])
        return builder.call(builder.module.declare_intrinsic(name, fnty=signature), [])

    kinds = (ENTRY_TYPE, WIDE, WORD)
    routine, own_frame, step = (
        builder.inttoptr(builder.load(builder.gep(frame, [WIDE(slot)])), kind.as_pointer())
        for slot, kind in enumerate(kinds)
    )
    began = ticks()
    builder.call(routine, [own_frame])
    took = builder.sub(ticks(), began)
    pair = builder.gep(frame, [builder.mul(builder.zext(builder.load(step), WIDE), WIDE(2))])
    for slot, more in ((3, took), (4, WIDE(1))):
        total = builder.gep(pair, [WIDE(slot)])
        builder.store(builder.add(builder.load(total), more), total)


class _Stopwatch:
    def __init__(self) -> None:
        self._routine = Routine(vectors.compile_routine(_emit_stopwatch))
        self._frames = np.zeros((plans.STEPS + 1, 3 + 2 * _STEPS), np.int64)
        self._nothing = Routine(vectors.compile_routine(lambda builder, frame: None))
        self._no_step = np.zeros(1, np.uint32)
        self.own_ticks = statistics.median(self._ticks(self._nothing.address) for _ in range(999))
        rounds = np.array([20_000_000, 1])
        spin = partial(self._ticks, _two_cycles_each.routine.address, rounds.ctypes.data)
        self.cycles_a_tick = 2 * rounds[0] / min(spin() for _ in range(15))
        self.cycles_a_second = 2 * rounds[0] / min(seconds(spin) for _ in range(15))

    def _ticks(self, address: int, its_frame: int = 0) -> int:
        frame = np.array([address, its_frame, self._no_step.ctypes.data, 0, 0])
        self._routine.call(frame.ctypes.data)
        return int(frame[3])

    def wrapping(self, block: NDArray[np.uint32], line_ups: NDArray[np.int64]) -> NDArray[np.int64]:
        """The one line-up, with a stopwatch in front of each of its routines."""
        wrapped = line_ups.copy()
        for action, frame in enumerate(self._frames):
            entry = wrapped[0, 2 * action : 2 * action + 2]
            frame[:3] = *entry, block[ROW["step"] * LANES :].ctypes.data
            entry[:] = self._routine.address, frame.ctypes.data
        return wrapped

    def read(self) -> Counter[str]:
        """The cycles of each part since the last reading."""
        cycles: Counter[str] = Counter()
        for action, frame in enumerate(self._frames):
            for step, (ticks, calls) in enumerate(frame[3:].reshape(-1, 2).tolist()):
                part = "the bidders" if action < plans.PLAYER else "the players"
                if action == plans.STEPS:
                    part = _PART_OF_STEP.get(step, "the rules of the play")
                cycles[part] += round((ticks - calls * self.own_ticks) * self.cycles_a_tick)
        self._frames[:] = 0
        return cycles


def _cycles(run: Callable[[], object], stopwatch: _Stopwatch) -> Counter[str]:
    play_deals: Callable[..., int] = driver.play_deals
    in_driver = []

    def timed(*arguments: object) -> int:
        in_driver.append(seconds(partial(play_deals, *arguments)))
        return driver.FINISHED

    def watched(block: NDArray[np.uint32], line_ups: NDArray[np.int64], *rest: object) -> int:
        return play_deals(block, stopwatch.wrapping(block, line_ups), *rest)

    with patch.object(driver, "play_deals", side_effect=watched):
        run()
    with patch.object(driver, "play_deals", side_effect=timed):
        whole = seconds(run)
    cycles = stopwatch.read()
    cycles[_PARTS[-2]] = round(sum(in_driver) * stopwatch.cycles_a_second) - cycles.total()
    cycles[_PARTS[-1]] = round((whole - sum(in_driver)) * stopwatch.cycles_a_second)
    return cycles


def _table(rules: str, stopwatch: _Stopwatch) -> None:
    columns = []
    for a, b in LINE_UPS:
        run = partial(belote_sim.simulate, a, b, deals=DEALS, rules=rules, seed=1, workers=1)
        run()
        rounds = [_cycles(run, stopwatch) for _ in range(ROUNDS)]
        columns.append([statistics.median(each[part] for each in rounds) for part in _PARTS])
    line(f"cycles a deal, {rules}", " | ".join(f"{a}, {b}" for a, b in LINE_UPS))
    rows = [*zip(*columns, strict=True), map(sum, columns)]
    for part, row in zip([*_PARTS, "in all"], rows, strict=True):
        line(part, " | ".join(f"{cycles / DEALS:4.0f}" for cycles in row))


def main() -> None:
    stopwatch = _Stopwatch()
    line("the clock", f"{stopwatch.cycles_a_second / 1e9:.1f} GHz")
    for rules in ("classic", "contree"):
        _table(rules, stopwatch)
