"""The solver's working memory: one array of 32-bit integers, and where each thing lies in it.

A card is known here by its *place*: the number of its bit. Its *power* rises with its strength,
from 1 to 8 in a plain suit and from 9 to 16 in trumps; no card at all has the power 0.
"""

from belote_sim.game import scoring

PLACES = 32
PLACE_BITS = 5
PLACE_MASK = PLACES - 1
TOP_PLAIN_POWER, TOP_POWER = 8, 16
DEPTHS = scoring.TRICKS + 1  # what is kept for each trick is found by the number of tricks left

MOVES_A_TURN = scoring.TRICKS
MOVES_A_TRICK = 4 * MOVES_A_TURN
FEATURES_A_CARD = 4
TWO_TRICK_LINES = 16

TRUMPS = 0
SETTINGS = 1  # the packed rules
PER_TRICK = 2  # what a trick is worth by itself: 1 when tricks are counted, and not points
TRAINING = 3  # 1 while the ordering's shared weights are being learned
ROOT = 4  # the number of tricks left at the root, whose first cards may be forced
TABLE_MASK = 5  # the number of slots of the table of bounds, less one
FORCED = 8  # by turn: the card that must be played to the root's trick, or 0
POINTS = 16  # by place
POWER = POINTS + PLACES  # by place
SUIT = POWER + PLACES  # by place: the cards of its suit
BEATING = SUIT + PLACES  # by place: the cards that would take a trick from it
LINES = BEATING + PLACES  # the values of the ways to play the last two tricks
STRONGER = LINES + TWO_TRICK_LINES  # by power: the cards of more power
MOVES = STRONGER + TOP_POWER + 1  # by tricks left and turn: the cards to try
FAILURES = DEPTHS * MOVES_A_TRICK  # this far from each of those cards: how it failed
FEATURES = MOVES + 2 * FAILURES  # by tricks left and place: the weights that ordered the card
WEIGHTS = FEATURES + DEPTHS * PLACES * FEATURES_A_CARD
