"""When a loss is sure enough, among all the tests of a deal, to be called a mistake."""

from belote_sim.game.face_up import TURNS
from belote_sim.game.scoring import TRICKS
from belote_sim.stats.samples import ALPHA, SMALLEST_SAMPLE, Sample, student

_MOST_TESTS = 4 * TRICKS + TURNS  # of one deal: each card, and each bid
_TRIFLE = 2  # points; a smaller loss may be only a quirk of the players that play on


def is_mistake(loss: Sample, alternatives: int) -> bool:
    """`loss` is against the best of so many alternatives. By Bonferroni's bound, a deal without a
    mistake is given one at most once in twenty."""
    if loss.size < SMALLEST_SAMPLE or loss.mean < _TRIFLE:
        return False
    return loss.mean > student(loss.size - 1, ALPHA / _MOST_TESTS / alternatives) * loss.error
