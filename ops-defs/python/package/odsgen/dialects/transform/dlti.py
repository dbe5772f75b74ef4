"""The transform ops for `dlti`."""

from .._generated.dlti_transforms import *
