"""The `ub` dialect."""

from ._generated.ub import *
