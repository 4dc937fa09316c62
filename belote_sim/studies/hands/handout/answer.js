// Puts a piece of advice into words and onto the page.
const CLOSE = 2; // a bid is close if this much more or less in the count would change it
const GAUGE = 20; // the gauge spans this many counts on either side of the threshold

function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function pip(suit) {
  const made = element("span", `pip suit-${suit}`);
  made.innerHTML = `<svg aria-hidden="true"><use href="#${suit}"/></svg>`;
  return made;
}

function nameOf([rank, suit]) {
  return fill(WORDS.card_name[suit], { rank: WORDS.rank_name[rank] });
}

function gauge(spare) {
  const marker = element("span", "marker");
  const share = Math.max(-1, Math.min(1, (spare + 0.5) / GAUGE));
  marker.style.left = `${50 + 47 * share}%`;
  const ends = ["pass", "take"].map((end) => element("span", end, WORDS.chart[end]));
  const made = element("div", "gauge", ...ends, marker);
  made.setAttribute("aria-hidden", "true");
  return made;
}

function term({ card, bonus, value }) {
  if (bonus) return element("span", "valued", `${WORDS.answer[bonus]} +${value}`);
  const face = element("span", `small-card suit-${card[1]}`, WORDS.rank[card[0]], pip(card[1]));
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", nameOf(card));
  return element("span", "valued", face, ` ${value}`);
}

/** What happened to the hands of the study that had this count at this turn. */
function experience({ count, turn, faceUp }) {
  if (turn.luck === null) return [WORDS.answer.rough];
  if (!turn.face_up_ranks.includes(faceUp[0])) return [WORDS.answer.rare_face_up];
  if (!turn.measured[count]) return [];
  const [gain, luck, made] = turn.measured[count];
  const outcome = (gain > 0 ? "gains" : "loses") + (RUN.score ? "_at_score" : "");
  const sentence = WORDS.answer[Math.abs(gain) <= luck ? "even" : outcome];
  return [fill(sentence, { gain: Math.abs(gain), luck, made })];
}

/** The hand's cell in the charts, if they have a line for its trumps. */
function cellOf({ hand, faceUp, trumps, position, round }) {
  const cards = [...hand, faceUp];
  const tops = [..."J9"]
    .filter((rank) => cards.includes(rank + trumps))
    .map((rank) => (faceUp === rank + trumps ? `${rank}↑` : rank));
  const others = cards.filter(([rank, suit]) => suit === trumps && !"J9".includes(rank));
  const sideAces = cards.filter(([rank, suit]) => suit !== trumps && rank === "A");
  const holding = [...tops, ...others.map(() => "x")].join(" ");
  const chart = document.querySelectorAll(".chart")[position - 1];
  return chart.querySelectorAll(`[data-holding="${holding}"] td`)[4 * (round - 1) + sideAces.length];
}

/** A sentence if the chart is sure of the other bid. */
function secondOpinion(advice) {
  const [other, sentence] = advice.bid === "pass" ? ["take", "chart_takes"] : ["pass", "chart_passes"];
  return cellOf(advice)?.classList.contains(other) ? [WORDS.answer[sentence]] : [];
}

/** A sentence for each level of play at which the other bid is right, by the count or by the chart. */
function dissent(advice) {
  const { count, turn, bid } = advice;
  const takes = bid !== "pass";
  const other = takes ? "pass" : "take";
  const byChart = cellOf(advice)?.getAttribute(`data-${other}-among`)?.split(", ") ?? [];
  return Object.keys(WORDS.level).flatMap((level) => {
    const needed = turn.needed_among[level];
    if (needed !== undefined && count >= needed !== takes) {
      return fill(WORDS[`would_${other}`][level], { needed });
    }
    return byChart.includes(level) ? WORDS[`usually_${other}`][level] : [];
  });
}

function answerTo(advice) {
  const { bid, trumps, count, turn, terms } = advice;
  const spare = count - turn.needed;
  const closeness = -CLOSE <= spare && spare < CLOSE ? "close" : "clear";
  const verdict = element("strong", "", WORDS.bid[bid], ...(bid === "pass" ? [] : [pip(bid)]));
  return [
    element("p", "verdict", verdict, " ", element("span", "closeness", WORDS.answer[closeness])),
    gauge(spare),
    element("p", "counted", fill(WORDS.counted[trumps], { count, needed: turn.needed })),
    element("p", "terms", ...terms.map(term)),
    element("p", "note", [experience, secondOpinion, dissent].flatMap((of) => of(advice)).join(" ")),
  ];
}
