"""The transform ops for `func`."""

from .._generated.func_transforms import *
