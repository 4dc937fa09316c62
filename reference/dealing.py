"""Deals and strategies to try things on."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

import belote_sim
from belote_sim.fields import JsonObject

SAMPLE = Path(__file__).parent / "plugins" / "sample.py"


def records(
    *teams: object,
    command: Callable[..., object] = belote_sim.simulate,
    seed: int = 1,
    **options: object,
) -> list[JsonObject]:
    """Every deal of a run."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "records.jsonl")
        command(*teams, seed=seed, records=file, **options)
        return [json.loads(line) for line in file.read_text().splitlines()]
