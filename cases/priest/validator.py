#!/usr/bin/env python3
"""Checks a priest input for a problem package. Exit 42 means valid, as judges expect."""

import re
import sys


def take_number(words: list[str], what: str, most: int) -> int:
    word = words.pop(0) if words else ""
    if not re.fullmatch(r"[1-9][0-9]{0,9}", word) or int(word) > most:
        sys.exit(f"{what} is {word!r}, not a number from 1 to {most}")
    return int(word)


def main() -> None:
    data = sys.stdin.buffer.read()
    if not re.fullmatch(rb"[0-9A-Za-z \t\n]*\n", data):
        sys.exit("only letters, digits and whitespace are allowed, with a newline at the end")
    words = data.decode().split()
    for _ in range(take_number(words, "the party size", 9)):
        take_number(words, "a VIT", 99)
    take_number(words, "the ATK", 10**9)
    turns = take_number(words, "the number of turns", 9)
    if len(words) != turns or not set(words) <= {"AreaHeal", "Angelus", "DivineShield"}:
        sys.exit(f"expected {turns} skills, found {words}")
    sys.exit(42)


main()
