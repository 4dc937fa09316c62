// Bids as the run's `fitted_bidder` does, and counts as its `table` bidder does.
import { RANKS, SUITS } from "../../../render/static/cards.js";

export const RUN = JSON.parse(document.getElementById("run").textContent);

const TRUMP_VALUES = { J: RUN.card.jack, 9: RUN.card.nine, A: RUN.card.ace, T: RUN.card.ten };
const SIDE_VALUES = { A: RUN.card.side_ace, T: RUN.card.side_ten };
const FACE_UP_BONUS = { J: RUN.card.face_up_jack, 9: RUN.card.face_up_nine };
const HONOURS = { NT: "AT", AT: "J9" };
const PATTERN_BITS = "789JQKTA";

/** The count with these trumps, and its terms: each is a `card` or a `bonus`, with its `value`. */
function countIn(trumps, cards, faceUp) {
  const terms = cards.map((card) => {
    const [rank, suit] = card;
    const value = suit === trumps ? (TRUMP_VALUES[rank] ?? RUN.card.trump) : SIDE_VALUES[rank];
    return { card, value };
  });
  terms.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  if (cards.includes(`K${trumps}`) && cards.includes(`Q${trumps}`)) {
    terms.push({ bonus: "belote", value: RUN.card.belote });
  }
  if (faceUp[1] === trumps) terms.push({ bonus: "face_up", value: FACE_UP_BONUS[faceUp[0]] });
  const counted = terms.filter((term) => term.value);
  return { terms: counted, count: counted.reduce((sum, term) => sum + term.value, 0) };
}

/** What taking gains over passing, from a turn's tables: see `plugins/fitted.py`. */
function gainIn(trumps, cards, faceUp, tables) {
  const of = (suit) => cards.filter((card) => card[1] === suit);
  const pattern = (suit) =>
    of(suit).reduce((bits, [rank]) => bits | (1 << PATTERN_BITS.indexOf(rank)), 0);
  const kind = 2 * cards.includes(`J${trumps}`) + (of(trumps).length >= 3);
  const bySuit = SUITS.map((suit) => tables[suit === trumps ? 0 : 1 + kind][pattern(suit)]);
  return (
    bySuit.reduce((sum, part) => sum + part, tables.at(-1)[RANKS.indexOf(faceUp[0])]) / RUN.unit
  );
}

/** Of the kinds of hand that pay at no trump or all trump, the best that these cards include. */
function bestWithoutASuit(cards, turn) {
  const count = (rank) => cards.filter((card) => card[0] === rank).length;
  const isHeld = ({ contract, tops, seconds }) =>
    count(HONOURS[contract][0]) >= tops && count(HONOURS[contract][1]) >= seconds;
  return turn.no_suit.filter(isHeld).sort((a, b) => b.gain - a.gain)[0];
}

/** The best suit that may be named, and the bid. Of equal suits, the first wins. */
export function advise(hand, faceUp, position, round) {
  const turn = RUN.turns[4 * (round - 1) + position - 1];
  const cards = [...hand, faceUp];
  const takes = SUITS.filter((suit) => (suit === faceUp[1]) === (round === 1)).map((trumps) => ({
    trumps,
    gain: turn.tables && gainIn(trumps, cards, faceUp, turn.tables),
    ...countIn(trumps, cards, faceUp),
  }));
  const bestBy = (key) => takes.reduce((best, next) => (next[key] > best[key] ? next : best));
  const counted = bestBy("count");
  const byCard = counted.count >= turn.needed ? counted.trumps : "pass";
  const { trumps, gain } = turn.tables ? bestBy("gain") : counted;
  const byModel = gain > 0 ? trumps : "pass";
  const noSuit = bestWithoutASuit(cards, turn);
  return {
    cards,
    faceUp,
    position,
    round,
    turn,
    trumps,
    gain,
    counted,
    byCard,
    noSuit,
    bid: noSuit?.contract ?? (turn.tables ? byModel : byCard),
  };
}
