from tilery.model.words import counted, listed


def test_only_one_is_singular():
    assert [counted(n, "cell") for n in (0, 1, 2, 1200)] == ["0 cells", "1 cell", "2 cells", "1,200 cells"]


def test_the_conjunction_comes_before_the_last_name():
    assert [listed("ABC"[:n]) for n in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed(range(3), "or") == "0, 1 or 2"
