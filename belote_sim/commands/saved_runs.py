"""A result as a folder with its report."""

from pathlib import Path

from belote_sim.commands import paper, reports
from belote_sim.commands.outputs import refuse_a_name_of_the_run
from belote_sim.commands.result import Result, result_of
from belote_sim.runs.storage import saving
from belote_sim.runs.storage.folder import RunFolder


def write_result(folder: RunFolder, result: Result) -> None:
    parts = folder.checkpoint.kept_files
    result._run = saving.write_run(folder, result._run, reports.files_of(result._document), parts)


def redraw(
    name: str | Path, pdf: str | Path | None, figures: str | None, tables: str | None
) -> Result:
    """Write a saved run's report again, and also in these forms. The lock keeps the run from
    changing meanwhile."""
    saving.read_run(name)  # for its message, if the folder is no run
    with RunFolder.claim(name, overwrite=False) as folder:
        result, files = load(name), dict[str, str | bytes]()
        document = result._document
        if tables is not None:
            files |= paper.table_files(document, tables)
        if figures is not None:
            files |= paper.figure_files(document, figures)
        if pdf is not None:
            refuse_a_name_of_the_run(pdf, folder, folder.own_files().union(files))
            paper.write_pdf(document, pdf)
        saving.rewrite(folder, {**reports.report_files(document), **files})
    return result


def load(folder: str | Path) -> Result:
    """The result that was saved in a folder, as the class that its command gives."""
    return result_of(saving.read_run(folder))
