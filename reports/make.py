"""Makes the studies' reports and their index: `make reports`, or `python reports/make.py NAME ...`.

Each run is kept in `runs/reports/`. One that was stopped goes on from there, and a finished one is
only drawn again. It is played afresh if its experiment or a strategy has changed. What the index
says before its first study is written by hand: read it again against the new reports.
"""

import re
import shutil
import time
from pathlib import Path

import click

import belote_sim
from belote_sim.commands.result import document_of

HERE = Path(__file__).parent
RUNS = HERE.parent / "runs" / "reports"
STUDIES = [
    *("hands", "jack", "threshold", "score", "partner"),
    *("sayings", "leads"),
    *("ladder", "luck", "base-rates", "rules", "cut"),
    *("contree-openings", "contree-doubles", "contree-convention", "no-suit"),
]
LISTED_IN_FULL = {
    "sayings",
    "leads",
    "contree-doubles",
}  # elsewhere, an overview speaks for its parts in the index


def play(name: str) -> belote_sim.Result:
    try:
        return belote_sim.run(name, out=RUNS / name, progress=True)
    except belote_sim.InputError as refusal:  # the kept run is of another study
        click.echo(f"{refusal}\nPlaying {name} afresh.", err=True)
        return belote_sim.run(name, out=RUNS / name, progress=True, overwrite=True)


def publish_handouts(result: belote_sim.HandsResult, name: str) -> str:
    """Write the club's page in each language, and give the paragraph that links them."""
    links = []
    for lang, label in {"en": "in English", "fr": "en français"}.items():
        result.save_handout(HERE / name / f"handout-{lang}.html", lang)
        links.append(f"[{label}]({name}/handout-{lang}.html)")
    return f"The page for a club, to download and open on a phone or print: {', '.join(links)}."


def publish(name: str) -> str:
    """Write the report, and give its entry in the index."""
    result = play(name)
    document, folder = document_of(result), HERE / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(RUNS / name / "report.md", folder / "README.md")
    if any(figure.in_report for figure in document.figures.values()):
        shutil.copytree(RUNS / name / "figures", folder / "figures")
    paragraphs = [f"## [{document.title}]({name}/README.md)"]
    paragraphs += [overview.finding for overview in document.overviews]
    if len(document.sections) == 1:
        paragraphs.append(result.finding)
    elif parts := [s for s in document.sections if name in LISTED_IN_FULL or not s.in_overview]:
        paragraphs.append("\n".join(f"- **{s.title}**<br>{s.page.finding}" for s in parts))
    if isinstance(result, belote_sim.HandsResult):
        paragraphs.append(publish_handouts(result, name))
    return "\n\n".join(paragraphs) + "\n"


def entries_of(index: str) -> dict[str, str]:
    """By the study's name."""
    entries = re.finditer(r"^## \[[^\n]*\]\(([\w-]+)/README.md\).*?(?=^## |\Z)", index, re.M | re.S)
    return {entry[1]: entry[0].rstrip() + "\n" for entry in entries}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(STUDIES), metavar="[NAME]...")
def main(names: tuple[str, ...]) -> None:
    index = HERE / "README.md"
    for name in names or STUDIES:
        began = time.process_time()
        entry = publish(name)
        written = index.read_text(encoding="utf-8")
        entries, opening = entries_of(written) | {name: entry}, written.partition("\n## [")[0]
        ordered = [entries[each] for each in STUDIES if each in entries]
        index.write_text("\n".join([opening, *ordered]), encoding="utf-8")
        click.echo(f"{name}: {time.process_time() - began:.0f} s of CPU time")


if __name__ == "__main__":
    main()
