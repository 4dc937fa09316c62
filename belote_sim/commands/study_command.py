"""A request that is answered by playing its study."""

from belote_sim.commands.options import Found, StudyRequest


class StudyCommand(StudyRequest[Found]):
    """Its study is the one in the `study.py` beside it, which `--help` does not wait for."""

    def answer(self) -> Found:
        from belote_sim.commands.running import checked_study, run_study

        return run_study(checked_study(self), self)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import print_run

        print_run(self, as_json)
