"""Write reference/options.md from the declarations of the options. Run this after changing one of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

import tilery
from tilery.books.keys import BookKeys, SectionKeys
from tilery.cli.flags import LAST_GROUPS, Flag
from tilery.cli.main import group
from tilery.model.options import declared

PAGE = Path(__file__).parent / "reference" / "options.md"
HEAD = """\
<!-- Do not edit this page: `python docs/write_options.py` writes it. -->
# Options

Each entry gives an option's flag and value, and then its Python keyword. The groups are those of `--help`.
[Boards and rules](rules.md) defines the values of a rule."""


def python_options() -> dict[str, tilery.Option]:
    """The options of all public functions and methods."""
    public = [getattr(tilery, name) for name in tilery.__all__]
    calls = [
        *public,
        *(member for each in public if isinstance(each, type) for member in vars(each).values()),
    ]
    return {name: option for call in calls for name, option in tilery.options_of(call).items()}


def offered_flags() -> list[dict[str, click.Option]]:
    """For each option that some `--help` offers, its flag in each command that takes it."""
    context, found = click.Context(group), defaultdict(dict)
    for command in group.list_commands(context):
        for flag in group.get_command(context, command).params:
            if isinstance(flag, click.Option) and not flag.hidden:
                found[heading(flag), flag.opts[0]][command] = flag
    return list(found.values())


def heading(flag: click.Option) -> str:
    return flag.option.group if isinstance(flag, Flag) else "Server"


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def default_of(option: tilery.Option) -> str:
    """The default in words, or nothing where it is plain that there is none."""
    if option.usual or option.default in (None, "", ()):
        return option.usual
    return f"{option.default:g}" if isinstance(option.default, float) else str(option.default).lower()


def flag_entry(flags: dict[str, click.Option], keywords: Iterable[str]) -> str:
    """The entry of one option, whose default and choices may differ from command to command."""
    flag = max(flags.values(), key=lambda each: len(each.metavar or ""))
    value = flag.option.type.placeholder if isinstance(flag, Flag) else flag.metavar or ""
    typed = f"{'/'.join([*flag.opts, *flag.secondary_opts])} {value}".strip()
    if not isinstance(flag, Flag):
        return f"- `{typed}`: {flag.help}".replace("  [default:", " Default:").replace("]", ".")
    names = [each.name + "=False" * flag.negated for each in flags.values() if each.name in keywords]
    defaults = {command: "" if flag.negated else default_of(each.option) for command, each in flags.items()}
    default = next(iter(defaults.values()))
    if len(set(defaults.values())) > 1:
        default = "; ".join(f"{value} in `{command}`" for command, value in defaults.items() if value)
    notes = f" Default: {default}." * bool(default) + " The flag may be repeated." * flag.option.repeats
    return f"- {code([typed, *names])}: {flag.option.help}{notes}"


def key_entries(keys: type) -> Iterator[str]:
    for name, option in declared(keys).items():
        default, value = default_of(option), option.type.placeholder or "true|false"
        notes = f" Default: {default}." * bool(default) + " Required." * option.required
        yield f"- `{name}={value}`: {option.help}{notes}"


def page() -> str:
    keywords = python_options()
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for flags in offered_flags():
        entry = flag_entry(flags, [*keywords, "format"])
        groups[heading(next(iter(flags.values())))][f"For {code(flags)}:"].append(entry)
    for name, option in keywords.items():
        if option.flags == () and option.group in groups:  # The others are boards, which are arguments.
            groups[option.group]["In Python only:"].append(f"- `{name}`: {option.help}")
    groups["Book"]["Keys above the first section of a book file:"] += key_entries(BookKeys)
    groups["Book"]["Keys of a section:"] += key_entries(SectionKeys)
    parts = [HEAD]
    for name in sorted(groups, key=lambda name: LAST_GROUPS.index(name) if name in LAST_GROUPS else -1):
        parts.append(f"## {name}")
        parts += [f"{takers}\n\n" + "\n".join(entries) for takers, entries in groups[name].items()]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
