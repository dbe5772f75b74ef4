"""The transform ops for `irdl`."""

from .._generated.irdl_transforms import *
