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
    text = editor.functions[kernel]
    if " = alloca " not in text:
        return
    source = debug.local_names(module, kernel) if module else {}
    names: dict[str, str] = {}
    for slot in re.findall(r"\n  %(\d+) = alloca ", text):
        name = source.get(slot, f"alloca{slot}")
        while f"%{syntax.encode(name)}" in text or name in names.values():
            name += "_"
        names[slot] = name
    editor.functions[kernel] = syntax.LOCAL.sub(
        lambda m: f"%{syntax.encode(names[m[1]])}" if m[1] in names else m[0], text
    )


def empty(editor: Editor, function: str) -> None:
    """Leave a function with no code and no LDS, so that the back end gets past it."""
    editor.remove_code(function)
    editor.set_frame(function, 0)


def recorded_sizes(text: str) -> dict[str, int]:
    """For each function of a lowered module, the size that the pass has recorded on it."""
    pieces = syntax.pieces(text)
    sizes = {}
    for name, function in pieces.functions.items():
        group = syntax.GROUP.match(syntax.first_line(function))
        size = re.search(r'"amdgpu-lds-size"="(\d+)', pieces.groups[group[1]]) if group else None
        sizes[name] = int(size[1]) if size else 0
    return sizes


def looks_unoptimised(module: Module) -> bool:
    """True of clang's output before its passes ran, as -save-temps leaves it. Code for -O0 says `optnone`."""
    text = module.text
    return (
        not any("local_unnamed_addr" in kernel.text for kernel in module.kernels.values())
        and any(" = alloca " in kernel.text for kernel in module.kernels.values())
        and "clang version" in text
        and " optnone " not in text
    )


# What later releases added to the spelling of IR. None of it bears on LDS.
_NEW_WORDS = re.compile(
    r'("[^"]*")|(?<![\w.%@$-])(?:'
    r"(?:memory|captures|range|nofpclass|initializes|allockind)\((?:[^()]|\([^()]*\))*\)"
    r"|(?:nuw|nusw|nsw|nneg|disjoint|samesign|dead_on_\w+|writable|nocreateundeforpoison|mustprogress|nocallback)"
    r"(?= |$)|(?<=fpext )[a-z ]+? (?=half|b?float|<)|(?<=fptrunc )[a-z ]+? (?=float|double|<))",
    re.MULTILINE,
)
_SPLAT = re.compile(r"\bsplat \([^()]*\)")
_OLDEST_LAYOUT = (
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128"
    "-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7"
)
_HINTS = re.compile(
    r"\n    #dbg_.*|\n.*@llvm\.(?:lifetime|experimental\.noalias)\..*|,? !(?!absolute_symbol|ldsviz)[\w.]+ !\d+"
)


def for_older_llc(text: str, keeps_nocallback: bool) -> str:
    """The module in spellings that every release with opaque pointers reads."""
    editor = Editor(_HINTS.sub("", text))

    def plain(piece: str) -> str:
        def replacement(match: re.Match[str]) -> str:
            return match[0] if match[1] or (keeps_nocallback and match[0] == "nocallback") else ""

        return _SPLAT.sub("zeroinitializer", _NEW_WORDS.sub(replacement, piece))

    editor.head = [line for line in editor.head if not line.startswith("target datalayout")]
    editor.head.insert(0, f'target datalayout = "{_OLDEST_LAYOUT}"')
    editor.globals = {name: plain(line) for name, line in editor.globals.items()}
    editor.functions = {name: plain(function) for name, function in editor.functions.items()}
    for number, group in editor.groups.items():
        editor.groups[number] = plain(re.sub(r' ?"target-features"="[^"]*"', "", group)) + ' "older-llc"'
    editor.metadata = "\n".join(re.findall(r"(?m)^!\d+ = !\{(?:i\d+ \d+, i\d+ \d+)?\}$", editor.metadata))
    return editor.text()
