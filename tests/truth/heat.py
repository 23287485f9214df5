"""A family's chances of walls, in the form in which the studio's page gets them."""


def chances_by_name(family):
    walls = family.walls_by_edge().items()
    return {f"r{a + 1}c{b + 1}-r{c + 1}c{d + 1}": count / family.count for ((a, b), (c, d)), count in walls}
