"""Small edits that prepare a module for the back end."""

import re

from ..model import Module
from . import debug, syntax
from .edit import Editor


def retarget(editor: Editor, target: str) -> None:
    """A function's own "target-cpu" would win over the GPU that is asked for, and its features belong to that."""
    for number, content in editor.groups.items():
        if re.search(rf'"target-cpu"="(?!{target}")', content):
            content = re.sub(r' ?"target-features"="[^"]*"', "", content)
            editor.groups[number] = re.sub(r'"target-cpu"="[^"]*"', f'"target-cpu"="{target}"', content)


def name_allocas(editor: Editor, module: Module | None, kernel: str) -> None:
    """The back end names a promoted array after its alloca, and clang leaves those numbered.

    The names come from the debug info of `module`, if the editor still holds its text.
    """
    text, source = editor.functions[kernel], debug.local_names(module, kernel) if module else {}
    names: dict[str, str] = {}
    for slot in re.findall(r"\n  %(\d+) = alloca ", text):
        name = source.get(slot, f"alloca{slot}")
        while f"%{syntax.encode(name)}" in text or name in names.values():
            name += "_"
        names[slot] = name
    editor.functions[kernel] = syntax.LOCAL.sub(
        lambda m: f"%{syntax.encode(names[m[1]])}" if m[1] in names else m[0], text
    )


def empty(editor: Editor, kernel: str) -> None:
    """Leave a kernel with no code and no LDS, so that the back end gets past it."""
    editor.functions[kernel] = editor.functions[kernel].partition("\n")[0] + "\n  ret void\n}"
    editor.set_frame(kernel, 0)


def looks_unoptimised(module: Module) -> bool:
    """True of clang's output before its passes ran, as -save-temps leaves it. Code for -O0 says `optnone`."""
    text = module.text
    return (
        not any("local_unnamed_addr" in kernel.text for kernel in module.kernels.values())
        and any(" = alloca " in kernel.text for kernel in module.kernels.values())
        and "clang version" in text
        and " optnone " not in text
    )
