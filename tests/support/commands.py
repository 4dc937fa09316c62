"""The command line, in this process."""

from click.testing import CliRunner

from belote_sim.commands.cli import belote_sim as command_line


def typed(*words):
    done = CliRunner().invoke(command_line, list(map(str, words)))
    assert done.exit_code == 0, done.exception
    return done.stdout
