"""Tells how to go on with a run that was saved under other teams or another method of advice."""

import json

from belote_sim.commands.reports import command_line
from belote_sim.errors import InputError
from belote_sim.runs.storage.first_defaults import CORRECTED, spelled_out
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.identity import Manifest, parts_of


def _changed(old: Manifest, new: Manifest) -> dict[str, object]:
    """The saved values of those arguments whose default was corrected, where they differ."""
    was, now = (spelled_out(part)["arguments"] for part in (old, new))
    names = CORRECTED.get(old["command"], ()) if old["command"] == new["command"] else ()
    return {name: was[name] for name in names if was.get(name) not in (None, now.get(name))}


def refuse_other_defaults(folder: RunFolder, wanted: Manifest) -> None:
    if folder.stored is None or folder.overwrite or folder.is_waiting(wanted):
        return
    pairs = list(zip(parts_of(folder.stored), parts_of(wanted), strict=False))
    for number, (old, new) in enumerate(pairs, 1):
        if not (changed := _changed(old, new)):
            continue
        keys = ", ".join(f"{name} = {json.dumps(value)}" for name, value in changed.items())
        step = f"give part {number} those keys, and run the experiment again."
        if "parts" not in folder.stored:
            size = old["size"]
            larger = {size: max(old["arguments"][size], new["arguments"][size])}
            saving = {"keep_deals": old["keep_deals"], "out": str(folder.path)}
            going_on = old | {"arguments": old["arguments"] | larger | saving}
            step = f"run:\n{command_line(going_on)}"
        raise InputError(
            f"{folder.path} holds another run, which was played with {keys}. Choose another "
            f"folder, or add --overwrite to replace it. To go on with it, {step}"
        )
