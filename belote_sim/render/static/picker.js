// Lets a player put cards into rows of places, by touch or by keyboard.
import { FORGOTTEN, nameOf, plainFace, RANKS, SUITS } from "./cards.js";
import { element, redraw, withArrows } from "./dom.js";
import { say } from "./words.js";

const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/**
 * A row has a `name`, a `title` and a `size`. It may have its own `pack`, so that a card can be in
 * it and in another row. One that `grows` shows only its first empty place, and in one that
 * `mayForget` a place can be left open.
 */
export class Picker {
  constructor(rows, onChange) {
    this.rows = rows.map((row) => ({ ...row, cards: Array(row.size).fill(null), captions: [] }));
    this.onChange = onChange;
    this.element = element("div.picker");
    this.aimAt(this.rows[0]);
  }

  row(name) {
    return this.rows.find((row) => row.name === name);
  }

  /** Up to the last that is filled, with null for an empty place. */
  cards(name) {
    const { cards } = this.row(name) ?? { cards: [] };
    return cards.slice(0, cards.findLastIndex(Boolean) + 1);
  }

  isFull(name) {
    return this.row(name).cards.every(Boolean);
  }

  /** Words above the places of a row. */
  caption(name, captions) {
    this.row(name).captions = captions;
    this.draw();
  }

  /** Fills the rows from the first, and empties what is left. */
  fill(cards) {
    const left = [...cards];
    for (const row of this.rows) row.cards = row.cards.map(() => left.shift() ?? null);
    this.changed(this.rows[0]);
  }

  fillAtRandom() {
    const left = [...PACK];
    const drawn = () => left.splice(Math.floor(Math.random() * left.length), 1);
    this.fill(this.rows.flatMap((row) => row.cards).flatMap(drawn));
  }

  /** The next card goes to this row, or if that is full, to the next one with room. */
  aimAt(row) {
    const from = this.rows.indexOf(row);
    const inTurn = [...this.rows.slice(from), ...this.rows.slice(0, from)];
    this.aim = inTurn.find((each) => each.cards.includes(null)) ?? row;
    this.isOverfull = false;
    this.draw();
  }

  changed(row) {
    this.aimAt(row);
    this.onChange();
  }

  holderOf(card) {
    return this.rows.find((row) => row.pack === this.aim.pack && row.cards.includes(card));
  }

  putBack(row, place) {
    row.cards[place] = null;
    this.changed(row);
  }

  tap(card) {
    const holder = card !== FORGOTTEN && this.holderOf(card);
    const place = this.aim.cards.indexOf(null);
    if (holder) {
      this.putBack(holder, holder.cards.indexOf(card));
    } else if (place < 0) {
      this.isOverfull = true;
      this.draw();
    } else {
      this.aim.cards[place] = card;
      this.changed(this.aim);
    }
  }

  draw() {
    const full = say("Every place is filled. Tap a card that you chose to put it back.");
    const forget = { "data-key": "forget", onclick: () => this.tap(FORGOTTEN) };
    const pack = element(
      "div.pack",
      {
        role: "group",
        "aria-label": say("The pack. Move with the arrow keys, and choose with Enter."),
      },
      PACK.map((card) => this.inThePack(card)),
    );
    redraw(
      this.element,
      element(
        "div.rows",
        this.rows.map((row) => this.places(row)),
      ),
      element(
        "div.supply",
        withArrows(pack, RANKS.length),
        this.aim.mayForget && element("button.forget", forget, say("? I forget this card")),
        element("p.overfull", { role: "alert" }, this.isOverfull && full),
      ),
    );
  }

  inThePack(card) {
    const attributes = {
      "data-card": card,
      "data-key": card,
      "aria-label": nameOf(card),
      "aria-pressed": String(Boolean(this.holderOf(card))),
      onclick: () => this.tap(card),
    };
    return element("button.card", attributes, plainFace(card));
  }

  places(row) {
    const shown = row.cards.slice(0, row.grows ? this.cards(row.name).length + 1 : row.size);
    const places = shown.map((card, place) => {
      const name = card && nameOf(card);
      const attributes = {
        "data-key": `${row.name}-${place}`,
        "aria-label": card ? say("{card}: put it back", { card: name }) : say("An empty place"),
        "aria-current": row === this.aim && place === row.cards.indexOf(null),
        onclick: () => (card ? this.putBack(row, place) : this.aimAt(row)),
      };
      const button = element("button.card", attributes, card && plainFace(card));
      return element("div", row.captions[place] && element("small", row.captions[place]), button);
    });
    const attributes = { role: "group", "aria-label": row.title, "data-row": row.name };
    return element(
      "div",
      attributes,
      element("p", row.title),
      withArrows(element("div.places", places)),
    );
  }
}
