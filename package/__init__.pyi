# The public names. `__init__.py` reads this list, and loads each name on its first use.

from .api.family import Family as Family
from .api.family import tilings as tilings
from .api.files import read_tilings as read_tilings
from .api.files import save as save
from .api.puzzles import Jigsaw as Jigsaw
from .api.puzzles import Puzzle as Puzzle
from .api.puzzles import Verdict as Verdict
from .api.puzzles import jigsaw as jigsaw
from .api.puzzles import jigsaw_layouts as jigsaw_layouts
from .api.puzzles import jigsaws as jigsaws
from .api.puzzles import parse_puzzles as parse_puzzles
from .api.puzzles import read_puzzles as read_puzzles
from .api.stored import cache_entries as cache_entries
from .api.stored import clear_cache as clear_cache
from .api.strips import count_table as count_table
from .api.strips import recurrence as recurrence
from .api.strips import recurrence_diagram as recurrence_diagram
from .api.tiling import Tiling as Tiling
from .api.tiling import parse_tilings as parse_tilings
from .model.errors import InputError as InputError
from .model.errors import LimitError as LimitError
from .model.errors import NoTilingError as NoTilingError
from .model.errors import TileryError as TileryError
from .puzzles.fillomino.generate import fillomino as fillomino
from .puzzles.fillomino.generate import fillominoes as fillominoes
from .puzzles.fillomino.puzzle import Fillomino as Fillomino

__version__: str
