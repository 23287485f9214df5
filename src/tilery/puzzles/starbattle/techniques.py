"""The techniques of Star Battle. The grader, in native/techniques.hpp, has them in the same order."""

from tilery.puzzles.techniques import Technique

TECHNIQUES = {
    "last places": Technique(
        "easy",
        1,
        "If a row, column or region has just as many open cells as it lacks stars, they are all stars. Then "
        "cross out the cells that touch them, and the rest of any row, column or region that is now full.",
        ("00000 10002 13332 44333 43333", "1"),
    ),
    "shared line": Technique(
        "easy",
        3,
        "If the open cells of a region all lie in one row or column, and both lack as many stars, cross out "
        "the rest of that line. Likewise, if those of a line all lie in one region, cross out the rest of "
        "that region.",
        ("00000 10000 12223 11113 44443", "1"),
    ),
    "touching": Technique(
        "easy",
        3,
        "Cross out a cell if a star there would touch so much of a row, column or region that its stars no "
        "longer fit.",
        ("00001 00211 00221 03324 33344", "1"),
    ),
    "needed cell": Technique(
        "easy",
        4,
        "Stars may not touch, so a block of two by two cells holds one at most. If the stars that a row, "
        "column or region lacks would not fit without a certain cell, that cell is a star.",
        ("001222222 011333222 011333444 003333334 000535556 007555566 707555886 777858866 777888666", "2"),
    ),
    "blocking": Technique(
        "medium",
        10,
        "The last star of a row, column or region closes all its other cells, as well as those that it "
        "touches. Cross out a cell if a star there would leave some other line or region without room.",
        ("01111 00111 22331 24431 24433", "1"),
    ),
    "region count": Technique(
        "medium",
        12,
        "If some regions are open only within two neighbouring rows or columns, and lack as many stars as "
        "those lines, cross out the rest of the lines. Likewise, if the lines are open only within such "
        "regions, cross out the rest of the regions.",
        ("00112 00112 00222 30224 33344", "1"),
    ),
    "wide count": Technique(
        "hard",
        25,
        "Count regions against three or more neighbouring rows or columns, or against two that lie apart. "
        "If the regions lie within the lines and lack as many stars, cross out the rest of the lines, and "
        "the other way round.",
        ("000122 001122 304145 344445 333445 333555", "1"),
    ),
    "squeeze": Technique(
        "hard",
        30,
        "Cover the open cells of two neighbouring rows or columns with blocks of two by two, which hold one "
        "star at most. If there are only as many blocks as missing stars, each has one. Cross out a cell "
        "whose star would leave too few blocks.",
        ("00001111 22022311 22223311 44453331 66453371 66457777 66457777 66555555", "2"),
    ),
    "room count": Technique(
        "hard",
        40,
        "Take some neighbouring rows or columns, and count the most stars that each region can put there. "
        "What the others cannot supply, the last region must. In the same way, the least that the others "
        "put there may force a region's stars out.",
        ("01111111 02223313 00224333 00224443 50022433 55662437 55667777 55566777", "2"),
    ),
    "supposed star": Technique(
        "expert",
        60,
        "Suppose that a cell is a star, and follow what that forces, one step after another. If some row, "
        "column or region runs out of room, cross out the cell.",
        ("00011 20341 20341 22344 22334", "1"),
    ),
    "guessed star": Technique(
        "expert",
        300,
        "Choose a row, column or region with few open cells, pencil in a star, and go on. If that breaks a "
        "rule, go back and cross the cell out.",
    ),
}
NAMES = tuple(TECHNIQUES)
