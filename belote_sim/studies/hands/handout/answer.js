// Puts a piece of advice into words.
import { pip, smallCard } from "../../../render/static/cards.js";
import { element } from "../../../render/static/dom.js";
import { say } from "../../../render/static/words.js";
import { RUN } from "./bidder.js";

const LARGEST_GAIN = RUN.score ? 8 : 40; // beyond it, the model knows only which bid is right
// In units of the model's doubt. Its rare errors are large, so a clear bid is well beyond that.
const [CLEAR, LIKELY] = [1.8, 0.6];
const BIDS = {
  S: say("Take in spades"),
  H: say("Take in hearts"),
  D: say("Take in diamonds"),
  C: say("Take in clubs"),
  NT: say("Take no trump"),
  AT: say("Take all trump"),
  pass: say("Pass"),
};
const COUNTS = {
  S: (figures) =>
    say("By the index card, you count {count} in spades, and need {needed}.", figures),
  H: (figures) =>
    say("By the index card, you count {count} in hearts, and need {needed}.", figures),
  D: (figures) =>
    say("By the index card, you count {count} in diamonds, and need {needed}.", figures),
  C: (figures) => say("By the index card, you count {count} in clubs, and need {needed}.", figures),
};
const BONUSES = { belote: say("Belote"), face_up: say("Face up") };
const AMONG = {
  beginners: {
    take: say("Among beginners, such a hand usually takes."),
    pass: say("Among beginners, such a hand usually passes."),
  },
  "club players": {
    take: say("Among club players, such a hand usually takes."),
    pass: say("Among club players, such a hand usually passes."),
  },
  "strong players": {
    take: say("Among strong players, such a hand usually takes."),
    pass: say("Among strong players, such a hand usually passes."),
  },
};

function gauge(gain) {
  const marker = element("span.marker");
  marker.style.left = `${50 + 47 * Math.max(-1, Math.min(1, gain / LARGEST_GAIN))}%`;
  const ends = [element("span.pass", say("Pass")), element("span.take", say("Take"))];
  return element("div.gauge", { "aria-hidden": true }, ends, marker);
}

function term({ card, bonus, value }) {
  return element(
    "span.valued",
    bonus ? `${BONUSES[bonus]} +${value}` : [smallCard(card), ` ${value}`],
  );
}

function sureness({ gain, turn }) {
  if (Math.abs(gain) > CLEAR * turn.doubt) return say("It is clear");
  return Math.abs(gain) > LIKELY * turn.doubt ? say("It is likely") : say("It is close");
}

function gainInWords({ gain, turn }) {
  const size = Math.round(Math.abs(gain));
  const amount = size > LARGEST_GAIN ? `> ${LARGEST_GAIN}` : `${size} ± ${Math.ceil(turn.doubt)}`;
  if (RUN.score && gain > 0)
    return say("With this hand, taking wins {amount} more matches in 100 than passing.", {
      amount,
    });
  if (RUN.score)
    return say("With this hand, taking wins {amount} fewer matches in 100 than passing.", {
      amount,
    });
  if (gain > 0)
    return say("With this hand, taking gains {amount} points over passing.", { amount });
  return say("With this hand, taking loses {amount} points against passing.", { amount });
}

/** The hand's cell in the charts. More trumps than any line has go to the longest. */
export function cellOf({ cards, faceUp, trumps, position, round }) {
  const tops = [..."J9"]
    .filter((rank) => cards.includes(rank + trumps))
    .map((rank) => (faceUp === rank + trumps ? `${rank}↑` : rank));
  const others = cards.filter(([rank, suit]) => suit === trumps && !"J9".includes(rank));
  const sideAces = cards.filter(([rank, suit]) => suit !== trumps && rank === "A");
  const holding = [...tops, ...others.map(() => "x"), ""].join(" ");
  const lines = document
    .querySelectorAll(".chart")
    [position - 1].querySelectorAll("[data-holding]");
  const line = [...lines].find(({ dataset }) => holding.startsWith(`${dataset.holding} `));
  return line?.querySelectorAll("td")[4 * (round - 1) + sideAces.length];
}

/** The other levels are known only by the count and the chart, so only where those agree here. */
function dissent(advice) {
  const { counted, turn, bid, byCard } = advice;
  const takes = bid !== "pass";
  const other = takes ? "pass" : "take";
  const byChart = cellOf(advice)?.getAttribute(`data-${other}-among`)?.split(", ") ?? [];
  const byCount = (level) =>
    byCard === bid &&
    level in turn.needed_among &&
    counted.count >= turn.needed_among[level] !== takes;
  return Object.keys(AMONG)
    .filter((level) => byCount(level) || byChart.includes(level))
    .map((level) => AMONG[level][other]);
}

function answerWithoutASuit({ contract, gain, gain_high }) {
  const amount = `${Math.round(gain)} ± ${Math.ceil(gain_high - gain)}`;
  const words = RUN.score
    ? say("With such a hand, it wins {amount} more matches in 100 than a suit or a pass.", {
        amount,
      })
    : say("With such a hand, it gains {amount} points over a suit or a pass.", { amount });
  return [element("p.verdict", element("strong", BIDS[contract])), element("p.gain", words)];
}

export function answerTo(advice) {
  if (advice.noSuit) return answerWithoutASuit(advice.noSuit);
  const { bid, byCard, counted, faceUp, gain, turn } = advice;
  const isTested = turn.tables && turn.face_up_ranks.includes(faceUp[0]);
  const chartDiffers = cellOf(advice)?.classList.contains(bid === "pass" ? "take" : "pass");
  const notes = [
    turn.tables &&
      !isTested &&
      say("With such a face-up card, this turn hardly ever came in the simulation."),
    byCard !== bid && say("The index card bids otherwise here: it sees less of the hand."),
    chartDiffers && say("The chart bids otherwise: it gives the average of many hands."),
    ...dissent(advice),
  ];
  return [
    element(
      "p.verdict",
      element("strong", BIDS[bid], bid !== "pass" && pip(bid)),
      " ",
      element("span.closeness", isTested ? sureness(advice) : say("It is untested")),
    ),
    isTested && [gauge(gain), element("p.gain", gainInWords(advice))],
    element("p.counted", COUNTS[counted.trumps]({ count: counted.count, needed: turn.needed })),
    element("p.terms", counted.terms.map(term)),
    element("p.note", notes.filter(Boolean).join(" ")),
  ];
}
