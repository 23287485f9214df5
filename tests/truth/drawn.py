"""Drawing bare figures, which no public call takes."""

from tilery.render.figures.sheet import sheet_scene
from tilery.render.style import Style
from tilery.saving.output import Output
from tilery.saving.picture import Diagram
from tilery.saving.stream import Figures
from tilery.saving.subjects import FILLED_FIGURES, Subject

ANY = Subject("figures", FILLED_FIGURES | {"ranks", "grades", "solutions"})


def diagram_of(draw):
    return Diagram(lambda: draw, ANY)


def sheet_diagram(figures):
    chosen = list(figures)
    return diagram_of(lambda style: sheet_scene(chosen, style))


def save_figures(figures, path, style=None):
    output = Output(path)
    output.style = style or Style()
    output.write(Figures(figures, ANY))
