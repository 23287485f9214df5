"""The limits that cgroups set, read from made-up copies of /proc and /sys."""

import sys

import pytest

import tilery
from tilery.system import machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has cgroups")

MB = 2**20
UNLIMITED = 9223372036854771712  # as version 1 writes it
V2 = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = (
    "35 30 0:31 {top} /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
    "36 30 0:32 {top} /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
    "37 30 0:33 {top} /sys/fs/cgroup/memory rw shared:9 - cgroup cgroup rw,memory\n"
    "38 30 0:34 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw"
)


@pytest.fixture
def lay_out(tmp_path, monkeypatch):
    """Make a machine of 64 cores with these cgroups, mounts, and files under /sys/fs/cgroup."""
    monkeypatch.setattr(machine, "ROOT", tmp_path)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(64)))

    def write(cgroups, mounts, files):
        texts = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in {"proc/self/cgroup": cgroups, "proc/self/mountinfo": mounts, **texts}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return write


@pytest.mark.parametrize("limit", ["memory.max", "memory.high"])
def test_version_2_limits_of_a_job_bind_its_steps(limit, lay_out):
    files = {
        "slurm/job/step/memory.max": "max",
        "slurm/job/step/cpu.max": "max 100000",
        f"slurm/job/{limit}": 100 * MB,
        "slurm/job/memory.current": 90 * MB,
        "slurm/job/memory.stat": f"anon {30 * MB}\nactive_file {20 * MB}\ninactive_file {40 * MB}",
        "slurm/job/cpu.max": "250000 100000",
        "slurm/cpu.max": "800000 100000",
        "slurm/other/memory.max": MB,
    }
    lay_out("0::/slurm/job/step", V2, files)
    assert (machine.free_memory(), tilery.tilings(1)._resources.threads) == (70 * MB, 3)
    assert tilery.tilings(1, threads=5)._resources.threads == 5


@pytest.mark.parametrize(
    ("top", "folder"), [("/", "docker/abc/"), ("/docker/abc", "")], ids=["host", "container"]
)
def test_version_1_limits_of_a_container_bind_what_is_inside(top, folder, lay_out):
    files = {
        f"memory/{folder}inner/memory.limit_in_bytes": UNLIMITED,
        f"memory/{folder}memory.limit_in_bytes": 100 * MB,
        f"memory/{folder}memory.usage_in_bytes": 50 * MB,
        f"memory/{folder}memory.stat": f"inactive_file 0\ntotal_inactive_file {10 * MB}",
        f"cpu,cpuacct/{folder}cpu.cfs_quota_us": -1,
        f"cpu,cpuacct/{folder}cpu.cfs_period_us": 100000,
        f"cpu,cpuacct/{folder}inner/cpu.cfs_quota_us": 50000,
        f"cpu,cpuacct/{folder}inner/cpu.cfs_period_us": 100000,
    }
    cgroups = "5:memory:/docker/abc/inner\n4:cpu,cpuacct:/docker/abc/inner\n3:cpuset:/\n0::/"
    lay_out(cgroups, V1.format(top=top), files)
    assert (machine.free_memory(), machine.available_threads()) == (60 * MB, 1)


def test_a_container_sees_its_own_limits_at_the_top(lay_out):
    lay_out("0::/", V2, {"memory.max": 10 * MB, "memory.current": 11 * MB, "cpu.max": "100000 100000"})
    assert (machine.free_memory(), machine.available_threads()) == (0, 1)


def test_without_cgroups_there_is_the_whole_machine(lay_out):
    assert machine.available_threads() == 64 and machine.free_memory() > 100 * MB
