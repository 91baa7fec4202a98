#!/usr/bin/env python3
"""Checks a priest input for a problem package. Exit 42 means valid, as judges expect."""

import re
import sys


def number(word: str, what: str, most: int) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,9}", word) or int(word) > most:
        sys.exit(f"{what} is {word!r}, not a number from 1 to {most}")
    return int(word)


def main() -> None:
    data = sys.stdin.buffer.read()
    if not re.fullmatch(rb"([0-9A-Za-z ]+\n){5,}", data):
        sys.exit("expected 5 lines or more, of letters, digits and spaces, each with a newline")
    size, vits, atk, turns, *skills = data.decode().splitlines()
    if len(vits.split(" ")) != number(size, "the party size", 9):
        sys.exit(f"expected {size} VITs on line 2, found {vits!r}")
    for vit in vits.split(" "):
        number(vit, "a VIT", 99)
    number(atk, "the ATK", 10**9)
    are_known = set(skills) <= {"AreaHeal", "Angelus", "DivineShield"}
    if len(skills) != number(turns, "the number of turns", 9) or not are_known:
        sys.exit(f"expected {turns} skills, found {skills}")
    sys.exit(42)


main()
