"""The transform ops for `sparse_tensor`."""

from .._generated.sparse_tensor_transforms import *
