"""A title in a copied command stays text in each shell."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tilery.studio.command_lines import with_title

TITLES = [
    "Sunday",
    "Ann's puzzle & co",
    "%PATH%",
    "100% of %PATH:a=b% & %% | 5%",
    "-it's $HOME `x` \\ ! * </script><b>&\"",
    '$(echo a) " & echo b & " %PATH%\\',
    "a ‘b’ “c”; echo d",
    "the end\\",
]
SHELLS = {"sh": ["sh", "-c"], "PowerShell": ["pwsh", "-NoProfile", "-Command"], "cmd": ["cmd", "/c"]}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_real_shell_passes_the_title_on_unchanged(tmp_path, shell):
    if not shutil.which(SHELLS[shell][0]):
        pytest.skip(f"needs {SHELLS[shell][0]} on the PATH")
    (tmp_path / "show.py").write_text("import json, sys\nprint(json.dumps(sys.argv[1:]))\n", "utf-8")
    folder, python = os.path.split(sys.executable)
    variables = {**os.environ, "PATH": folder + os.pathsep + os.environ["PATH"]}
    for title in TITLES:
        commands = with_title(f"{python} show.py", title)
        line = commands.get(shell) or commands["Puzzle"]
        # cmd must get the line as it is typed, without the quotes that a list would add.
        words = f"cmd /c {line}" if shell == "cmd" else [*SHELLS[shell], line]
        done = subprocess.run(words, cwd=tmp_path, env=variables, capture_output=True, check=True)
        assert json.loads(done.stdout) in (["--title", title], [f"--title={title}"])


def test_a_name_between_percent_signs_is_split_by_quotes_for_every_shell(cli):
    assert with_title("tilery jigsaw", "My %PATH%") == {"Puzzle": 'tilery jigsaw --title="My "%"PATH"%'}
    assert json.loads(cli("jigsaw", 4, "--title=My %PATH%", "--format", "json").out)["title"] == "My %PATH%"
