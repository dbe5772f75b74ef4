"""The `gpu` dialect."""

from ._generated.gpu import *
