// The quiz, and a sheet of problems to print.
import { smallCard } from "../../render/static/cards.js";
import { element, redraw } from "../../render/static/dom.js";
import { inFigures, say } from "../../render/static/words.js";
import { asHeld, auction, cardImage, declarations, felt, playSoFar } from "./felt.js";
import {
  button,
  callInWords,
  menu,
  panel,
  SEATS,
  smallCall,
  smallContract,
  smallMove,
  told,
  withCards,
} from "./parts.js";
import { ask, tell } from "./server.js";
import { chosenRules, rulesInWords, rulesMenus } from "./setup.js";

const KINDS = [
  ["bid", say("Bidding")],
  ["lead", say("Leading")],
  ["play", say("Card play")],
];
const ON_A_SHEET = 6;
const MOST_SEARCHES = 12; // for one problem
let kind = "";

function kindMenu() {
  return menu("kind", say("Problems"), [["", say("Of every kind")], ...KINDS], kind, (chosen) => {
    kind = chosen;
  });
}

/** The answer to the first search that finds a problem. Without a chosen kind, the kinds go round. */
async function search(action, number, signal, rules = chosenRules) {
  for (let tries = 0; tries < MOST_SEARCHES && !signal.aborted; tries++) {
    const answer = await ask(action, { ...rules, kind: kind || KINDS[number % KINDS.length][0] });
    if (!answer || answer.is_found) return answer;
  }
  if (!signal.aborted) tell(say("No problem with a sure answer turned up. Try again."));
  return null;
}

function questionOf({ is_bidding, played }) {
  if (is_bidding) return say("What do you bid?");
  return played.length ? say("What do you play?") : say("What do you lead?");
}

function verdict({ picture, choice, answer, losses }) {
  const loss = inFigures(losses[choice], 1);
  const words = losses[choice]
    ? say("Not the best. Points lost: {loss}.", { loss })
    : say("Right!");
  const title = [smallMove(choice, picture.is_bidding), " ", words];
  return panel(losses[choice] ? "verdict.wrong" : "verdict.right", title, told(answer));
}

export async function practise(root, signal) {
  let quiz = null;
  let isSearching = false;

  function take(answer) {
    quiz = answer?.quiz ?? quiz;
    if (quiz) draw();
  }

  async function next() {
    if (isSearching) return;
    isSearching = true;
    tell("");
    draw();
    const answer = await search("new-problem", quiz.answered, signal);
    isSearching = false;
    take(answer);
    root.querySelector("[data-default]")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  async function choose(move) {
    tell("");
    take(await ask("choose", { problem: quiz.problem.number, move }));
    root.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  }

  function posed(problem) {
    const { picture, choices, choice, answer } = problem;
    const call = (move, number) =>
      element(
        "button",
        {
          "data-call": move,
          "data-default": number === 0,
          "aria-label": callInWords(move),
          onclick: () => choose(move),
        },
        smallCall(move),
      );
    return [
      felt(picture, { onCard: !choice && !picture.is_bidding && choose, best: answer?.best }),
      !choice && element("p.turn", { "data-mine": true }, questionOf(picture)),
      !choice && picture.is_bidding && element("div.actions", choices.map(call)),
      choice && verdict(problem),
    ];
  }

  function draw() {
    const { problem, answered, right } = quiz;
    const isOpen = problem && !problem.choice;
    const lost = inFigures(quiz.lost, 1);
    const words = isSearching ? say("Looking for a problem…") : say("A new problem");
    redraw(
      root,
      element(
        "div.columns",
        element(
          "div",
          element(
            "p.score-line",
            say("Right: {right} of {answered}. Points lost: {lost}.", { right, answered, lost }),
          ),
          problem
            ? posed(problem)
            : panel(
                "intro",
                say("Practise"),
                say(
                  "Each problem comes from a real deal. Its answer is sure, and a club player would miss it.",
                ),
              ),
          element(
            "div.actions",
            button(`next-${problem?.number}`, words, next, { isMain: !isOpen, isDefault: !isOpen }),
          ),
        ),
        element(
          "aside",
          problem && [
            auction(problem.picture),
            playSoFar(problem.picture),
            declarations(problem.picture),
          ],
          panel(
            "settings",
            null,
            element("div.menus", rulesMenus(draw), kindMenu()),
            element(
              "div.actions",
              element("a.button", { href: "#sheet" }, say("A sheet to print")),
            ),
          ),
        ),
      ),
    );
  }

  take(await ask("quiz"));
}

function onPaper({ picture }, number) {
  const { contract, dealer, belotes = [] } = picture;
  return element(
    "article",
    element("h2", `${number + 1}. `, questionOf(picture)),
    element("div.held", asHeld(picture).map(cardImage)),
    element(
      "p",
      say("Dealer: {seat}.", { seat: SEATS[dealer] }),
      contract && [
        " ",
        say("Taker: {seat}.", { seat: SEATS[contract.taker] }),
        " ",
        smallContract(contract),
      ],
      belotes.map(({ seat, cards }) => [
        " ",
        say("Belote: {seat}.", { seat: SEATS[seat] }),
        " ",
        cards.map(smallCard),
      ]),
    ),
    element("div.known", auction(picture), playSoFar(picture), declarations(picture)),
  );
}

function overleaf({ picture, answer, losses }, number) {
  const loss = ([move, points]) =>
    element("span", smallMove(move, picture.is_bidding), ` ${inFigures(points, 1)}`);
  return element(
    "article",
    element("h2", `${number + 1}. `, smallMove(answer.best, picture.is_bidding)),
    element("p", withCards(answer.finding)),
    element("p.cards", say("Points lost:"), Object.entries(losses).map(loss)),
  );
}

export function sheet(root, signal) {
  let problems = [];
  let made = null; // the rules of those problems
  let isSearching = false;

  async function make() {
    if (isSearching) return;
    [problems, made, isSearching] = [[], { ...chosenRules }, true];
    tell("");
    while (isSearching) {
      draw();
      const answer = await search("for-a-sheet", problems.length, signal, made);
      if (answer) problems.push(answer.problem);
      isSearching = Boolean(answer) && problems.length < ON_A_SHEET;
    }
    draw();
  }

  function draw() {
    const progress = { found: problems.length, wanted: ON_A_SHEET };
    const game = made && rulesInWords(made);
    const side = (name, title, one) =>
      element(`section.paper.${name}`, element("h1", title), element("div", problems.map(one)));
    redraw(
      root,
      panel(
        "form.screen-only",
        say("A sheet to print"),
        element("p", say("Six problems, with the answers overleaf. Print it on both sides.")),
        element("div.menus", rulesMenus(draw), kindMenu()),
        element(
          "div.actions",
          button(
            "make",
            isSearching ? say("Found: {found} of {wanted}…", progress) : say("Make a sheet"),
            make,
            { isMain: true },
          ),
          button("print", say("Print"), () => print(), { isOff: isSearching || !problems.length }),
        ),
      ),
      problems.length > 0 && [
        side("problems", say("{game}: problems. You sit South.", { game }), onPaper),
        side("answers", say("The answers"), overleaf),
      ],
    );
  }
  draw();
}
