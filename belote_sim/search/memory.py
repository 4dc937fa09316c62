"""The solver's working memory: one array of 32-bit integers, and where each thing lies in it."""

from belote_sim.game import scoring
from belote_sim.search.layout import PLACES

DEPTHS = scoring.TRICKS + 1  # what is kept for each trick is found by the number of tricks left
MOVES_A_TURN = scoring.TRICKS + 1  # with the mark that ends them

SETTINGS = 0  # the packed rules
RUFFING = 1  # the cards that take a trick of another suit
RISING = 2  # the cards of the suits in which a follower must rise
WORTHLESS = 3  # the cards that count for no more than the weakest of their suit
LEARNING_RATE = 4  # of the ordering's weights
SLOT_MASK = 5  # the number of slots of the table of bounds, less one
FORCED = 6  # the cards that their holders must play to the root's trick
COUNTS_CARDS = 7  # 1 once every card is worth 1, to look for a capot
HANDS = 8  # by seat, twice round from the one to play at the root: what it held then
POINTS = HANDS + 8  # by place
MOVES = POINTS + PLACES  # by tricks left and turn: the cards to try
WEIGHTS = MOVES + DEPTHS * 4 * MOVES_A_TURN  # by feature
