"""What several test files need."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PRESETS = ["classic", "casual", "ffb"]
VARIANTS = [
    *PRESETS,
    "ffb:declarations=true",
    "classic:declarations=true,failed_belote=defence,rounding=10",
    "classic:must_undertrump=false",
    "classic:must_overtrump=false,must_undertrump=false,tie=made,failed_belote=defence",
    "ffb:must_ruff=false,rise_over_partner=false,belote_counts=false,rounding=10",
    "ffb:direction=counterclockwise,tied_belote=held,forced_take=jack",
]
RECORD = {
    "rules": "classic",
    "dealer": "W",
    "hands": {
        "N": "JH 9H AS 7D 8C",
        "E": "KS QS TD 9D 7C",
        "S": "AH 8S AD KC QC",
        "W": "7H TS JD AC 9C",
    },
    "face_up": "TH",
    "stock": "KH 7S QH 9S KD 8H JS QD 8D TC JC",
    "bids": ["H"],
    "play": "JH QH 8H 7H",
}
COMMAND = [sys.executable, "-m", "belote_sim"]


def cli(*words, status=0, env=None, **options):
    """Run the real command, and check its exit status."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=300,
        **options,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr or "--debug" in words
    return done


def timeless(result):
    """A result, a saved run's folder or JSON text, without what depends on the clock."""
    if isinstance(result, Path):
        result = (result / "summary.json").read_text()
    summary = json.loads(result) if isinstance(result, str) else result.to_json()
    summary.pop("timing", None)
    return summary


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def shipped(role, name):
    from belote_sim.plugins.catalogue import Catalogue

    return Catalogue().strategies[role][name]


def within(estimate, value):
    return estimate["low"] <= value <= estimate["high"]


def interrupted_once(file, *words):
    """Press Ctrl-C soon after the command has written a file. Gives its output and messages."""

    def heed_ctrl_c():  # a shell's background job ignores it, and so would its children
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen([*COMMAND, *map(str, words)], preexec_fn=heed_ctrl_c, **pipes)
    try:
        while not file.exists():
            assert process.poll() is None
            time.sleep(0.05)
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        outputs = process.communicate(timeout=30)
    finally:
        process.kill()
    assert process.returncode == 130
    return outputs
