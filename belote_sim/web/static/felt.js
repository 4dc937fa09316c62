// Draws a picture of a deal: the four seats, the trick, and what is known beside the table.
import { face, nameOf, pip, smallCard } from "../../render/static/cards.js";
import { element, withArrows } from "../../render/static/dom.js";
import { say } from "../../render/static/words.js";
import {
  grid,
  ME,
  NO_SUIT,
  panel,
  partsOf,
  SEATS,
  SIDES,
  smallCall,
  smallContract,
} from "./parts.js";

const ALTERNATING = [..."SHCD"];

const turnOf = (picture) => picture.calls.length + (picture.played?.length ?? 0);

/** The cards of each suit, from the trumps, with the colours alternating. */
function bySuit(cards, picture) {
  const first = Math.max(ALTERNATING.indexOf(partsOf(picture.contract?.bid).suit), 0);
  const suits = [...ALTERNATING.slice(first), ...ALTERNATING.slice(0, first)];
  return suits.map((suit) => cards.filter((card) => card[1] === suit)).filter((own) => own.length);
}

export const asHeld = (picture) => bySuit(picture.hands[ME], picture).flat();

export function cardImage(card) {
  return element("span.card", { role: "img", "aria-label": nameOf(card) }, face(card));
}

function myHand(picture, { onCard, best }) {
  const cards = asHeld(picture);
  const isToPlay = picture.turn === ME && !picture.is_bidding;
  const first =
    cards.find((card) => card === best) ?? cards.find((card) => picture.legal.includes(card));
  const held = cards.map((card) => {
    const name = nameOf(card);
    const isBarred = isToPlay && !picture.legal.includes(card);
    const attributes = {
      "data-card": card,
      "data-legal": isToPlay && String(!isBarred),
      "data-best": isToPlay && card === best,
      "aria-label": isBarred ? say("{card}, not allowed", { card: name }) : name,
    };
    if (!onCard) return element("span.card", { ...attributes, role: "img" }, face(card));
    const keys = {
      "data-key": `${turnOf(picture)}-${card}`,
      "data-default": isToPlay && card === first,
    };
    return element(
      "button.card",
      { ...attributes, ...keys, onclick: () => onCard(card) },
      face(card),
    );
  });
  return withArrows(element("div.hand", { role: "group", "aria-label": say("Your cards") }, held));
}

function otherHand(picture, seat) {
  const cards = picture.hands[seat];
  if (!cards.some(Boolean))
    return element(
      "div.backs",
      cards.map(() => element("span.card")),
    );
  return element(
    "div.open",
    bySuit(cards, picture).map((own) => element("p", own.map(smallCard))),
  );
}

/** At all trump it has its suit, since there may be several. */
function beloteTag(cards, { bid }) {
  const suit = partsOf(bid).suit in NO_SUIT && [" ", pip(cards[0][1])];
  return element("span.tag.belote", cards.length > 1 ? say("Rebelote") : say("Belote"), suit);
}

function nameplate(picture, seat) {
  const { belotes = [], contract } = picture;
  const said = picture.is_bidding && picture.calls.findLast((each) => each.seat === seat);
  return element(
    "div.nameplate",
    element("b", { "aria-current": picture.turn === seat }, SEATS[seat]),
    picture.dealer === seat && element("span.tag", say("Dealer")),
    said && element("span.said", smallCall(said.call)),
    contract?.taker === seat && element("span.said", smallContract(contract)),
    belotes.filter((each) => each.seat === seat).map(({ cards }) => beloteTag(cards, contract)),
  );
}

/** A finished trick stays until the next card is led. */
function middle(picture, { isLive }) {
  if (!picture.contract) {
    const { face_up } = picture;
    return element(
      "div.middle.bidding",
      face_up && [cardImage(face_up), element("small", say("Face up"))],
    );
  }
  const isGathered = !picture.trick.cards.length;
  const { cards, winner } = (isGathered && picture.last_trick) || picture.trick;
  const played = cards.map(({ seat, card }, place) => {
    const attributes = {
      "data-winning": seat === winner,
      "data-new": isLive && place === cards.length - 1,
    };
    return element(`div.from-${seat}`, attributes, cardImage(card));
  });
  const attributes = { role: "group", "aria-label": say("The trick"), "data-gathered": isGathered };
  return element("div.middle", attributes, played);
}

/** With `onCard`, the player's cards can be tapped. `best` is marked. */
export function felt(picture, options = {}) {
  const seat = (name) =>
    element(
      `div.seat.seat-${name}`,
      nameplate(picture, name),
      name === ME ? myHand(picture, options) : otherHand(picture, name),
    );
  const tricks =
    picture.tricks &&
    element(
      "p.tricks",
      say("Tricks"),
      Object.entries(SIDES).map(([side, name]) =>
        element("span", `${name} `, element("b", picture.tricks[side])),
      ),
    );
  const { suit } = partsOf(picture.contract?.bid);
  const trumps = suit && element("p.trumps", NO_SUIT[suit] ?? say("Trumps"), smallCall(suit));
  return element(
    "div.felt",
    [..."NWE"].map(seat),
    middle(picture, options),
    tricks,
    trumps,
    seat(ME),
  );
}

function inFours(items) {
  return Array.from({ length: Math.ceil(items.length / 4) }, (_, row) =>
    items.slice(4 * row, 4 * row + 4),
  );
}

export function auction({ calls, face_up }) {
  if (!calls.length && !face_up) return null;
  const seats = calls.slice(0, 4).map(({ seat }) => SEATS[seat]);
  return panel(
    "auction",
    say("The auction"),
    grid(seats, inFours(calls.map(({ call }) => smallCall(call)))),
    face_up && element("p.note", say("Face up"), " ", smallCard(face_up)),
  );
}

function trickLine(cards, winner) {
  const one = ({ seat, card }) =>
    element(
      "span",
      { "data-winning": seat === winner },
      element("small", SEATS[seat]),
      smallCard(card),
    );
  return element("p.trick-line", cards.map(one));
}

export function lastTrick({ last_trick }) {
  return (
    last_trick &&
    panel("last-trick", say("The last trick"), trickLine(last_trick.cards, last_trick.winner))
  );
}

/** The leader of a trick won the one before. */
export function playSoFar({ played = [], trick }) {
  const tricks = inFours(played);
  const lines = tricks.map((cards, number) =>
    trickLine(cards, tricks[number + 1]?.[0].seat ?? trick.winner),
  );
  return played.length > 0 && panel("so-far", say("The play so far"), lines);
}

export function declarations({ declared = {}, declarations: points }) {
  const lines = Object.entries(declared).map(([seat, cards]) =>
    element("p.cards", element("b", SEATS[seat]), cards.map(smallCard)),
  );
  const worth = element("p.note", say("They are worth {points} points.", { points }));
  return lines.length > 0 && panel("declarations", say("Declarations"), lines, worth);
}
