"""Other people's programs, as fixtures. A test is skipped where its client is missing."""

import json
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def solo():
    program = shutil.which("sgt-solo") or shutil.which("sgt-solo", path="/usr/games")
    if not program:
        pytest.skip("needs sgt-solo, from the Debian package sgt-puzzles")
    return lambda *args, stdin="", timeout=120: subprocess.run(
        [program, *args], input=stdin, capture_output=True, text=True, timeout=timeout
    )


@pytest.fixture(scope="session")
def node():
    """`node(package, script, value)` runs a script that gets the package and `input`, and returns a value."""

    def run(package, script, value):
        found = shutil.which("node")
        if (
            not found
            or subprocess.run([found, "-e", f"require('{package}')"], capture_output=True).returncode
        ):
            pytest.skip(f"needs node, with the npm package {package} on NODE_PATH")
        program = (
            f"const run = (library, input) => {{ {script} }};"
            "const input = JSON.parse(require('fs').readFileSync(0, 'utf8'));"
            f"console.log(JSON.stringify(run(require('{package}'), input)))"
        )
        return json.loads(
            subprocess.check_output([found, "-e", program], input=json.dumps(value).encode(), timeout=60)
        )

    return run


@pytest.fixture(scope="session")
def lz_string(node):
    return lambda function, texts: node(
        "lz-string", f"return input.map(text => library.{function}(text))", texts
    )
