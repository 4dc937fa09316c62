"""Decides whether what a folder holds was played by the strategies at hand, and may be built on.

Three things are compared. The files that the strategies were seen to read must be unchanged. The
first deals of each stage must go as they did, which `Session` checks. And if the code or its values
differ in any way, or cannot be seen, only playing the whole run again can tell.
"""

import secrets
from collections.abc import Sequence

from belote_sim.commands.replaying import Replay
from belote_sim.native.cache import source_digest
from belote_sim.native.reach import digest_of_values
from belote_sim.plugins.catalogue import bot_of, is_the_users
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.plugin_files import PluginFiles
from belote_sim.runs.checkpoint import Origin
from belote_sim.runs.storage.folder import Held, RunFolder
from belote_sim.runs.storage.identity import Manifest


def code_digest(strategies: Sequence[Strategy]) -> str:
    """Of the user's code and values as they are in memory. Take it before they have played."""
    varied = (s for s in strategies if is_the_users(s) or s.definition.original)
    own = dict.fromkeys(s.definition for s in varied if not bot_of(s))
    roots = [(each.function, each.setup, each.defaults, each.arrays, each.scratch) for each in own]
    try:
        return digest_of_values(roots, [each.function.__module__ for each in own])
    except Exception:  # an object that cannot be read is never known to be the same
        return secrets.token_hex()


def begin(
    folder: RunFolder,
    manifest: Manifest,
    files: PluginFiles,
    code: str,
    has_bots: bool,
    writes_records: bool,
) -> Replay | None:
    """Go on from what the folder holds, or else give the replay that must come first."""
    held, replay = folder.admit(manifest, files.copies), None
    origin = Origin(source_digest(), code, files.digests)
    if held and (changed := files.changed_since(held.checkpoint.origin.files)):
        raise folder.another_run(f"a strategy reads {changed}, which has changed")
    if held and (doubt := _doubt(held, origin, files, has_bots)):
        replay = Replay(folder, held, manifest)
        replay.begin(doubt)
        if held.checkpoint.origin.product == origin.product:  # so that most changes show at once
            folder.checkpoint.openings = held.checkpoint.openings
    elif held and writes_records:
        # Its checkpoint may have come further than its summary.
        replay = Replay(folder, held._replace(summary={}), manifest)
        replay.begin("a file of records has every deal")
    else:
        folder.begin(manifest, files.copies)
        files.take_over(folder.checkpoint.origin.files)
    folder.checkpoint.origin = origin
    return replay


def _doubt(held: Held, now: Origin, files: PluginFiles, has_bots: bool) -> str | None:
    then = held.checkpoint.origin
    if not held.checkpoint.stages:
        return "there is no checkpoint to go on from"
    if then.product != now.product:
        return "another version of belote-sim began it"
    if then.code != now.code:
        return "a strategy's code or values, or Python, are not as they were"
    if not files.are_those_of(then.files):
        return "a strategy reads other files than it did"
    if has_bots and held.summary:
        return "the files that a --bot reads cannot be seen"
    return None
