"""Builds and runs schedules of MLIR's Transform dialect, with the API of MLIR's own bindings.

`odsgen.ir`, `odsgen.dialects`, `odsgen.extras` and `odsgen.passmanager` follow those bindings.
`odsgen.evaluate` runs payload functions, and `odsgen.bodies` has transform ops written in Python.
"""

from ._engines import add_extension
from ._native import VERSION as __version__

__all__ = ["__version__", "add_extension"]
