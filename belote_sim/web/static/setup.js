// The choice of rules, which all screens share, and the start of a match.
import { element, redraw } from "../../render/static/dom.js";
import { LANGUAGE, say } from "../../render/static/words.js";
import { cardImage } from "./felt.js";
import { button, menu, panel } from "./parts.js";
import { ask, OFFER } from "./server.js";

const GAMES = {
  classic: say("Belote"),
  casual: say("Belote, with no duty to ruff"),
  ffb: say("Belote, federation rules"),
  contree: say("Contrée"),
  coinche: say("Coinche, with declarations"),
};
const DIRECTIONS = { clockwise: say("Clockwise"), counterclockwise: say("Counterclockwise") };
const CONTRACTS = { suits: say("Suits only"), all: say("With NT and AT") };
const LEVELS = {
  beginners: say("Beginner"),
  "club players": say("Club player"),
  "strong players": say("Strong player"),
};

export const chosenRules = {
  rules: OFFER.rules,
  contracts: OFFER.contracts,
  direction: OFFER.direction ?? (LANGUAGE === "fr" ? "counterclockwise" : "clockwise"),
};

export const chosenGame = () => OFFER.games[chosenRules.rules];
const gameInWords = (rules) => OFFER.games[rules]?.title || (GAMES[rules] ?? rules);
export function rulesInWords({ rules, contracts }) {
  const game = gameInWords(rules);
  return contracts === "all" ? say("{game}, with no trump and all trump", { game }) : game;
}
export const teamInWords = (team) => LEVELS[OFFER.levels[team]] ?? team;

export function rulesMenus(onChange) {
  const choose = (name) => (value) => {
    chosenRules[name] = value;
    onChange();
  };
  const games = Object.keys(OFFER.games).map((rules) => [rules, gameInWords(rules)]);
  return [
    menu("rules", say("Game"), games, chosenRules.rules, choose("rules")),
    menu(
      "contracts",
      say("Contracts"),
      Object.entries(CONTRACTS),
      chosenRules.contracts,
      choose("contracts"),
    ),
    menu(
      "direction",
      say("Play goes"),
      Object.entries(DIRECTIONS),
      chosenRules.direction,
      choose("direction"),
    ),
  ];
}

export async function newMatch(root) {
  const teams = { partner: OFFER.partner, opponents: OFFER.opponents };
  const { table } = (await ask("table")) ?? {};
  if (!table) return;

  async function start() {
    const revision = (await ask("table"))?.table.revision ?? table.revision;
    const answer = await ask("new-match", { revision, ...chosenRules, ...teams });
    if (answer) location.hash = "#play";
  }

  function draw() {
    const offered = chosenGame().teams[chosenRules.contracts];
    const teamMenu = (name, label) => {
      if (!offered.includes(teams[name])) teams[name] = offered[0];
      const options = offered.map((team) => [team, teamInWords(team)]);
      return menu(name, label, options, teams[name], (team) => {
        teams[name] = team;
      });
    };
    const isUnfinished = table.sheet && !table.sheet.winner;
    redraw(
      root,
      element(
        "div.welcome",
        element("div.fan", { "aria-hidden": true }, ["AS", "9H", "JH", "QH", "KH"].map(cardImage)),
        panel(
          "setup",
          null,
          element("h1", say("A new match")),
          element(
            "p",
            say(
              "Play with three bots. Ask for a hint at any turn, and see after each deal what you could have done better.",
            ),
          ),
          element(
            "div.menus",
            rulesMenus(draw),
            teamMenu("partner", say("Partner")),
            teamMenu("opponents", say("Opponents")),
          ),
          isUnfinished &&
            element(
              "p.note",
              say("This ends the match that is under way. Its finished deals are kept."),
            ),
          element(
            "div.actions",
            button("start", say("Deal the cards"), start, { isMain: true, isDefault: true }),
            isUnfinished && element("a.button", { href: "#play" }, say("Back to the match")),
          ),
        ),
      ),
    );
  }
  draw();
}
