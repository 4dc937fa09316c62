// The match. The page asks for each bot's move in turn, at a pace that a person can follow.
import { nameOf } from "../../render/static/cards.js";
import { element, redraw } from "../../render/static/dom.js";
import { say } from "../../render/static/words.js";
import { callPad } from "./calls.js";
import { auction, declarations, felt, lastTrick } from "./felt.js";
import { button, callInWords, ME, menu, panel, SEATS, told } from "./parts.js";
import { addressOf, faultList } from "./review.js";
import { outcome, scoreLine, scoreSheet } from "./score.js";
import { ask, send, tell } from "./server.js";
import { teamInWords } from "./setup.js";

const PACES = [
  ["900", say("Calm")],
  ["500", say("Brisk")],
  ["0", say("Instant")],
]; // milliseconds
const pace = () => localStorage.getItem("pace") ?? "500";

function turnInWords({ turn, is_bidding }) {
  if (turn === ME) return is_bidding ? say("Your turn to speak.") : say("Your turn to play.");
  return turn && say("{seat} is thinking…", { seat: SEATS[turn] });
}

/** For a screen reader. */
function announce(picture) {
  const last = picture.played?.at(-1) ?? picture.calls.at(-1);
  const move =
    last && `${SEATS[last.seat]}, ${last.card ? nameOf(last.card) : callInWords(last.call)}.`;
  const mine = picture.turn === ME && turnInWords(picture);
  document.getElementById("spoken").textContent = [move, mine].filter(Boolean).join(" ");
}

export function play(root, signal) {
  let table = null;
  let hint = null;
  let review = null;
  let isStuck = false; // a bot's move was refused
  let timer = null;

  function take(answer) {
    if (!answer || signal.aborted || answer.table.revision <= table?.revision) return;
    [table, hint, review, isStuck] = [answer.table, answer.hint, null, false];
    const { picture } = table;
    if (!picture) return location.replace("#new");
    draw(!hint);
    announce(picture);
    clearTimeout(timer);
    if (picture.result) {
      fetchReview(table);
    } else if (picture.turn !== ME) {
      const followsATrick = picture.last_trick && !picture.trick.cards.length;
      timer = setTimeout(letABotMove, pace() * (followsATrick ? 2.2 : 1));
    }
    if (hint) root.querySelector(".hint").scrollIntoView({ block: "nearest" });
  }

  async function letABotMove() {
    const answer = await ask("bot-move", { revision: table.revision });
    isStuck = !answer;
    if (isStuck) draw();
    take(answer);
  }

  async function act(action, more) {
    tell("");
    take(await ask(action, { revision: table.revision, ...more }));
  }

  async function fetchReview(asked) {
    const { match, deal, replay } = asked;
    const answer = await send("review", { match, deal, replay });
    if (table !== asked) return;
    review = answer;
    draw();
  }

  function onMove(move) {
    if (table.picture.turn !== ME) tell(say("It is not your turn."));
    else act("move", { move });
  }

  function onCard(card) {
    if (table.picture.is_bidding) tell(say("The auction is not over."));
    else onMove(card);
  }

  function goingOn(isMain) {
    const options = { isMain, isDefault: isMain };
    if (table.replay) return button("go-on", say("Back to the match"), () => act("go-on"), options);
    if (!table.sheet.winner) return button("go-on", say("Next deal"), () => act("go-on"), options);
    return element(
      "a.button.main",
      { href: "#new", "data-key": "go-on", "data-default": true },
      say("A new match"),
    );
  }

  function controls() {
    const { picture } = table;
    const isMine = picture.turn === ME;
    return [
      element(
        "p.turn",
        { "data-mine": isMine, "data-default": !isMine, tabindex: -1 },
        turnInWords(picture),
      ),
      isMine && picture.is_bidding && callPad(picture, onMove, hint?.best),
      element(
        "div.actions",
        button("hint", say("Hint"), () => act("hint"), { isOff: !isMine }),
        button("take-back", say("Take back"), () => act("take-back"), {
          isOff: !table.may_take_back,
        }),
        isStuck && button("retry", say("Ask the bot again"), letABotMove),
        table.replay > 0 && goingOn(false),
      ),
    ];
  }

  function ending() {
    const stepping = element(
      "a.button",
      { href: addressOf(table), "data-key": "steps" },
      say("Step through the deal"),
    );
    return panel("ending", null, outcome(table), element("div.actions", goingOn(true), stepping));
  }

  function settings() {
    const [partner, opponents] = [table.partner, table.opponents].map(teamInWords);
    return panel(
      "settings",
      null,
      element("p.note", say("Partner: {partner}. Opponents: {opponents}.", { partner, opponents })),
      element(
        "div.actions",
        menu("pace", say("Pace"), PACES, pace(), (value) => localStorage.setItem("pace", value)),
        element("a.button", { href: "#new", "data-key": "new" }, say("A new match")),
      ),
    );
  }

  function draw(isLive = false) {
    const { picture } = table;
    const toTurn = (turn) => location.assign(addressOf(table, turn));
    const cloth = felt(picture, { onCard, best: hint?.best, isLive });
    const replayNote = element("p.score-line", say("A replay: it does not count for the match."));
    redraw(
      root,
      element(
        "div.columns",
        { "data-revision": table.revision },
        element(
          "div",
          table.replay ? replayNote : scoreLine(table.sheet),
          cloth,
          picture.result ? ending() : controls(),
        ),
        element(
          "aside",
          hint && panel("hint", say("Hint"), told(hint)),
          picture.result && faultList(review, toTurn),
          declarations(picture),
          !picture.result && lastTrick(picture),
          auction(picture),
          !table.replay && scoreSheet(table),
          settings(),
        ),
      ),
    );
  }

  const look = async () => take(await ask("table"));
  addEventListener("focus", look, { signal });
  signal.onabort = () => clearTimeout(timer);
  look();
}
