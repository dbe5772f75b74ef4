"""The `bufferization` dialect."""

from ._generated.bufferization import *
from ._generated.bufferization_transforms import LayoutMapOption as LayoutMapOption
