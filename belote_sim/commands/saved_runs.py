"""A result as a folder with its report."""

from pathlib import Path

from belote_sim.commands import reports
from belote_sim.commands.result import Result, result_of
from belote_sim.runs.storage import saving
from belote_sim.runs.storage.folder import RunFolder


def write_result(folder: RunFolder, result: Result) -> None:
    parts = folder.checkpoint.kept_files
    result._run = saving.write_run(folder, result._run, reports.files_of(result._document), parts)


def redraw(name: str | Path) -> Result:
    """Write a saved run's report again. The lock keeps the run from changing meanwhile."""
    saving.read_run(name)  # for its message, if the folder is no run
    with RunFolder.claim(name, overwrite=False) as folder:
        result = load(name)
        saving.rewrite(folder, reports.report_files(result._document))
    return result


def load(folder: str | Path) -> Result:
    """The result that was saved in a folder, as the class that its command gives."""
    return result_of(saving.read_run(folder))
