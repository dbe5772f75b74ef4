"""The transform ops for `vector`."""

from .._generated.vector_transforms import *
