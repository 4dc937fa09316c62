import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

import belote_sim
from belote_sim import BeloteError, InputError, StrategyError
from belote_sim.runs import remote
from belote_sim.runs.cluster import Cluster
from reference.cluster import local_cluster
from tests.support import cli, write
from tests.support.bots import version


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(tmp_path_factory.mktemp("workers"), workers=2) as started:
        yield started


def test_a_fault_on_a_worker_reads_as_it_does_at_home(cluster, tmp_path):
    source = "from belote_sim import player\n@player\ndef bad(view):\n    return view.hand.lowest()"
    errors = []
    for scheduler in (None, cluster.address):
        with pytest.raises(StrategyError) as caught:
            belote_sim.simulate(
                "bad", load=write(tmp_path / "bad.py", source), seed=1, scheduler=scheduler
            )
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


@pytest.mark.slow
def test_contree_gives_the_same_result_on_a_cluster(cluster):
    options = {"rules": "contree", "hold": "N=JH 9H 8H AS TS AD", "deals": 3000, "seed": 1}
    at_home = belote_sim.compare("points", "folk", **options)
    assert belote_sim.compare("points", "folk", scheduler=cluster.address, **options) == at_home
    assert at_home.contracts.contracts.sum() == 3000


def test_a_task_that_raises_a_timeout_is_not_waited_for(cluster):
    def impatient():
        raise TimeoutError("the task's own")

    with closing(Cluster(cluster.address)) as pool:
        future = pool._client.submit(impatient)
        with pytest.raises(BeloteError, match="the task's own"):
            pool.result(future)


def test_a_worker_with_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(remote, "__version__", "99")
    with pytest.raises(BeloteError, match="must match"):
        belote_sim.simulate(deals=10, scheduler=cluster.address)


def test_another_python_is_refused_before_any_function_is_sent(cluster, monkeypatch):
    from distributed import Client

    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    older = SimpleNamespace(version_info=SimpleNamespace(major=3, minor=9))
    monkeypatch.setattr("belote_sim.runs.cluster.sys", older)
    for sender in ("run", "submit"):
        monkeypatch.setattr(Client, sender, lambda *_, **__: pytest.fail("It was sent."))
    with pytest.raises(BeloteError, match=f"worker at .* Python {ours}, and this run .* 3.9"):
        belote_sim.simulate(deals=10, scheduler=cluster.address)


def test_a_cluster_gives_the_local_result_without_our_disk_and_with_a_worker_lost(
    cluster, tmp_path, monkeypatch
):
    from distributed import Client

    from belote_sim.runs.cluster import Cluster

    run = {"deals": 3000, "seed": 1, "load": version(tmp_path / "bot", high=1), "top": 0}
    local = belote_sim.compare("bot", "folk", workers=1, **run)
    start, result, answers = Cluster.start, Cluster.result, []

    def start_and_hide_the_files(self, table, job):
        if (tmp_path / "hidden").exists():
            (tmp_path / "hidden").rename(tmp_path / "bot")
        submit = start(self, table, job)
        (tmp_path / "bot").rename(tmp_path / "hidden")
        return submit

    def result_and_kill_a_worker(self, future):
        answers.append(result(self, future))
        if len(answers) == 5:
            cluster.workers[0].kill()
        return answers[-1]

    monkeypatch.setattr(Cluster, "start", start_and_hide_the_files)
    monkeypatch.setattr(Cluster, "result", result_and_kill_a_worker)
    with Client(cluster.address) as client:
        assert belote_sim.compare("bot", "folk", scheduler=client, **run) == local
    assert cluster.workers[0].wait(10) != 0


@pytest.mark.slow
def test_a_scheduler_that_is_absent_or_has_no_workers_gets_a_message(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert (
            "No Dask scheduler answers" in cli("simulate", "--scheduler", address, status=1).stderr
        )
    with local_cluster(tmp_path, workers=0) as empty:
        assert "has no workers" in cli("simulate", "--scheduler", empty.address, status=1).stderr


def test_without_dask_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="pip install distributed"):
        belote_sim.simulate(scheduler="tcp://127.0.0.1:1")
