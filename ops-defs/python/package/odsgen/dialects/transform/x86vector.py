"""The transform ops for `x86vector`."""

from .._generated.x86vector_transforms import *
