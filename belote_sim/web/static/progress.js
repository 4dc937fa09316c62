// The loss a deal, over time.
import { element, redraw, shape } from "../../render/static/dom.js";
import { inFigures, LANGUAGE, say } from "../../render/static/words.js";
import { grid, panel } from "./parts.js";
import { addressOf } from "./review.js";
import { ask, send } from "./server.js";

const WINDOW = 10; // deals in the running average, and in the list of the latest
const [WIDTH, HEIGHT, LEFT, BELOW, EDGE] = [420, 230, 46, 40, 10];

const average = (deals) => deals.reduce((sum, { loss }) => sum + loss, 0) / deals.length;
const averageInFigures = (deals) => (deals.length ? inFigures(average(deals), 1) : "–");
const dayInWords = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(LANGUAGE, { dateStyle: "medium" });

function chart(deals) {
  const top = 10 * Math.ceil(deals.reduce((most, { loss }) => Math.max(most, loss), 1) / 10);
  const x = (number) => LEFT + ((number + 0.5) / deals.length) * (WIDTH - LEFT - EDGE);
  const y = (loss) => HEIGHT - BELOW - (loss / top) * (HEIGHT - BELOW - EDGE);
  const running = deals.map((_, number) => [
    x(number),
    y(average(deals.slice(Math.max(number + 1 - WINDOW, 0), number + 1))),
  ]);
  const level = (loss) => [
    shape("line", { x1: LEFT, x2: WIDTH - EDGE, y1: y(loss), y2: y(loss) }),
    shape("text", { x: LEFT - 14, y: y(loss) + 4 }, loss),
  ];
  const dot = ({ loss, was_helped }, number) =>
    shape(was_helped ? "circle.helped" : "circle", { cx: x(number), cy: y(loss), r: 3.5 });
  return shape(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("Are you losing less?") },
    [0, top / 2, top].map(level),
    [0, deals.length - 1].map((number) =>
      shape("text", { x: x(number), y: y(0) + 17 }, number + 1),
    ),
    shape("text", { x: (WIDTH + LEFT) / 2, y: HEIGHT - 4 }, say("Deals, in the order played")),
    shape("text", { transform: `translate(12 ${y(top / 2)}) rotate(-90)` }, say("Points lost")),
    deals.map(dot),
    shape("polyline", { points: running.join(" ") }),
  );
}

function byDay(deals) {
  const days = [...new Set(deals.map(({ day }) => day))].reverse();
  const line = (day) => {
    const own = deals.filter((deal) => deal.day === day);
    return [dayInWords(day), own.length, averageInFigures(own)];
  };
  return panel(
    "days",
    say("Day by day"),
    grid([say("Day"), say("Deals"), say("Loss a deal")], days.map(line)),
  );
}

function latest(deals) {
  const line = (each) => {
    const words = say("Match {match}, deal {deal}", { match: each.match + 1, deal: each.deal + 1 });
    return [element("a", { href: addressOf(each) }, words), inFigures(each.loss, 1)];
  };
  return panel(
    "latest",
    say("The latest deals"),
    grid([say("Deal"), say("Points lost")], deals.slice(-WINDOW).reverse().map(line)),
  );
}

export async function progress(root, signal) {
  const { deals: all } = (await ask("progress")) ?? {};
  if (!all) return;

  function draw() {
    const deals = all.filter(({ loss }) => loss !== null);
    const left = all.length - deals.length;
    const figure = (words, own) => element("p", element("b", averageInFigures(own)), words);
    const summary = panel(
      "progress",
      say("Are you losing less?"),
      element(
        "div.figures",
        figure(say("Loss a deal"), deals),
        figure(say("In the last ten"), deals.slice(-WINDOW)),
        figure(
          say("Without help"),
          deals.filter(({ was_helped }) => !was_helped),
        ),
      ),
      deals.length
        ? [
            chart(deals),
            element(
              "p.note",
              say(
                "A dot is what the review of one deal found that you lost. It is hollow if you had a hint or took a move back. The line is the average of the last ten.",
              ),
            ),
          ]
        : element("p", say("Finish a deal, and what your mistakes cost will show here.")),
      left > 0 && element("p.note", say("Deals not reviewed yet: {left}.", { left })),
    );
    redraw(
      root,
      element(
        "div.columns",
        summary,
        element("aside", deals.length > 0 && [byDay(deals), latest(deals)]),
      ),
    );
  }

  draw();
  for (const each of all.filter(({ loss }) => loss === null)) {
    if (signal.aborted) return;
    each.loss = (await send("review", { match: each.match, deal: each.deal })).loss ?? null;
    draw();
  }
}
