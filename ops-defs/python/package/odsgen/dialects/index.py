"""The `index` dialect."""

from ._generated.index import *
