import belote_sim
from tests.support import cli, timeless, write


def test_a_package_registers_strategies_through_an_entry_point(tmp_path):
    from reference.dealing import SAMPLE

    write(tmp_path / "their_bots.py", SAMPLE.read_text())
    write(tmp_path / "theirs-1.0.dist-info/METADATA", "Name: theirs\nVersion: 1.0\n")
    entries = "[belote_sim.strategies]\nbots = their_bots\nbroken = nowhere\n"
    write(tmp_path / "theirs-1.0.dist-info/entry_points.txt", entries)
    done = cli(
        "simulate",
        "jack+thrifty",
        "--deals",
        99,
        "--seed",
        1,
        "--json",
        env={"PYTHONPATH": str(tmp_path)},
    )
    assert timeless(done.stdout) == timeless(
        belote_sim.simulate("jack+thrifty", deals=99, seed=1, load=SAMPLE)
    )
    assert "Cannot load the installed strategies nowhere" in done.stderr
