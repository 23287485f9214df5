"""The colours of pictures, as readers with colour blindness see them."""

import itertools

import numpy as np
import pytest

from tilery.render.scene import colours


@pytest.mark.parametrize(
    "eye",  # Machado, Oliveira and Fernandes (2009), at full severity
    [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ],
    ids=["typical", "protanopia", "deuteranopia", "tritanopia"],
)
def test_colours_stay_apart_for_colour_blind_readers(eye):
    seen = np.clip(((np.array(colours.COLOURS[:6]) / 255 + 0.055) / 1.055) ** 2.4 @ np.transpose(eye), 0, 1)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
    x, y, z = np.cbrt(to_xyz @ seen.T)
    lab = np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2)) > 12
