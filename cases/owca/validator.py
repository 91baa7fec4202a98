#!/usr/bin/env python3
"""Checks an owca input for a problem package. Exit 42 means valid, as judges expect.

The game has an answer to any line, so this checks only that an input needs no extras, and that it
ends by leaving without a save: a judge may not let a solution write files.
"""

import re
import sys


def main() -> None:
    try:
        text = sys.stdin.buffer.read().decode()
    except UnicodeDecodeError:
        sys.exit("the input is not UTF-8")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line.encode()) > 4096:
            sys.exit(f"line {number} is over 4096 bytes")
        if line != line.strip() or re.search("[\0-\x08\x0b-\x1f\x7f\ufeff]", line):
            sys.exit(f"line {number} has spaces around it, or a control character")
    if not re.search(r"(\A|\n)exit\nn\n\Z", text):
        sys.exit("the last two lines must be exit and n")
    sys.exit(42)


main()
