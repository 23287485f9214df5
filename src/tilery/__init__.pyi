# The public names. `__init__.py` reads this list, and loads each name on its first use.

from .api.book import Book as Book
from .api.book import book as book
from .api.family import Family as Family
from .api.family import tilings as tilings
from .api.fillominoes import fillomino as fillomino
from .api.fillominoes import fillominoes as fillominoes
from .api.jigsaws import jigsaw as jigsaw
from .api.jigsaws import jigsaw_layouts as jigsaw_layouts
from .api.jigsaws import jigsaws as jigsaws
from .api.puzzle import Fillomino as Fillomino
from .api.puzzle import Jigsaw as Jigsaw
from .api.puzzle import Puzzle as Puzzle
from .api.puzzle import Verdict as Verdict
from .api.puzzles import parse_puzzles as parse_puzzles
from .api.puzzles import read_puzzles as read_puzzles
from .api.save import save as save
from .api.stored import cache_entries as cache_entries
from .api.stored import cache_limit as cache_limit
from .api.stored import clear_cache as clear_cache
from .api.strips import count_table as count_table
from .api.strips import recurrence as recurrence
from .api.strips import recurrence_diagram as recurrence_diagram
from .api.tiling import Tiling as Tiling
from .api.tiling import parse_tilings as parse_tilings
from .api.tiling import read_tilings as read_tilings
from .model.errors import InputError as InputError
from .model.errors import LimitError as LimitError
from .model.errors import NoTilingError as NoTilingError
from .model.errors import TileryError as TileryError

__version__: str
