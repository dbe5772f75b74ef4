"""The transform ops for Arm's dialects."""

from .._generated.arm_transforms import *
