"""What `hands` answers."""

from pathlib import Path

from belote_sim.runs.storage.files import output_file
from belote_sim.studies.hands.figures import HandsFigures


class HandsResult(HandsFigures):
    """How strong a hand must be to take.

    The tables give the gain of taking over passing, in points. At a match score, the gain is in
    percentage points of the chance of winning the match.
    """

    def save_handout(self, file: str | Path, lang: str = "en") -> None:
        """Write the club's page, as `--handout` does. `lang` is `en` or `fr`."""
        from belote_sim.studies.hands.handout.page import as_html

        page = as_html(self, lang)
        with output_file(file) as output:
            output.write(page)
