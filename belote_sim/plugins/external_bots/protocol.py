"""The messages to a bot and its answers, each a line of JSON: see docs/other-languages.md."""

import json

from pydantic import BaseModel, ConfigDict, ValidationError

from belote_sim.errors import quoted
from belote_sim.game.rules import PackedRules
from belote_sim.plugins.external_bots.decisions import BIDS, CARDS, written_decisions
from belote_sim.plugins.external_bots.process import NoAnswer
from belote_sim.views.batch import BID_OPTIONS, Batch

# It rises when a bot of the last version could go wrong. A new key does not raise it.
VERSION = 1

_INDICES = {
    "bid": {bid: index for index, bid in enumerate(BIDS)},
    "play": {card: index for index, card in enumerate(CARDS)},
}
_RULES = [name for name, member in vars(PackedRules).items() if isinstance(member, property)]


class _Reply(BaseModel):
    model_config = ConfigDict(strict=True)

    protocol: int
    id: int
    answers: list[object]


class Questions:
    """The decisions of a batch, of which each message asks some."""

    def __init__(self, batch: Batch) -> None:
        self.kind = "bid" if batch.legal.shape[1] == BID_OPTIONS else "play"
        rules = batch.rules
        self._rules = {name: getattr(rules, name) for name in _RULES}
        self.decisions = written_decisions(batch, are_bids=self.kind == "bid")

    def message(self, number: int, decisions: list[str]) -> bytes:
        heading = {"protocol": VERSION, "id": number, "type": self.kind, "rules": self._rules}
        return f'{json.dumps(heading)[:-1]}, "decisions": [{",".join(decisions)}]}}'.encode()

    def indices_in(self, line: bytes, number: int, decisions: list[str]) -> list[int]:
        """The answers to a message. Whether they are legal is for the engine to say."""
        answers, known = _answers_in(line, number), _INDICES[self.kind]
        if len(answers) != len(decisions):
            raise NoAnswer(
                f"must give an answer for each decision: it gave {len(answers):,} "
                f"for {len(decisions):,}."
            )
        indices = []
        for answer, decision in zip(answers, decisions, strict=True):
            if not isinstance(answer, str) or answer not in known:
                wanted = 'a bid such as "H" or "pass"' if self.kind == "bid" else 'a card like "TH"'
                raise NoAnswer(f"answered {quoted(answer)}, not {wanted}, to:\n{decision}")
            indices.append(known[answer])
        return indices


def _answers_in(line: bytes, number: int) -> list[object]:
    try:
        reply = _Reply.model_validate_json(line)
    except ValidationError:
        raise NoAnswer(
            f"wrote {quoted(line.decode(errors='replace').strip())}, which is not a line like "
            f'{{"protocol": {VERSION}, "id": {number}, "answers": [...]}}. Its standard output is '
            "for answers alone: print anything else to standard error."
        ) from None
    if reply.protocol != VERSION:
        raise NoAnswer(
            f"speaks protocol {quoted(reply.protocol)}, and this belote-sim speaks {VERSION}."
        )
    if reply.id != number:
        raise NoAnswer(f"answered message {quoted(reply.id)} when it was asked message {number}.")
    return reply.answers
