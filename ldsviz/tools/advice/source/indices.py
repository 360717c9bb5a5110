"""Edits of an array's dimensions and subscripts, which pads and swizzles share."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....model import Module
from .compiles import as_written
from .declarations import Declaration, declaration_of, instances
from .text import Edit, Obstacle, Replacement, operand
from .uses import Form, Use, uses_of


class ArrayText(NamedTuple):
    """An array in the source."""

    language: str
    declaration: Declaration
    rank: int
    uses: list[Use]

    @property
    def doubt(self) -> str:
        """The first use for which its form does not make a new layout safe; empty if there is none."""
        places = (use.place for use in self.uses if use.form is not Form.ELEMENT)
        return next((f"the use at {place} may reach past one element" for place in places), "")

    @property
    def last_dimension(self) -> range:
        dimensions = self.declaration.dimensions
        if len(dimensions) != self.rank or not dimensions[-1]:
            raise Obstacle(f"its length is in a type's name, at {self.declaration.place}")
        return dimensions[-1]

    def subscripts(self) -> Iterator[list[range]]:
        """Those of each use. If some use cannot be rewritten, none can."""
        file = self.declaration.file
        depth = 0
        for token in (file.tokens[index] for index in self.declaration.scope if file.word(index - 1) == "#"):
            depth += token.text.startswith("if") - (token.text == "endif")
            if depth < 0:
                raise Obstacle(f"it is declared under an #if, at {self.declaration.place}")
        for use in self.uses:
            if use.position is None or file.tokens[use.position].directive:
                raise Obstacle("it has a use in a macro or in another function, so its indices cannot be rewritten")
            subscripts = file.subscripts(use.position)[: self.rank]
            if len(subscripts) < self.rank:
                raise Obstacle(f"it is used with no index at {use.place}")
            yield subscripts

    def need_no_effects(self) -> None:
        """For an edit that evaluates an index twice, or in another order."""
        for use in self.uses:
            if use.has_effect:
                raise Obstacle(f"the index at {use.place} may have an effect")

    def after_declaration(self, statement: str) -> Replacement:
        """A new statement, past any comment that ends the declaration's line."""
        file, last = self.declaration.file, self.declaration.statement[-1]
        rest = re.compile(r"[ \t]*(//[^\r\n]*[^\\\r\n])?(?=\r?\n)").match(file.text, file.tokens[last].end)
        gap = file.line_break(self.declaration.statement.start)
        if not rest:
            return file.insert(file.tokens[last].end, f"\n{statement}\n" if statement[0] == "#" else f" {statement}")
        return file.insert(rest.end(), ("\n" if gap == " " or statement[0] == "#" else gap) + statement)

    def through(self, suffix: str, formula: Callable[[str], str]) -> Edit:
        """Pass each index of a flat array through one formula, which gets a name beside the declaration."""
        file = self.declaration.file
        indices = [subscripts[0] for subscripts in self.subscripts()]
        name = file.unused_name(f"{self.declaration.name}_{suffix}")
        definition = f"auto {name} = [](unsigned i) {{ return {formula('i')}; }};"
        if self.language == "opencl":  # which has no lambdas
            name = file.unused_name(f"{name.upper()}_{file.line_of(file.tokens[self.declaration.position].start)}")
            definition = f"#define {name}(i) ({formula('(i)')})"
            self.need_no_effects()
        edit = [self.after_declaration(definition)]
        for index in indices:
            edit += [file.insert(file.tokens[index[0]].start, f"{name}("), file.insert(file.tokens[index[-1]].end, ")")]
        return tuple(edit)

    def asserting_multiple(self, unit: int, why: str) -> Edit:
        """A macro or a template may give the last dimension other values later, on which an edit must not go wrong."""
        dimensions = self.declaration.dimensions
        length = self.declaration.file.spelling(dimensions[-1]) if len(dimensions) == self.rank else ""
        if not re.search("[A-Za-z_]", length):
            return ()
        keyword = "_Static_assert" if self.language == "opencl" else "static_assert"
        return (self.after_declaration(f'{keyword}({operand(length)} % {unit} == 0, "{why}");'),)


def array_text(module: Module, variable: str, rank: int) -> ArrayText:
    declaration = declaration_of(module, variable)
    written = as_written(module, frozenset([declaration.file]), ())
    uses = uses_of(module, declaration, tuple(instances(module, written, variable) or [variable]), rank)
    for use in uses:
        if use.form is Form.OPAQUE:
            raise Obstacle(f"the use at {use.place} takes its size or its type, or was not compiled")
    return ArrayText(module.language, declaration, rank, uses)
