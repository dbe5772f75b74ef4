"""The `cf` dialect."""

from ._generated.cf import *
