"""The transform ops for `affine`."""

from .._generated.affine_transforms import *
