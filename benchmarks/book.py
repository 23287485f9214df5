"""A book of 200 jigsaws in four grades, with a warm cache. An argument sets a size other than 9."""

import sys
import tempfile
from pathlib import Path

from timing import MB, at_most, check, figure, finish, note, tilery

SECTION = '[[section]]\ntitle = "{0}"\nkind = "jigsaw"\nsize = {1}\ncount = 50\ndifficulty = "{0}"\n'

if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 9
    with tempfile.TemporaryDirectory() as name:
        source, pdf = Path(name, "book.toml"), Path(name, "book.pdf")
        sections = [SECTION.format(grade, size) for grade in ("easy", "medium", "hard", "expert")]
        source.write_text('title = "Jigsaws"\npaper = "6x9in"\nseed = 1\n' + "".join(sections))
        tilery("jigsaw", size, "--seed", 1)  # stores the table
        run = tilery("book", source, "-o", pdf, timeout=300)
        label = f"book of 200 {size}x{size} jigsaws in four grades"
        if check(f"{label}: written", run.status == 0, run.err.strip()):
            at_most(f"{label}: whole command", run.seconds, 30, "s")
            sizes = pdf.stat().st_size, run.peak_bytes
            note("  file, peak memory", ", ".join(figure(each / MB, "MB") for each in sizes))
    finish()
