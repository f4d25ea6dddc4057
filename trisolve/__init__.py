"""Generate, solve, grade and print puzzles on the triangular grid.

The public names are those in `__init__.pyi`, in `trisolve.plugin` and in `trisolve.testing`.
Each is imported on first use, so that a command loads only what it needs.
"""

import lazy_loader

from trisolve.base.version import RELEASE

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__version__ = RELEASE
