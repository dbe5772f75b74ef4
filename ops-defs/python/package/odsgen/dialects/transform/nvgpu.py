"""The transform ops for `nvgpu`."""

from .._generated.nvgpu_transforms import *
