"""How many threads and how much memory this process can really have.

On Linux, containers, Slurm and systemd set their limits on a cgroup. The limits of every cgroup above the
process's own bind it too, so all of them are read.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from tilery.system.platforms import address_room, usable_cores

ROOT = Path("/")  # where /proc and /sys are; tests lay out their own

# For version 2 of cgroups and for version 1: the files of the limits, the file of the memory in use, and the
# prefix under which memory.stat sums up the cgroups below.
_MEMORY_FILES = (
    (("memory.max", "memory.high"), "memory.current", ""),
    (("memory.limit_in_bytes",), "memory.usage_in_bytes", "total_"),
)


def available_threads() -> int:
    """The cores that this process may run on, or fewer if it has a quota of processor time."""
    return min([usable_cores(), *_quotas(ROOT)])


def free_memory() -> int:
    """The bytes that this process can allocate without being killed or refused."""
    import psutil

    free: list[int] = [psutil.virtual_memory().available]
    if (room := address_room()) is not None:
        free.append(room)
    free += _room_in_cgroups(ROOT, psutil.Process().memory_info().rss)
    return max(min(free), 0)


@cache
def _quotas(root: Path) -> list[int]:
    """The quota of each cgroup that has one, in cores and rounded up."""
    quotas = []
    for folder in _cgroups(root, "cpu"):
        words = _words(folder, "cpu.max") or _words(folder, "cpu.cfs_quota_us", "cpu.cfs_period_us")
        with suppress(ValueError):  # no such files, or the quota is "max"
            quota, period = map(int, words)
            if quota > 0 and period > 0:
                quotas.append(-(-quota // period))
    return quotas


def _room_in_cgroups(root: Path, own_use: int) -> Iterator[int]:
    """The bytes left under each limit. Cached files count as free, because the kernel can drop them."""
    for folder in _cgroups(root, "memory"):
        for limit_files, use_file, prefix in _MEMORY_FILES:
            limits = [int(word) for word in _words(folder, *limit_files) if word.isdigit()]
            if limits:
                words, use = _words(folder, "memory.stat"), _words(folder, use_file)
                usage = dict(zip(words[::2], words[1::2], strict=False))
                cached = sum(int(usage.get(f"{prefix}{kind}_file", 0)) for kind in ("active", "inactive"))
                yield min(limits) - (max(int(use[0]) - cached, 0) if use else own_use)


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and of those above it, as far as they are mounted."""
    places = {}  # by the type of the file system
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, place = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            places["cgroup" if controllers else "cgroup2"] = PurePosixPath(place)
    for line in _text(root / "proc/self/mountinfo").splitlines():
        mount, _, file_system = line.partition(" - ")
        kind, options = file_system.partition(" ")[0], file_system.rpartition(" ")[2]
        if kind in places and (kind == "cgroup2" or controller in options.split(",")):
            # A container sees only a branch of the tree, whose top is mounted.
            top, mounted_at = mount.split(" ")[3:5]
            inside = places[kind].relative_to(top) if places[kind].is_relative_to(top) else PurePosixPath()
            yield from (root / mounted_at.lstrip("/") / part for part in (inside, *inside.parents))


def _words(folder: Path, *names: str) -> list[str]:
    return [word for name in names for word in _text(folder / name).split()]


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
