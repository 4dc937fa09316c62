"""Plays `hands` and writes its handout. A wrong file or language is refused before any play."""

from pathlib import Path

from belote_sim.commands.options import StudyRequest
from belote_sim.commands.running import checked_study, run_study
from belote_sim.language import parse_language
from belote_sim.runs.storage.files import output_file
from belote_sim.studies.hands.result import HandsResult


def run_with_handout(
    request: StudyRequest[HandsResult], handout: str | Path | None, lang: str | None
) -> HandsResult:
    study = checked_study(request)
    if handout is None:
        return run_study(study, request)

    from belote_sim.studies.hands.handout.page import as_html

    lang = parse_language("en" if lang is None else lang)
    if request.out is not None and _full(handout).parent == _full(request.out):
        # The run makes that folder, and checks that it can be written to.
        result = run_study(study, request)
        result.save_handout(handout, lang)
        return result
    with output_file(handout) as file:
        result = run_study(study, request)
        file.write(as_html(result, lang))
    return result


def _full(name: str | Path) -> Path:
    return Path(name).expanduser().resolve()
