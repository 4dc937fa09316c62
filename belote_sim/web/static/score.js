// The score of a deal and of the match.
import { element } from "../../render/static/dom.js";
import { inFigures, say } from "../../render/static/words.js";
import { grid, panel, SEATS, SIDES, smallContract } from "./parts.js";
import { addressOf } from "./review.js";

const OUTCOMES = {
  passed: say("All passed"),
  made: say("Contract made"),
  failed: say("Contract failed"),
  held: say("A tie: the taker’s points are held"),
};
const MARKS = { made: "✓", failed: "✗", held: "=" };

export function scoreLine(sheet) {
  const side = (name) =>
    element(`span.${name}`, `${SIDES[name]} `, element("b", inFigures(sheet[name])));
  const [target, length] = [sheet.target, sheet.length].map((number) => inFigures(number));
  const goal = sheet.length
    ? say("Deals to play: {length}", { length })
    : say("Match to {target}", { target });
  return element("p.score-line", side("NS"), element("small", goal), side("EW"));
}

export function outcome({ picture: { result, belotes = [] }, sheet, replay }) {
  const row = (title, pair) => pair && [title, pair.NS, pair.EW];
  const ticks = (side) => "✓".repeat(belotes.filter(({ seat }) => side.includes(seat)).length);
  const rows = [
    row(say("Trick points"), result.points),
    row(say("Declarations"), result.declarations),
    belotes.length > 0 && row(say("Belote"), { NS: ticks("NS"), EW: ticks("EW") }),
    row(say("Score"), result.score),
  ];
  const winner = !replay && sheet.winner;
  return [
    winner &&
      element(
        "h1.winner",
        winner === "NS" ? say("You win the match!") : say("They win the match."),
      ),
    element("h2", OUTCOMES[result.outcome]),
    result.outcome !== "passed" && grid(["", SIDES.NS, SIDES.EW], rows.filter(Boolean)),
  ];
}

export function scoreSheet({ match, sheet }) {
  const line = ({ deal, contract, outcome, NS, EW }) => {
    const number = deal + 1;
    const link = {
      href: addressOf({ match, deal }),
      "aria-label": say("Review deal {number}", { number }),
    };
    const mark = element("span", { role: "img", "aria-label": OUTCOMES[outcome] }, MARKS[outcome]);
    const taken = contract
      ? [`${SEATS[contract.taker]} `, smallContract(contract), " ", mark]
      : OUTCOMES.passed;
    return [element("a", link, number), taken, NS, EW];
  };
  const total = ["", say("Total"), sheet.NS, sheet.EW];
  return panel(
    "sheet",
    say("Score sheet"),
    grid([say("Deal"), say("Contract"), SIDES.NS, SIDES.EW], [...sheet.lines.map(line), total]),
    sheet.held > 0 &&
      element("p.note", say("{held} points are held for the winner of the next deal.", sheet)),
  );
}
