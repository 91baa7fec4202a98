#!/usr/bin/env python3
"""Checks a valley input for a problem package. Exit 42 means valid, as judges expect.

An input is valid if it answers every question and no more, so this plays the games.
"""

import re
import sys
from collections.abc import Iterator

# A package gives its seed as `--seed=N`.
SEED: int = int(sys.argv[1].removeprefix("--seed=")) if len(sys.argv) > 1 else 42


def die() -> Iterator[int]:
    state = SEED ^ 0x5DEECE66D
    while True:
        state = (state * 0x5DEECE66D + 11) % 2**48
        bits = state >> 17
        if bits - bits % 6 + 5 < 2**31:
            yield bits % 6 + 1


def says_yes(answers: list[bytes]) -> bool:
    if not answers:
        sys.exit("the input ends before the last game does")
    return answers.pop(0) == b"y"


def play_game(faces: Iterator[int], answers: list[bytes]) -> None:
    scores, is_human = [0, 0], False
    while max(scores) < 100:
        total = 0
        while (face := next(faces)) != 1:
            total += face
            has_won = scores[is_human] + total >= 100
            if has_won or not (says_yes(answers) if is_human else total < 20):
                scores[is_human] += total
                break
        is_human = not is_human


def main() -> None:
    data = sys.stdin.buffer.read()
    if not re.fullmatch(rb"([yn]\n)+", data):
        sys.exit("every line must be y or n")
    faces, answers = die(), data.split()
    play_game(faces, answers)
    while says_yes(answers):
        play_game(faces, answers)
    if answers:
        sys.exit(f"{len(answers)} answers are left over")
    sys.exit(42)


main()
