"""`belote-sim new`."""

from __future__ import annotations

from belote_sim.commands.options import STRATEGIES
from belote_sim.commands.request import Request, argument, option
from belote_sim.errors import InputError, unknown

FORMS = ("compiled", "python", "class", "batch")  # each has a starter in this folder


class New(Request[None]):
    """Write a starter plug-in."""

    topic = STRATEGIES
    json_help = None

    file: str = argument("Where to write it; - is standard output.", "FILE")
    form: str = option("The way in which it is written.", "|".join(FORMS), default="compiled")

    def answer(self) -> None:
        from importlib import resources
        from pathlib import Path

        from belote_sim.storage.files import output_file

        if (form := self.form.lower()) not in FORMS:
            raise unknown("form", form, FORMS)
        if self.file != "-" and Path(self.file).expanduser().exists():
            raise InputError(f"{self.file} exists already. Choose another name.")
        starter = resources.files(__name__) / f"{form}.txt"
        with output_file(self.file) as stream:
            stream.write(starter.read_text(encoding="utf-8"))

    def print_answer(self, as_json: bool) -> None:
        import oslex

        from belote_sim.commands.console import tell

        self.answer()
        tell(f"Wrote {self.file}. Next: belote-sim check {oslex.quote(self.file)}")
