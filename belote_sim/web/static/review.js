// A finished deal: its mistakes, and every turn with all cards shown.
import { element, redraw } from "../../render/static/dom.js";
import { say } from "../../render/static/words.js";
import { auction, declarations, felt } from "./felt.js";
import { button, panel, smallMove, withCards } from "./parts.js";
import { ask, send } from "./server.js";

export const addressOf = ({ match, deal, replay = 0 }, turn = 0) =>
  `#review/${match}/${deal}/${replay}/${turn}`;

function faultCard({ turn, verdict, trick, move, better, loss, why }, toTurn, shown) {
  const attributes = {
    "data-key": `fault-${turn}`,
    "aria-current": turn === shown,
    onclick: () => toTurn(turn),
  };
  const labelled = (label, made) =>
    element("span", element("small", label), " ", smallMove(made, !trick));
  return element(
    "li",
    element(
      `button.fault.${verdict}`,
      attributes,
      element("b", verdict === "mistake" ? say("Mistake") : say("Unsure")),
      element("span.when", trick ? say("Trick {trick}", { trick }) : say("The auction")),
      labelled(say("Your choice"), move),
      labelled(say("Better"), better),
      element("span.loss", say("It loses {loss} points on average.", { loss })),
      why && element("span.why", withCards(why)),
    ),
  );
}

/** `review` is null while it is awaited. */
export function faultList(review, toTurn, shown) {
  const title = say("Review");
  if (!review?.faults) {
    return panel(
      "review",
      title,
      element("p.note", review?.refusal ?? say("The coach is looking at your bids and cards…")),
    );
  }
  const isClean = review.faults.every(({ verdict }) => verdict !== "mistake");
  return panel(
    "review",
    title,
    isClean && element("p.finding", say("No mistake found.")),
    element(
      "ol.faults",
      review.faults.map((fault) => faultCard(fault, toTurn, shown)),
    ),
    element(
      "p.note",
      say(
        "The worst comes first. You are judged on what you could know, not on how the cards lay.",
      ),
    ),
  );
}

export async function review(root, signal, match = 0, deal = 0, replay = 0, start = 0) {
  const which = { match, deal, replay };
  const { steps } = (await ask("steps", which)) ?? {};
  if (!steps) return;
  const last = steps.length - 1;
  let found = null;
  let turn = 0;

  function toTurn(wanted) {
    turn = Math.min(Math.max(wanted, 0), last);
    draw();
  }

  async function playOn() {
    const { table } = (await ask("table")) ?? {};
    if (table && (await ask("play-on", { ...which, turn, revision: table.revision })))
      location.hash = "#play";
  }

  function draw() {
    const picture = steps[turn];
    const better = found?.faults?.find((fault) => fault.turn === turn)?.better;
    const place = { number: deal + 1, turn: Math.min(turn + 1, last), turns: last };
    const fromFault = (wanted) => {
      toTurn(wanted);
      root.scrollIntoView({ block: "start" });
    };
    redraw(
      root,
      element(
        "div.columns",
        element(
          "div",
          element(
            "p.score-line",
            { role: "status" },
            turn < last
              ? say("Deal {number}: turn {turn} of {turns}", place)
              : say("Deal {number}: the end", place),
          ),
          felt(picture, { best: better }),
          element(
            "div.actions",
            button("earlier", ["‹ ", say("Earlier")], () => toTurn(turn - 1)),
            button("later", [say("Later"), " ›"], () => toTurn(turn + 1), { isDefault: true }),
          ),
          element(
            "div.actions",
            button("play-on", say("Play on from here"), playOn, {
              isMain: true,
              isOff: turn === last,
            }),
            element("a.button", { href: "#play", "data-key": "back" }, say("Back to the table")),
          ),
        ),
        element(
          "aside",
          faultList(found, fromFault, turn),
          declarations(picture),
          auction(picture),
        ),
      ),
    );
  }

  const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last };
  addEventListener(
    "keydown",
    ({ key, altKey }) => key in STEPS && !altKey && toTurn(turn + STEPS[key]),
    { signal },
  );
  toTurn(start);
  found = await send("review", which);
  draw();
}
