"""The `math` dialect."""

from ._generated.math import *
