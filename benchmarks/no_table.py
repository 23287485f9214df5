"""Exact draws with no table: the whole command for one sample, on one thread."""

from timing import at_most, check, finish, folder_bytes, fresh_cache, tilery

# A family, and the seconds that one sample may take.
TIMED = (("aztec:100 --size 2", 5), ("200x200 --size 2", 10), ("100x100 --pieces T4", 10))
SEEDS = (1, 2, 3)  # the time depends on the seed, so the slowest of a few counts

if __name__ == "__main__":
    with fresh_cache() as cache:
        for family, target in TIMED:
            runs = [tilery("sample", *family.split(), "--threads", 1, "--seed", seed) for seed in SEEDS]
            slowest = max(run.seconds if run.status == 0 else float("inf") for run in runs)
            at_most(f"{family}: one sample, slowest of {len(SEEDS)} seeds", slowest, target, "s")
        check("no table is stored", folder_bytes(cache) == 0)
    finish()
