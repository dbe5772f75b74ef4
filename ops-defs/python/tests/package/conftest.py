from collections.abc import Iterator

import pytest
from odsgen import ir


@pytest.fixture(autouse=True)
def context() -> Iterator[ir.Context]:
    with ir.Context() as context, ir.Location.unknown():
        yield context
