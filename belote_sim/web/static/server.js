// Talks to the server, and tells the player when it refuses or is slow.
import { LANGUAGE, say } from "../../render/static/words.js";

export const OFFER = JSON.parse(document.getElementById("offer").textContent);

const PATIENCE = 600; // milliseconds
const notice = document.getElementById("notice");
const waiting = document.getElementById("waiting");
const pending = new Set();

export function tell(words) {
  notice.textContent = words;
}
notice.onclick = () => tell("");

const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

async function explainTheWait(request) {
  await pause(PATIENCE);
  while (pending.has(request)) {
    const status = await fetch("api/status").then(
      (answer) => answer.json(),
      () => null,
    );
    if (!pending.has(request)) return;
    waiting.textContent = status?.is_compiling
      ? say("Compiling the bots. This happens only the first time, and can take a minute.")
      : say("Thinking…");
    await pause(PATIENCE);
  }
}

/** The server's answer, which may be only a `refusal`. */
export async function send(action, body = {}) {
  const request = fetch(`api/${action}?lang=${LANGUAGE}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  pending.add(request);
  explainTheWait(request);
  try {
    return await (await request).json();
  } catch {
    return { refusal: say("The table does not answer. Start belote-sim play again, and reload.") };
  } finally {
    pending.delete(request);
    if (!pending.size) waiting.textContent = "";
  }
}

/** The answer, or null once the player has been told why there is none. */
export async function ask(action, body) {
  const answer = await send(action, body);
  if (answer.refusal) tell(answer.refusal);
  return answer.refusal ? null : answer;
}
