"""A solution to {{kata}}. `kata show {{kata}} 1` gives the first step, and `kata watch` checks it."""
# {{if valley}}
# The last step is a strategy of your own: `kata duel valley` rates it.
# {{end}}

from __future__ import annotations

import sys

# {{if world}}
# Each file's name and then its rows, with a blank line between files.
BUILT_IN_WORLD: str = """\
{{world:|}}
"""

# {{end}}

def read_seed() -> int:
    """The number after --seed, or 0 if there is none."""
    if "--seed" in sys.argv:
        return int(sys.argv[sys.argv.index("--seed") + 1])
    return 0


def read_line() -> str | None:
    """The next line without its line end, or None at the end of the input."""
    line = sys.stdin.buffer.readline()
    return line.decode(errors="replace").rstrip("\r\n") if line else None


def ask(question: str) -> str | None:
    # Without the flush, a program at the other end of a pipe would never see the question.
    print(question, flush=True)
    return read_line()


def main() -> None:
    # This only shows the helpers at work. Replace it with your solution.
    # {{if priest}}
    # priest has no seed and asks no questions, so it needs only read_line.
    # {{end}}
    print(f"The seed is {read_seed()}.")
    # {{if world}}
    print(f"The built-in world has {len(BUILT_IN_WORLD)} characters.")
    # {{end}}
    while (answer := ask("Your answer?")) is not None:
        print(f"You typed {answer}.")


if __name__ == "__main__":
    main()
