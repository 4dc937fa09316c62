// The small parts that several screens have.
import { pip, SUIT_NAMES, smallCard } from "../../render/static/cards.js";
import { element } from "../../render/static/dom.js";
import { say, sayAs } from "../../render/static/words.js";

export const ME = "S";
export const SEATS = { N: say("North"), E: say("East"), S: say("You"), W: say("West") };
export const SIDES = { NS: say("Us"), EW: say("Them") };

const WORDS = {
  pass: sayAs("call", "Pass"),
  double: sayAs("call", "Double"),
  redouble: sayAs("call", "Redouble"),
};
export const NO_SUIT = { NT: say("No trump"), AT: say("All trump") };
const INITIALS = { NT: sayAs("contract", "NT"), AT: sayAs("contract", "AT") };
const SUIT_OF_SYMBOL = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

/** A bid's level, which is empty for a take, and its suit, NT or AT. Other calls have neither. */
export function partsOf(call) {
  const [, level, suit] = /^(\d*|capot)([A-Z]+)$/.exec(call) ?? [];
  return { level, suit };
}

export const levelInWords = (level) => (level === "capot" ? sayAs("level", "Capot") : level);

export function callInWords(call) {
  const { level, suit } = partsOf(call);
  return WORDS[call] ?? `${levelInWords(level)} ${SUIT_NAMES[suit] ?? NO_SUIT[suit]}`.trim();
}

export function smallCall(call) {
  const { level, suit } = partsOf(call);
  if (!suit) return element("span.small-call", WORDS[call]);
  const sign =
    suit in NO_SUIT ? element("abbr", { title: NO_SUIT[suit] }, INITIALS[suit]) : pip(suit);
  return element("span.small-card", level && `${levelInWords(level)} `, sign);
}

export const smallMove = (move, isACall) => (isACall ? smallCall(move) : smallCard(move));

export function smallContract({ bid, doubling }) {
  return [smallCall(bid), doubling > 0 && ` ${[say("doubled"), say("redoubled")][doubling - 1]}`];
}

/** The server's words, with the cards and suits in them drawn. */
export function withCards(text) {
  return text.split(/((?:\b(?:10|[789A-Z]))?[♠♥♦♣])/).map((piece, number) => {
    if (number % 2 === 0) return piece;
    const suit = SUIT_OF_SYMBOL[piece.at(-1)];
    return element(`span.small-card.suit-${suit}`, piece.slice(0, -1), pip(suit));
  });
}

export function button(
  key,
  words,
  onclick,
  { isMain = false, isOff = false, isDefault = false } = {},
) {
  const attributes = { "data-key": key, "data-default": isDefault, disabled: isOff, onclick };
  return element(isMain ? "button.main" : "button", attributes, words);
}

export function panel(name, title, ...content) {
  return element(`section.panel.${name}`, title && element("h2", title), content);
}

/** `options` are pairs of a value and its words. */
export function menu(name, label, options, chosen, onChange) {
  const select = element(
    "select",
    { name, "data-key": name, onchange: () => onChange(select.value) },
    options.map(([value, words]) =>
      element("option", { value, selected: value === chosen }, words),
    ),
  );
  return element("label.menu", element("span", label), select);
}

export function grid(header, rows) {
  const line = (tag, cells) =>
    element(
      "tr",
      cells.map((cell) => element(tag, cell)),
    );
  return element(
    "table",
    element("thead", line("th", header)),
    element(
      "tbody",
      rows.map((cells) => line("td", cells)),
    ),
  );
}

function exhibit({ title, reading, lines, header, rows, strong }) {
  const cell = (row) => (text, column) => {
    const isStrong = strong.some((at) => at[0] === row && at[1] === column);
    return element(isStrong ? "strong" : "span", withCards(text));
  };
  const body = lines
    ? element("pre", lines.join("\n"))
    : grid(
        header.map(withCards),
        rows.map((cells, row) => cells.map(cell(row))),
      );
  return [
    element("h3", withCards(title)),
    element("div.scrolls", { tabindex: 0, role: "group", "aria-label": title }, body),
    element("p.note", withCards(reading)),
  ];
}

/** A command's answer: its finding, and then its tables. */
export function told({ finding, prospects = [], exhibits, notes, command }, isOpen = false) {
  return [
    element("p.finding", withCards(finding)),
    prospects.map(({ bid, words }) => element("p.note", smallCall(bid), " ", words)),
    element(
      "details",
      { open: isOpen },
      element("summary", say("The figures")),
      exhibits.map(exhibit),
      notes.map((note) => element("p.note", withCards(note))),
      command && element("p.note", say("The same in a terminal:"), " ", element("code", command)),
    ),
  ];
}
