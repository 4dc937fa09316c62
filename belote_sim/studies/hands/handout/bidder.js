// Bids by the index card, as the `table` bidder does. A card is its rank and its suit, as in "TH".
const SUITS = [..."SHDC"];
const TRUMP_VALUES = { J: RUN.card.jack, 9: RUN.card.nine, A: RUN.card.ace, T: RUN.card.ten };
const SIDE_VALUES = { A: RUN.card.side_ace, T: RUN.card.side_ten };
const FACE_UP_BONUS = { J: RUN.faceUpBonus.jack, 9: RUN.faceUpBonus.nine };

/** The count with these trumps, and its terms: each is a `card` or a `bonus`, with its `value`. */
function countIn(trumps, hand, faceUp) {
  const cards = [...hand, faceUp];
  const terms = cards.map((card) => {
    const [rank, suit] = card;
    const value = suit === trumps ? (TRUMP_VALUES[rank] ?? RUN.card.trump) : SIDE_VALUES[rank];
    return { card, value };
  });
  terms.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  if (cards.includes("K" + trumps) && cards.includes("Q" + trumps)) {
    terms.push({ bonus: "belote", value: RUN.card.belote });
  }
  if (faceUp[1] === trumps) terms.push({ bonus: "face_up", value: FACE_UP_BONUS[faceUp[0]] });
  const counted = terms.filter((term) => term.value);
  return { trumps, terms: counted, count: counted.reduce((sum, term) => sum + term.value, 0) };
}

/** The best suit that may be named, and the bid. Of equal counts, the first suit wins. */
function advise(hand, faceUp, position, round) {
  const turn = RUN.turns[4 * (round - 1) + position - 1];
  const best = SUITS.filter((suit) => (suit === faceUp[1]) === (round === 1))
    .map((suit) => countIn(suit, hand, faceUp))
    .reduce((best, next) => (next.count > best.count ? next : best));
  return { ...best, hand, faceUp, position, round, turn, bid: best.count >= turn.needed ? best.trumps : "pass" };
}
