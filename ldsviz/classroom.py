"""For teaching: the `%%hip` and `%%llvm` cell magics, and the check at the end of an exercise."""

import shlex
from typing import Any

from .errors import Error
from .program import Program, parse


def load_ipython_extension(shell: Any) -> None:
    """`%%hip NAME [--target=GPU] [clang flags]` and `%%llvm NAME` draw the cell's map, and keep its program as NAME."""
    from IPython.display import display

    def magic(line: str, cell: str) -> Program | None:
        try:
            words = shlex.split(line)
        except ValueError as error:
            raise Error(f"cannot read the magic's line: {error}") from None
        name = words.pop(0) if words and words[0].isidentifier() else None
        target = next((word.partition("=")[2] for word in words if word.startswith("--target=")), None)
        program = parse(cell, name="the cell", target=target, flags=[w for w in words if not w.startswith("--target=")])
        if name:
            program.recipe, shell.user_ns[name] = name, program
        display(program.lower())
        return None if name else program

    for name in ("hip", "llvm"):
        shell.register_magic_function(magic, "cell", name)


def check_answer(answer: object, expected: object, hint: str) -> None:
    """Say whether a reader's answer is right. None means not answered yet; a wrong answer raises, with the hint."""
    if answer is None:
        print("Put your answer in place of None, and run the cell again.")
    elif answer == expected:
        print(f"Right: {answer}.")
    else:
        raise Error(f"{answer!r} is not it. {hint}")
