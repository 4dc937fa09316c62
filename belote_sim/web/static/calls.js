// The buttons with which one speaks. In Contrée, a level is chosen first, and then a suit.
import { pip, SUIT_NAMES } from "../../render/static/cards.js";
import { element, redraw, withArrows } from "../../render/static/dom.js";
import { say } from "../../render/static/words.js";
import { callInWords, levelInWords, NO_SUIT, partsOf } from "./parts.js";

/** A call that is not `legal` can be tapped too, to learn why. */
export function callPad({ every_call, legal }, onCall, best) {
  const pad = element("div.calls", { role: "group", "aria-label": say("Your call") });
  const at = (level) => every_call.filter((call) => partsOf(call).level === level);
  const levels = [...new Set(every_call.map((call) => partsOf(call).level).filter(Boolean))];
  const isOpen = (level) => at(level).some((call) => legal.includes(call));

  function callButton(call) {
    const { level, suit } = partsOf(call);
    const name = callInWords(call);
    const attributes = {
      "data-call": call,
      "data-key": `call-${call}`,
      "data-legal": String(legal.includes(call)),
      "data-best": call === best,
      "data-default": call === (best ?? "pass"),
      "aria-label": legal.includes(call) ? name : say("{call}, not allowed", { call: name }),
      onclick: () => onCall(call),
    };
    const words =
      suit in SUIT_NAMES ? [level ? levelInWords(level) : say("Take"), " ", pip(suit)] : name;
    return element("button", attributes, words);
  }

  function draw(chosen) {
    const levelButton = (level) =>
      element(
        "button",
        {
          "data-level": level,
          "data-key": `level-${level}`,
          "data-legal": String(isOpen(level)),
          "aria-pressed": String(level === chosen),
          onclick: () => (isOpen(level) ? draw(level) : onCall(at(level)[0])),
        },
        levelInWords(level),
      );
    const row = (name, buttons) =>
      buttons.length > 0 && withArrows(element(`div.${name}`, buttons));
    const namesNoSuit = (call) => partsOf(call).suit in NO_SUIT;
    const others = (calls) => calls.filter((call) => !namesNoSuit(call)).map(callButton);
    redraw(
      pad,
      row("levels", levels.map(levelButton)),
      row("suits", others(at(chosen))),
      row("no-suit", at(chosen).filter(namesNoSuit).map(callButton)),
      row("words", at(undefined).map(callButton)),
    );
  }

  draw(partsOf(best).level ?? levels.find(isOpen) ?? levels.at(-1) ?? "");
  return pad;
}
