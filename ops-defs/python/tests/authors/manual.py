"""Prints the code blocks of one language from the manual's page on Python."""

import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[4] / "docs" / "python.md"


def blocks(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE.read_text("utf-8"), re.M | re.S)


if __name__ == "__main__":
    print("", *blocks(sys.argv[1]), sep="\n", end="")
