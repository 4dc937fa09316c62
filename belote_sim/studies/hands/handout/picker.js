// Lets a player choose five cards and the face-up card, by touch or by keyboard.
const RANKS = [..."789TJQKA"];
const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const FACE_UP = 5; // its place in `chosen`, after the five cards of the hand
const chosen = Array(FACE_UP + 1).fill(null);
const byId = (id) => document.getElementById(id);

function faceOf(card) {
  return [element("span", `index suit-${card[1]}`, WORDS.rank[card[0]]), pip(card[1])];
}

/** A card goes to the first empty place, or else replaces the face-up card. A second tap undoes it. */
function tap(card) {
  if (chosen.includes(card)) chosen[chosen.indexOf(card)] = null;
  else chosen[chosen.includes(null) ? chosen.indexOf(null) : FACE_UP] = card;
  show();
}

const places = chosen.map((_, place) => {
  const button = element("button", "card");
  button.onclick = () => chosen[place] && tap(chosen[place]);
  byId(place === FACE_UP ? "face-up" : "hand").append(button);
  return button;
});

// The pack is one stop of the Tab key, and the arrows move inside it.
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };
const pack = PACK.map((card, number) => {
  const button = element("button", "card", ...faceOf(card));
  button.dataset.card = card;
  button.tabIndex = number === 0 ? 0 : -1;
  button.onclick = () => tap(card);
  button.onfocus = () => pack.forEach((each) => (each.tabIndex = each === button ? 0 : -1));
  button.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    pack.at((number + ARROWS[event.key]) % pack.length).focus();
  };
  return button;
});

function showCards() {
  places.forEach((button, place) => {
    const card = chosen[place];
    const label = card ? fill(WORDS.picker.remove, { card: nameOf(card) }) : WORDS.picker.empty;
    button.replaceChildren(...(card ? faceOf(card) : []));
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-disabled", !card);
    button.tabIndex = card ? 0 : -1;
    button.classList.toggle("next", place === chosen.indexOf(null));
  });
  pack.forEach((button, number) => {
    const card = PACK[number];
    const isFaceUp = card === chosen[FACE_UP];
    const name = nameOf(card);
    button.setAttribute("aria-label", isFaceUp ? fill(WORDS.picker.is_face_up, { card: name }) : name);
    button.setAttribute("aria-pressed", chosen.includes(card));
    button.classList.toggle("up", isFaceUp);
  });
}

function show() {
  showCards();
  document.querySelector(".chart .here")?.classList.remove("here");
  const answer = byId("answer");
  const hand = chosen.slice(0, FACE_UP).filter(Boolean);
  if (chosen.includes(null)) {
    const next = WORDS.picker[hand.length < FACE_UP ? "choose_hand" : "choose_face_up"];
    const soFar = hand.length ? fill(WORDS.picker.chosen, { chosen: hand.length }) : "";
    answer.replaceChildren(element("p", "prompt", next), element("p", "note", soFar));
    delete answer.dataset.bid;
    return;
  }
  const { position, round } = byId("turn").elements;
  const advice = advise(hand, chosen[FACE_UP], Number(position.value), Number(round.value));
  answer.replaceChildren(...answerTo(advice));
  answer.dataset.bid = advice.bid;
  cellOf(advice)?.classList.add("here");
}

byId("deal").onclick = () => {
  const left = [...PACK];
  for (const place of chosen.keys()) {
    [chosen[place]] = left.splice(Math.floor(Math.random() * left.length), 1);
  }
  show();
};
byId("restart").onclick = () => {
  chosen.fill(null);
  show();
};
byId("print").onclick = () => print();
byId("turn").onchange = show;
byId("pack").append(...pack);
byId("picker").hidden = false;
show();
