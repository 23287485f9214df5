"""The colours that pictures use."""

from collections.abc import Sequence
from colorsys import hls_to_rgb

from tilery.render.scene.marks import Colour

WHITE: Colour = (255, 255, 255)
INK: Colour = (0, 0, 0)
SOFT_INK: Colour = (85, 85, 85)
BLUE_INK: Colour = (20, 70, 160)

# After Paul Tol's "light" scheme. The first six stay apart under the three types of colour blindness.
# A torus can need the seventh, and with all twelve each pentomino has a colour of its own.
COLOURS: tuple[Colour, ...] = (
    (119, 170, 221),
    (238, 221, 136),
    (238, 136, 102),
    (68, 187, 153),
    (187, 228, 250),
    (255, 190, 205),
    (187, 204, 51),
    (170, 130, 205),
    (215, 85, 125),
    (250, 180, 50),
    (165, 130, 95),
    (225, 225, 225),
)
GREYS: tuple[Colour, ...] = tuple((grey, grey, grey) for grey in (236, 200, 164, 218, 182, 146, 128))
PALE = 0.45  # how far these fills fade behind digits, printed or pencilled
# Both ramps darken steadily, so the colours read the same in a grey print and to colour-blind eyes.
RAMPS: dict[str, tuple[Colour, ...]] = {
    "colour": ((250, 240, 160), (150, 215, 160), (55, 165, 185), (40, 90, 165), (25, 25, 90)),
    "grey": ((232, 232, 232), (20, 20, 20)),
}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def grey_of(colour: Colour) -> Colour:
    """The grey that looks as light as `colour`."""
    grey = round(0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2])
    return grey, grey, grey


def along(ramp: Sequence[Colour], share: float) -> Colour:
    """The colour `share` of the way through the stops of `ramp`."""
    place = min(max(share, 0), 1) * (len(ramp) - 1)
    index = min(int(place), len(ramp) - 2)
    return mix(ramp[index], ramp[index + 1], place - index)


def palette(style: str, pale: bool = False) -> list[Colour]:
    """The six usual fills of regions, and the seventh that a torus may need."""
    return [mix(colour, WHITE, PALE * pale) for colour in (COLOURS[:7] if style == "colour" else GREYS)]


def distinct(number: int, count: int, style: str) -> Colour:
    """One of `count` fills that are as far apart as the style allows."""
    if style != "colour":
        return along([(242, 242, 242), (105, 105, 105)], number / max(count - 1, 3))
    if number < len(COLOURS):
        return COLOURS[number]
    # Steps of the golden angle never come back to a hue, and leave the widest gaps.
    shares = hls_to_rgb(number * 0.381966 % 1, (0.58, 0.72, 0.85)[number % 3], (0.5, 0.8)[number % 2])
    red, green, blue = (round(255 * share) for share in shares)
    return red, green, blue


def cell_line(fill: Colour | None) -> Colour:
    """The colour of the lines between cells that have this fill."""
    return mix(fill, INK, 0.25) if fill else mix(WHITE, INK, 0.4)
