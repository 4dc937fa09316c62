"""When a loss is sure enough, among all the tests of a deal, to be called a mistake, and when it
is small enough for the question to be closed."""

from collections.abc import Iterable

from belote_sim.game.face_up import TURNS
from belote_sim.game.scoring import TRICKS
from belote_sim.stats.estimate import surely_below
from belote_sim.stats.samples import ALPHA, SMALLEST_SAMPLE, Sample
from belote_sim.stats.student import student
from belote_sim.studies.shared.advice.card_choice import trifle

LOOKS = (1, 2, 4, 8, 16)  # the numbers of batches after which a card's verdict may be closed
_MOST_TESTS = (4 * TRICKS + TURNS) * len(LOOKS)  # of one deal: each card and bid, at each look


def is_mistake(loss: Sample, alternatives: int, at_score: bool = False) -> bool:
    """`loss` is against the best of so many alternatives. By Bonferroni's bound, a deal without a
    mistake is given one at most once in twenty."""
    if loss.size < SMALLEST_SAMPLE or loss.mean < trifle(at_score):
        return False
    return loss.mean > student(loss.size - 1, ALPHA / _MOST_TESTS / alternatives) * loss.error


def is_cleared(losses: Iterable[Sample], at_score: bool = False) -> bool:
    """Whether it surely loses less than a trifle to every alternative."""
    return all(surely_below(loss.estimate(), trifle(at_score)) for loss in losses)
