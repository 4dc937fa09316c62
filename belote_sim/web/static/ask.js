// Questions about a hand, or about a deal that was played elsewhere. The player always sits South.
import { SUIT_NAMES } from "../../render/static/cards.js";
import { element, redraw } from "../../render/static/dom.js";
import { Picker } from "../../render/static/picker.js";
import { say, sayAs } from "../../render/static/words.js";
import { callPad } from "./calls.js";
import { button, menu, NO_SUIT, panel, SEATS, smallCall, told, withCards } from "./parts.js";
import { ask, send, tell } from "./server.js";
import { chosenGame, chosenRules, rulesMenus } from "./setup.js";

const POSITIONS = [
  ["1", say("Forehand")],
  ["2", say("Second")],
  ["3", say("Third")],
  ["4", say("Dealer")],
];
const ROUNDS = [
  ["1", say("Round 1")],
  ["2", say("Round 2")],
];
const INITIALS = { N: "N", E: "E", S: say("You"), W: sayAs("seat", "W") };

const isFaceUp = () => chosenGame().auction === "face_up";
const hasAllContracts = () => chosenRules.contracts === "all";

/** Where the answer goes. One that comes after the question has changed is dropped. */
class Answer {
  element = element("div.answer", { role: "status" });
  asked = null;

  clear(words) {
    this.asked = null;
    redraw(this.element, words && element("p.refusal", withCards(words)));
  }

  async show(action, body) {
    this.clear();
    this.asked = body;
    const answer = await send(action, { ...chosenRules, ...body });
    if (this.asked !== body) return;
    if (answer.refusal) this.clear(answer.refusal);
    else redraw(this.element, panel("told", say("The answer"), told(answer, true)));
    this.element.scrollIntoView({ block: "nearest" });
  }
}

/** Contrée's calls, tapped in one by one. `bids` is changed in place. */
function auctionEntry(bids, onChange) {
  const entry = element("div.entry");
  async function become(calls) {
    tell("");
    const open = await ask("calls", { ...chosenRules, bids: calls });
    if (!open) return;
    bids.splice(0, Infinity, ...calls);
    const undo = button("undo", say("Take back"), () => become(bids.slice(0, -1)), {
      isOff: !bids.length,
    });
    redraw(
      entry,
      element("p.note", say("The calls so far, from the player after the dealer:")),
      element("p.cards", bids.map(smallCall), undo),
      open.legal.length > 0 && callPad(open, (call) => become([...bids, call])),
    );
    onChange();
  }
  become([]);
  return entry;
}

function layOut(root, here, { menus, entry, picker, questions, answer, changed }, again) {
  const needs = () => `${chosenGame().auction} ${chosenGame().declarations} ${hasAllContracts()}`;
  const drawnFor = needs();
  const onRules = () => (needs() === drawnFor ? changed() : again()); // the cards stay if they can
  const tab = (href, words) =>
    element("a", { href, "aria-current": href === here && "page" }, words);
  const restart = button("restart", say("Start again"), again);
  redraw(
    root,
    element(
      "div.tabs",
      tab("#ask", say("What do I bid?")),
      tab("#last-night", say("A deal from last night")),
    ),
    element(
      "div.columns.even",
      element(
        "div",
        panel("form", null, element("div.menus", rulesMenus(onRules), menus), entry),
        picker.element,
      ),
      element("aside", element("div.actions", questions, restart), answer.element),
    ),
  );
}

/** A menu that sets a key of `values`. */
function setting(values, onChange) {
  return (name, label, options) =>
    menu(name, label, options, values[name], (value) => {
      values[name] = value;
      onChange();
    });
}

export function askAboutATurn(root) {
  const answer = new Answer();
  const changed = () => answer.clear();
  const values = { position: "1", round: "1" };
  const bids = [];
  const rows = [
    {
      name: "hand",
      title: say("Your cards"),
      size: chosenGame().first_cards,
      mayForget: isFaceUp(),
    },
  ];
  if (isFaceUp()) rows.push({ name: "face_up", title: say("Face up"), size: 1 });
  const picker = new Picker(rows, changed);
  const choice = setting(values, changed);

  function advise() {
    if (!rows.every(({ name }) => picker.isFull(name)))
      return answer.clear(say("Fill the empty places first."));
    const [position, round] = [values.position, values.round].map(Number);
    const [face_up] = picker.cards("face_up");
    answer.show("about-a-turn", {
      turn: { hand: picker.cards("hand"), face_up, position, round, bids },
    });
  }

  const parts = {
    menus: isFaceUp() && [
      choice("position", say("Your position"), POSITIONS),
      choice("round", say("Round of bidding"), ROUNDS),
    ],
    entry: !isFaceUp() && auctionEntry(bids, changed),
    questions: button("advise", say("What do I bid?"), advise, { isMain: true }),
  };
  layOut(root, "#ask", { ...parts, picker, answer, changed }, () => askAboutATurn(root));
}

function rowsOfADeal() {
  const title = isFaceUp()
    ? say("Your eight cards, starting with the five that you bid on")
    : say("Your cards");
  const declared = Object.entries(SEATS).map(([seat, name]) => {
    const own = seat === "S" ? say("Your declarations") : say("Declared by {name}", { name });
    return { name: seat, title: own, size: 8, pack: "declared", grows: true };
  });
  const announced = {
    name: "announced",
    title: say("Cards played with “belote”"),
    size: 8,
    pack: "announced",
    grows: true,
  };
  return [
    ...(isFaceUp()
      ? [{ name: "face_up", title: say("Face up"), size: 1, pack: "face_up", mayForget: true }]
      : []),
    { name: "hand", title, size: 8, pack: "hand", mayForget: true },
    {
      name: "play",
      title: say("The cards played, in order"),
      size: 32,
      pack: "play",
      grows: true,
      mayForget: true,
    },
    ...(hasAllContracts() ? [announced] : []), // a seat alone would not tell which of several
    ...(chosenGame().declarations ? declared : []),
  ];
}

export function askAboutADeal(root) {
  const answer = new Answer();
  const values = { dealer: "E", taker: "S", trumps: "S", belote: "", five: "" };
  const bids = [];
  const picker = new Picker(rowsOfADeal(), follow);
  const choice = setting(values, follow);
  let latest = null;

  /** Null while a place is empty. */
  function recollection() {
    const [hand, play, [turned]] = ["hand", "play", "face_up"].map((name) => picker.cards(name));
    if (!picker.isFull("hand") || play.includes(null)) return null;
    const shown = Object.keys(SEATS).map((seat) => [seat, picker.cards(seat).filter(Boolean)]);
    const declared = Object.fromEntries(shown.filter(([, cards]) => cards.length));
    const { dealer, taker, trumps, belote, five } = values;
    const face_up = turned === "?" ? null : turned;
    const first_five = five && face_up && !hand.slice(0, 5).includes("?") ? hand.slice(0, 5) : [];
    return {
      dealer,
      taker,
      trumps,
      face_up,
      bids,
      hand,
      first_five,
      play,
      belote: belote || null,
      announced: picker.cards("announced").filter(Boolean),
      declared,
    };
  }

  /** Writes the seats above the cards, or says at once what cannot have happened. */
  async function follow() {
    answer.clear();
    const deal = recollection();
    latest = deal;
    const found = deal && (await send("seats", { ...chosenRules, deal }));
    if (!found || latest !== deal) return;
    tell(found.refusal ?? "");
    if (found.seats)
      picker.caption(
        "play",
        found.seats.map((seat) => INITIALS[seat]),
      );
  }

  const question = (command, words, isMain = false) => {
    const put = () => {
      const deal = recollection();
      tell("");
      if (deal) answer.show("about-a-deal", { command, deal });
      else answer.clear(say("Fill the empty places first."));
    };
    return button(command, words, put, { isMain });
  };
  const seats = Object.entries(SEATS);
  const parts = {
    menus: [
      choice("dealer", say("Dealer"), seats),
      isFaceUp() && [
        choice("taker", say("Taker"), seats),
        hasAllContracts()
          ? choice("trumps", say("Contract"), Object.entries({ ...SUIT_NAMES, ...NO_SUIT }))
          : choice("trumps", say("Trumps"), Object.entries(SUIT_NAMES)),
        choice("five", say("Judge my bids too"), [
          ["", say("No")],
          ["yes", say("Yes")],
        ]),
      ],
      !hasAllContracts() &&
        choice("belote", say("Belote announced by"), [["", say("Nobody")], ...seats]),
    ],
    entry: [
      element(
        "p.note",
        say("You sit South. Your partner is North, West is on your left, and East on your right."),
      ),
      !isFaceUp() && auctionEntry(bids, follow),
    ],
    questions: [
      question("suggest", say("What do I play?"), true),
      question("odds", say("Who holds what?")),
      question("review", say("What went wrong?")),
    ],
  };
  layOut(root, "#last-night", { ...parts, picker, answer, changed: follow }, () =>
    askAboutADeal(root),
  );
}
