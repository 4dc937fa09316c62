// Answers as soon as five cards and the face-up card are chosen.
import { element, redraw } from "../../../render/static/dom.js";
import { Picker } from "../../../render/static/picker.js";
import { say } from "../../../render/static/words.js";
import { answerTo, cellOf } from "./answer.js";
import { advise, RUN } from "./bidder.js";

const byId = (id) => document.getElementById(id);
const picker = new Picker(
  [
    { name: "hand", title: say("Your five cards"), size: 5 },
    { name: "face_up", title: say("Face up"), size: 1 },
  ],
  show,
);

function prompt() {
  const chosen = picker.cards("hand").filter(Boolean).length;
  return [
    element(
      "p.prompt",
      picker.isFull("hand") ? say("Now tap the face-up card.") : say("Tap your five cards."),
    ),
    chosen > 0 &&
      element(
        "p.note",
        say("You have chosen {chosen} of 5. Tap a card again to put it back.", { chosen }),
      ),
  ];
}

function show() {
  document.querySelector(".chart .here")?.classList.remove("here");
  const answer = byId("answer");
  if (!picker.isFull("hand") || !picker.isFull("face_up")) {
    delete answer.dataset.bid;
    return redraw(answer, prompt());
  }
  const [[rank, suit]] = picker.cards("face_up");
  if (RUN.forced_take === "jack" && rank === "J") {
    answer.dataset.bid = suit;
    return redraw(answer, element("p.prompt", say("With a jack face up, the forehand must take.")));
  }
  const { position, round } = byId("turn").elements;
  const advice = advise(
    picker.cards("hand"),
    ...picker.cards("face_up"),
    Number(position.value),
    Number(round.value),
  );
  redraw(answer, answerTo(advice));
  answer.dataset.bid = advice.bid;
  if (!advice.noSuit) cellOf(advice)?.classList.add("here");
}

byId("deal").onclick = () => picker.fillAtRandom();
byId("restart").onclick = () => {
  byId("turn").reset();
  picker.fill([]);
};
byId("print").onclick = () => print();
byId("turn").onchange = show;
byId("picker").prepend(picker.element);
byId("picker").hidden = false;
show();
