"""`belote-sim new`."""

from __future__ import annotations

from belote_sim.commands.options import STRATEGIES, TakesRules
from belote_sim.commands.request import Request, argument, option
from belote_sim.errors import InputError, unknown

FORMS = ("compiled", "python", "class", "batch", "javascript")  # each has a starter in this folder
_OF_JAVASCRIPT = (".js", ".mjs", ".cjs")


class New(TakesRules, Request[None]):
    """Write a starter plug-in, or a bot in JavaScript.

    With the rules contree or coinche, it bids by that auction. The one in JavaScript knows both.
    """

    topic = STRATEGIES
    json_help = None

    file: str = argument("Where to write it; - is standard output.", "FILE")
    form: str | None = option(
        "The way in which it is written. If absent: javascript for a .js file, and else compiled.",
        "|".join(FORMS),
        default=None,
    )

    def _form(self) -> str:
        if self.form is None:
            return "javascript" if self.file.lower().endswith(_OF_JAVASCRIPT) else "compiled"
        if (form := self.form.lower()) not in FORMS:
            raise unknown("form", form, FORMS)
        return form

    def answer(self) -> None:
        from importlib import resources
        from pathlib import Path

        from belote_sim.notation.rules import parse_rules
        from belote_sim.runs.storage.files import output_file

        name = self._form()
        if parse_rules(self.rules).packed.is_contree and name != "javascript":
            name = f"contree_{name}"
        starter = resources.files(__name__) / f"{name}.txt"
        if self.file != "-" and Path(self.file).expanduser().exists():
            raise InputError(f"{self.file} exists already. Choose another name.")
        with output_file(self.file) as stream:
            stream.write(starter.read_text(encoding="utf-8"))

    def print_answer(self, as_json: bool) -> None:
        import oslex

        from belote_sim.commands.console import tell

        self.answer()
        if self.file == "-":
            return
        checked = [self.file]
        if self._form() == "javascript":
            checked = ["--bot", f"mine=node {oslex.quote(self.file)}"]
        tell(f"Wrote {self.file}. Next: belote-sim check {oslex.join(checked)}")
