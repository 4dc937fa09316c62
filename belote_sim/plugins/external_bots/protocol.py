"""The messages to a bot and its answers, each a line of JSON: see docs/other-languages.md."""

import json
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from belote_sim.errors import quoted
from belote_sim.game.rules import PackedRules
from belote_sim.plugins.external_bots.decisions import BIDS, CALLS, CARDS, written_decisions
from belote_sim.plugins.external_bots.process import NoAnswer
from belote_sim.views.auction import AuctionView
from belote_sim.views.batch import Batch
from belote_sim.views.bidding import BidView
from belote_sim.views.playing import PlayView
from belote_sim.views.words import view_of

# It rises when a bot of the last version could go wrong. A new key does not raise it.
VERSION = 1

_RULES = [name for name, member in vars(PackedRules).items() if isinstance(member, property)]
_RULES_OF_CONTREE = (
    *("is_contree", "only_the_bid_scores", "base", "only_the_bid_is_doubled"),
    *("redouble", "capot_bid", "beat_defence"),
)


class _Asking(NamedTuple):
    type: str
    answers: tuple[str, ...]  # by index
    wanted: str


_ASKING: dict[type, _Asking] = {
    BidView: _Asking("bid", BIDS, 'a bid such as "H" or "pass"'),
    AuctionView: _Asking("bid", CALLS, 'a bid of Contrée such as "80H", "double" or "pass"'),
    PlayView: _Asking("play", CARDS, 'a card like "TH"'),
}


class _Reply(BaseModel):
    model_config = ConfigDict(strict=True)

    protocol: int
    id: int
    answers: list[object]
    repeatable: bool = True
    contracts: str = "suits"


class Questions:
    """The decisions of a batch, of which each message asks some."""

    def __init__(self, batch: Batch) -> None:
        self.kind, answers, self._wanted = _ASKING[type(view_of(batch))]
        self._indices = dict(zip(answers, range(batch.legal.shape[1]), strict=False))
        self.is_repeatable = True  # until an answer says that the bot is not
        rules = batch.rules
        names = (name for name in _RULES if rules.is_contree or name not in _RULES_OF_CONTREE)
        self._rules = {name: getattr(rules, name) for name in names}
        self.decisions = written_decisions(batch)

    def message(self, number: int, decisions: list[str]) -> bytes:
        heading = {"protocol": VERSION, "id": number, "type": self.kind, "rules": self._rules}
        return f'{json.dumps(heading)[:-1]}, "decisions": [{",".join(decisions)}]}}'.encode()

    def indices_in(self, line: bytes, number: int, decisions: list[str]) -> list[int]:
        """The answers to a message. Whether they are legal is for the engine to say."""
        reply, known = _reply_in(line, number), self._indices
        answers, self.is_repeatable = reply.answers, self.is_repeatable and reply.repeatable
        if self._rules["has_all_contracts"] and reply.contracts != "all":
            raise NoAnswer(
                "was written for suits, and the rules have contracts=all. Once it handles the "
                'trump_suit "NT" and "AT", add "contracts": "all" to each of its answers.'
            )
        if len(answers) != len(decisions):
            raise NoAnswer(
                f"must give an answer for each decision: it gave {len(answers):,} "
                f"for {len(decisions):,}."
            )
        indices = []
        for answer, decision in zip(answers, decisions, strict=True):
            if not isinstance(answer, str) or answer not in known:
                raise NoAnswer(f"answered {quoted(answer)}, not {self._wanted}, to:\n{decision}")
            indices.append(known[answer])
        return indices


def _reply_in(line: bytes, number: int) -> _Reply:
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
    return reply
