"""For teaching: the `%%hip` and `%%llvm` cell magics, and the check at the end of an exercise."""

import shlex
from argparse import ArgumentParser, Namespace
from typing import Any, NoReturn

from .api.load import parse
from .api.program import Program
from .core.launch import Launch
from .course.grade import whole_number
from .course.questions import QUESTIONS
from .support.errors import Error, choose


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
        program = parse("\n" + cell, name="the cell", **loading)  # the magic is line 1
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


def check_answer(answer: object, expected: object = None, hint: str = "", *, lesson: int | None = None) -> None:
    """Say whether a reader's answer is right. None means not answered yet; a wrong answer raises, with the hint.

    A notebook shows that error as one line. An answer may be given in quotes, and with commas between its thousands.
    With `lesson`, the expected answer and the hint are those of that lesson's exercise, so that its cell shows neither.
    """
    if lesson is not None:
        choose("lesson", lesson, QUESTIONS)
    if answer is None or answer is Ellipsis:
        print("Put your answer in place of None, and run the cell again.")
        return
    if lesson is not None:
        expected, hint = QUESTIONS[lesson].solve(), QUESTIONS[lesson].hint
    number = whole_number(answer)
    if not _is_same(answer, expected) and (number is None or not _is_same(number, expected)):
        raise Error(f"{answer if number is None else number!r} is not it. {hint}")
    print(f"Right: {answer if number is None else number}.")


def _is_same(answer: object, expected: object) -> bool:
    if isinstance(answer, str) and answer.strip() == str(expected):
        return True
    try:
        return bool(answer == expected)
    except (TypeError, ValueError):  # a table or an array is neither equal nor unequal
        return False
