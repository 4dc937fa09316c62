"""A request that is answered by playing its study."""

from collections.abc import Callable

from belote_sim.commands.options import Found, StudyRequest


class StudyCommand(StudyRequest[Found]):
    """Its study is the one in the `study.py` beside it, which `--help` does not wait for."""

    def _compiled_ahead(self) -> Callable[[], object] | None:
        """What a second process may compile in a first run."""
        return None

    def answer(self) -> Found:
        from belote_sim.commands.running import checked_study, run_study, second_compiler

        with second_compiler(self._compiled_ahead(), self.workers):
            return run_study(checked_study(self), self)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import print_run

        print_run(self, as_json)
