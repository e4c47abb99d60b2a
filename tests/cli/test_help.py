import pytest
from click.testing import CliRunner

from rals_cli.cli.main import COMMANDS, main
from tests.cli.running import rals


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_is_listed_and_has_an_example(name):
    assert f"\n  {name} " in rals("--help").decode()
    assert any(line.startswith("    rals ") for line in rals("help", name).decode().splitlines())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rals c", ["plain,check"]),
        ("rals --t", ["plain,--to", "plain,--threshold"]),
        ("rals a.txt --to h", ["plain,html"]),
        ("rals check --fix", ["plain,--fixable"]),
        ("rals lege", ["file,lege"]),
        ("rals batch co", ["dir,co"]),
    ],
)
def test_the_shell_completes_commands_options_and_files(typed, offered):
    asked = {"_RALS_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert CliRunner().invoke(main, env=asked).stdout.split() == offered


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_a_script(shell):
    script = CliRunner().invoke(main, env={"_RALS_COMPLETE": f"{shell}_source"}).stdout
    assert f"_RALS_COMPLETE={shell}_complete" in script
