// Shows the screen that the address names, as in "#review/0/3/0". Each draws into an element of its
// own, and its signal tells it that the player has left.
import { element } from "../../render/static/dom.js";
import { askAboutADeal, askAboutATurn } from "./ask.js";
import { play } from "./play.js";
import { practise, sheet } from "./practise.js";
import { progress } from "./progress.js";
import { review } from "./review.js";
import { tell } from "./server.js";
import { newMatch } from "./setup.js";

// With the link of the menu that each belongs to.
const SCREENS = new Map([
  ["play", [play, "#play"]],
  ["new", [newMatch, "#play"]],
  ["review", [review, "#play"]],
  ["ask", [askAboutATurn, "#ask"]],
  ["last-night", [askAboutADeal, "#ask"]],
  ["practise", [practise, "#practise"]],
  ["sheet", [sheet, "#practise"]],
  ["progress", [progress, "#progress"]],
]);
let visit = null;

function show() {
  const [name, ...numbers] = location.hash.slice(1).split("/");
  const [screen, menu] = SCREENS.get(name) ?? SCREENS.get("play");
  const root = element("div.screen", { tabindex: -1 });
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === menu ? "page" : null;
  }
  document.getElementById("language").hash = location.hash;
  document.querySelector("main").replaceChildren(root);
  root.focus({ preventScroll: true });
  scrollTo(0, 0);
  tell("");
  visit?.abort();
  visit = new AbortController();
  screen(root, visit.signal, ...numbers.map(Number));
}

addEventListener("hashchange", show);
show();
