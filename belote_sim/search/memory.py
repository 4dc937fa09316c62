"""The solver's working memory: one array of 32-bit integers, and where each thing lies in it.

A card is known here by its *place*: the number of its bit.
"""

from typing import Any

Pointer = Any

TRUMPS = 0
SETTINGS = 1  # the packed rules
PER_TRICK = 2  # what a trick is worth by itself: 1 when tricks are counted, and not points
TRAINING = 3  # 1 while the ordering's shared weights are being learned
ROOT = 4  # the number of tricks left at the root, whose first cards may be forced
FORCED = 8  # 4: a card for each turn of the root's trick, or 0
POINTS = 16  # 32, by place
POWER = 48  # 32, by place: rises with strength, and trumps are above 8
SUIT = 80  # 32, by place: the cards of its suit
BEATING = 112  # 32, by place
TABLE_MASK = 144
LINES = 160  # 16: the values of the ways to play the last two tricks
STRONGER = 176  # 17, by power: the cards of more power
MOVES = 200  # 8 for each turn of each trick: the cards to try
FAILURES = 9 * 4 * 8  # this far from each of those cards: how it failed
FEATURES = MOVES + 2 * FAILURES  # 4 for each card and trick: why it was ordered so
WEIGHTS = FEATURES + 9 * 32 * 4
