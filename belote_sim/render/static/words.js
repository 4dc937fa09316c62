// The catalogue's sentences, which the page carries. See `belote_sim/language.py`.
const TRANSLATIONS = JSON.parse(document.getElementById("words").textContent);

export const LANGUAGE = document.documentElement.lang;

export function say(sentence, blanks = {}) {
  return (TRANSLATIONS[sentence] ?? sentence).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export function sayAs(context, words) {
  return TRANSLATIONS[`${context}\x04${words}`] ?? words;
}

export function inFigures(number, decimals = 0) {
  return number.toLocaleString(LANGUAGE, { maximumFractionDigits: decimals });
}
