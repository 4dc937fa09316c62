import os
import subprocess

import pytest

from reference.dealing import SAMPLE
from tests.support import COMMAND, cli, timeless, write


def test_a_warm_run_compiles_nothing_and_does_not_import_numba():
    words = ("simulate", "jack:length=2+thrifty", "--load", SAMPLE, "--deals", 1000, "--seed", 1)
    first = cli(*words)
    again = cli(*words, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == first.stdout
    assert "Compiling" not in again.stderr
    imported = {line.rpartition("|")[2].strip() for line in again.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"numba", "pandas", "matplotlib"}


@pytest.mark.slow
def test_processes_that_start_at_once_on_an_empty_damaged_or_unwritable_cache_agree(tmp_path):
    words = [
        "simulate",
        "always+greedy",
        "always+greedy",
        "--deals",
        "999",
        "--seed",
        "1",
        "--json",
    ]
    expected = timeless(cli(*words).stdout)

    def together(*caches):
        started = [
            subprocess.Popen(
                [*COMMAND, *words],
                env=os.environ | {"BELOTE_SIM_CACHE": str(cache)},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            for cache in caches
        ]
        outputs = [process.communicate(timeout=300) for process in started]
        assert [timeless(out) for out, _ in outputs] == [expected] * len(caches)
        assert any("Compiling" in err for _, err in outputs)

    cache = tmp_path / "cache"
    together(cache, cache, write(tmp_path / "a-file", "") / "cannot-exist")
    small = sorted(cache.iterdir(), key=lambda file: file.stat().st_size)[:3]
    small[0].write_bytes(small[0].read_bytes()[:-40])
    small[1].write_bytes(small[2].read_bytes())
    small[2].write_bytes(b"")
    together(cache, cache, cache)


def test_a_warm_run_of_contree_compiles_nothing_whatever_the_hash_seed():
    words = ("simulate", "expert+heuristic", "--rules", "contree", "--deals", 100)
    cli(*words, env={"PYTHONHASHSEED": "1"})
    again = cli(*words, env={"PYTHONHASHSEED": "2", "PYTHONPROFILEIMPORTTIME": "1"})
    assert "Compiling" not in again.stderr
    assert not {"numba", "babel"} & set(again.stderr.split())
