// Draws and names the cards. A card is its rank and its suit, as in "TH". The suits are drawn,
// since a phone may show their characters as emoji.
import { element, shape } from "./dom.js";
import { say, sayAs } from "./words.js";

export const SUITS = [..."SHDC"];
export const RANKS = [..."789TJQKA"];
export const FORGOTTEN = "?";

const OUTLINES = {
  S: "M10 0C7 5 1 8 1 12.2c0 4 5.2 5.2 8 1.8 0 2.5-1 4.5-2.5 6h7c-1.5-1.5-2.5-3.5-2.5-6 2.8 3.4 8 2.2 8-1.8C19 8 13 5 10 0z",
  H: "M10 20C7 15 .5 11 .5 5.8.5.2 8.3-.7 10 4.8 11.7-.7 19.5.2 19.5 5.8 19.5 11 13 15 10 20z",
  D: "M10 0q3 5.5 7.5 10Q13 14.5 10 20 7 14.5 2.5 10 7 5.5 10 0z",
  C: "M10 .2a4.3 4.3 0 1 1 0 8.6 4.3 4.3 0 1 1 0-8.6zM4.5 7.5a4.3 4.3 0 1 1 0 8.6 4.3 4.3 0 1 1 0-8.6zM15.5 7.5a4.3 4.3 0 1 1 0 8.6 4.3 4.3 0 1 1 0-8.6zM9 8h2l1 3-1 1q0 5.5 2.5 8h-7Q9 17.5 9 12l-1-1z",
};
const LETTERS = { T: "10", J: sayAs("rank", "J"), Q: sayAs("rank", "Q"), K: sayAs("rank", "K") };
const RANK_NAMES = {
  7: say("Seven"),
  8: say("Eight"),
  9: say("Nine"),
  T: say("Ten"),
  J: say("Jack"),
  Q: say("Queen"),
  K: say("King"),
  A: say("Ace"),
};
const CARD_NAMES = {
  S: (rank) => say("{rank} of spades", { rank }),
  H: (rank) => say("{rank} of hearts", { rank }),
  D: (rank) => say("{rank} of diamonds", { rank }),
  C: (rank) => say("{rank} of clubs", { rank }),
};
export const SUIT_NAMES = {
  S: say("Spades"),
  H: say("Hearts"),
  D: say("Diamonds"),
  C: say("Clubs"),
};

// On a face of 50 by 70: the heights of the pips in each side column, and in the middle one.
const PIPS = {
  7: [[19, 35, 51], [27]],
  8: [
    [19, 35, 51],
    [27, 43],
  ],
  9: [[17, 29, 41, 53], [35]],
  T: [
    [17, 29, 41, 53],
    [23, 47],
  ],
};
// The upper half of each court card: its hair or beard, and what it wears on its head.
const COURTS = {
  J: ["M20 19h10l1 7h-12z", "M18.5 19.5q0-5.5 7.5-5.5t6.5 5.5zM27 14q2-4 7-3.5-1 4-7 3.5z"],
  Q: ["M20 18h10q3.5 8 2 12h-14q-1.5-4 2-12z", "M20.5 18.5l-1-4.5 3.5 1.8 2-4 2 4 3.5-1.8-1 4.5z"],
  K: [
    "M20 18h10q1.5 9-5 13.5-6.5-4.5-5-13.5z",
    "M19.8 18.5l-1.3-7 3.5 3.2 3-4.2 3 4.2 3.5-3.2-1.3 7z",
  ],
};

export const letterOf = (rank) => LETTERS[rank] ?? rank;

export function nameOf(card) {
  return card === FORGOTTEN ? say("A forgotten card") : CARD_NAMES[card[1]](RANK_NAMES[card[0]]);
}

function pipAt(suit, x, y, size, isTurned = false) {
  const transform = `translate(${x} ${y}) rotate(${isTurned ? 180 : 0}) scale(${size / 20}) translate(-10 -10)`;
  return shape("path", { d: OUTLINES[suit], transform });
}

const bothWays = (half) => [half(), shape("g", { transform: "rotate(180 25 35)" }, half())];

function court(rank) {
  const [hair, headwear] = COURTS[rank];
  const half = () => [
    shape("path", { d: "M15.5 35q0-7.5 9.5-8.5 9.5 1 9.5 8.5z" }),
    shape("path.gilt", { d: "M22 27h6l-1.5 8h-3z" }),
    shape("path.hair", { d: hair }),
    shape("ellipse.skin", { cx: 25, cy: 21.8, rx: 3.8, ry: 4.4 }),
    shape("path.eyes", { d: "M23.5 21.3v.1M26.5 21.3v.1" }),
    shape("path.gilt", { d: headwear }),
  ];
  return [shape("rect.frame", { x: 14, y: 8, width: 22, height: 54, rx: 1.5 }), bothWays(half)];
}

function middleOf([rank, suit]) {
  if (rank in COURTS) return court(rank);
  if (rank === "A") return pipAt(suit, 25, 35, 22);
  const [sides, middle] = PIPS[rank];
  const column = (x, heights) => heights.map((y) => pipAt(suit, x, y, 7.5, y > 35));
  return [column(18, sides), column(25, middle), column(32, sides)];
}

const index = (rank, x, y) =>
  shape(rank === "T" ? "text.narrow" : "text", { x, y }, letterOf(rank));

function drawing(kind, suit, ...parts) {
  return shape(`svg.${kind}.suit-${suit}`, { viewBox: "0 0 50 70", "aria-hidden": true }, parts);
}

export function face(card) {
  const corner = () => [index(card[0], 7.2, 13), pipAt(card[1], 7.2, 20, 9)];
  return drawing("face", card[1], middleOf(card), bothWays(corner));
}

/** For a card that is too small for pips. */
export function plainFace(card) {
  if (card === FORGOTTEN) return drawing("plain", "S", index(FORGOTTEN, 25, 46));
  return drawing("plain", card[1], index(card[0], 25, 29), pipAt(card[1], 25, 50, 27));
}

export function pip(suit) {
  const attributes = { viewBox: "0 0 20 20", role: "img", "aria-label": SUIT_NAMES[suit] };
  return shape(`svg.pip.suit-${suit}`, attributes, shape("path", { d: OUTLINES[suit] }));
}

/** A card inside a line of text. */
export function smallCard(card) {
  const attributes = { role: "img", "aria-label": nameOf(card) };
  return element(`span.small-card.suit-${card[1]}`, attributes, letterOf(card[0]), pip(card[1]));
}
