"""Ctrl-C ends a draw that is busy in a kernel."""

import signal
import subprocess
import sys
import time

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(
    "samples",
    [
        "tilings(30, 30, size=5).samples(1, approximate=True, sweeps=10**9)",
        "tilings(30, 30, pieces='I1,L3').samples(1, approximate=True, sweeps=10**9)",
        "(tilings(42, 42, pieces='I4').find(timeout=600) for _ in 'a')",
        pytest.param("tilings(600, 600, size=2).samples(1000)", marks=pytest.mark.thorough),
        pytest.param("tilings(1000, 1000, pieces='T4').samples(1000)", marks=pytest.mark.thorough),
    ],
)
def test_ctrl_c_ends_a_long_draw(samples):
    script = f"from tilery import tilings; samples = {samples}; print(flush=True); list(samples)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as run:
        try:
            run.stdout.readline()
            time.sleep(0.3)
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=30)[1]
        finally:
            run.kill()
