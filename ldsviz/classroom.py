"""For teaching: the `%%hip` and `%%llvm` cell magics, and the check at the end of an exercise."""

import shlex
from argparse import ArgumentParser, Namespace
from typing import Any, NoReturn

from .api.load import parse
from .api.program import Program
from .core.launch import Launch
from .support.errors import Error


class _MagicParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(f"cannot read the magic's line: {message}")


def _read_line(line: str) -> tuple[str | None, Namespace, list[str]]:
    """The name to keep the program under, the command line's options, and what is left for clang."""
    from .cli import arguments

    parser = _MagicParser(add_help=False, allow_abbrev=False)
    for add_group in (arguments.add_input, arguments.add_lowering, arguments.add_launch, arguments.add_what_ifs):
        add_group(parser)
    parser.add_argument("--offload-arch", dest="target")
    try:
        words = shlex.split(line)
        name = words.pop(0) if words and words[0].isidentifier() else None
        args, flags = parser.parse_known_args(words)
        return name, args, [*shlex.split(args.clang_flags), *flags]
    except ValueError as error:
        parser.error(str(error))


def load_ipython_extension(shell: Any) -> None:
    """`%%hip NAME [options] [clang flags]` and `%%llvm NAME` draw the cell's map, and keep its program as NAME."""

    def magic(line: str, cell: str) -> Program | None:
        from .cli import arguments
        from .views import pictures

        name, args, flags = _read_line(line)
        loading: dict[str, Any] = {**arguments.loading(args), "flags": flags}
        program = parse(cell, name="the cell", **loading)
        for method, values in arguments.what_ifs(args):
            program = getattr(program, method)(*values)
        if name:
            program.recipe = name
            shell.user_ns[name] = program
        lowering = program.lower(**arguments.choices(args), target=args.target)
        pictures.of_lowering(lowering, Launch(**arguments.launch(args))).publish()
        return None if name else program

    for name in ("hip", "llvm"):
        shell.register_magic_function(magic, "cell", name)


def check_answer(answer: object, expected: object, hint: str) -> None:
    """Say whether a reader's answer is right. None means not answered yet; a wrong answer raises, with the hint.

    A notebook shows that error as one line. An answer may be given in quotes.
    """
    if answer is None or answer is Ellipsis:
        print("Put your answer in place of None, and run the cell again.")
    elif _is_same(answer, expected):
        print(f"Right: {answer}.")
    else:
        raise Error(f"{answer!r} is not it. {hint}")


def _is_same(answer: object, expected: object) -> bool:
    if isinstance(answer, str) and answer.strip() == str(expected):
        return True
    try:
        return bool(answer == expected)
    except (TypeError, ValueError):  # a table or an array is neither equal nor unequal
        return False
