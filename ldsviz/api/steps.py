"""The steps of a lowering. Each makes its IR only when someone looks at it."""

from collections.abc import Iterator
from functools import cached_property
from html import escape
from typing import Any

from ..analysis.report import known_occupancies
from ..ir import diff, flow
from ..ir.edit import Editor
from ..lowering.plan import Plan
from ..lowering.steps import Stage, stages
from ..occupancy import Setting
from ..views import formats


class Step:
    """`title`, `explanation`, `state` (the plan to draw), `ir` (the module after it) and `diff`."""

    def __init__(self, stage: Stage, previous: "Step | None", final: Plan, setting: Setting):
        self._stage, self._previous, self._final, self._setting = stage, previous, final, setting
        self.number: int = previous.number + 1 if previous else 1
        self.title, self.phase = stage.move.title, stage.phase

    @cached_property
    def explanation(self) -> str:
        return self._stage.move.explanation()

    @property
    def state(self) -> Plan:
        return self._stage.state()

    @cached_property
    def _editor(self) -> Editor:
        self._final.module.need_ir("lowered IR")
        editor = self._previous._editor if self._previous else Editor(self._final.module.text)
        if self._stage.move.edit:
            editor = editor.copy()
            self._stage.move.edit(editor)
        return editor

    @property
    def ir(self) -> str:
        return self._editor.text()

    def changes(self, first: tuple[str, ...] = ()) -> Iterator[str]:
        """The lines of the diff, with those of the functions in `first` ahead of the other functions'."""
        edits = self._previous and self._stage.move.edit
        return diff.changes(self._previous._editor, self._editor, first) if self._previous and edits else iter(())

    @property
    def diff(self) -> str:
        return "\n".join(self.changes())

    def __repr__(self) -> str:
        return f"Step {self.number}: {self.title}. {self.explanation}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from ..views import pictures

        state, found = self.state, known_occupancies(self._final, self._setting)[0]
        parts = [f"<p><b>Step {self.number}: {escape(self.title)}.</b> {escape(self.explanation)}</p>"]
        if self.phase != "layout":
            parts.append(pictures.image(pictures.graph(state, found, self.phase), "call and use graph"))
        scale = max((frame.size for frame in self._final.frames.values()), default=0)
        if any(frame.size for frame in state.frames.values()):
            picture = pictures.memory_map(state, found, scale, f"After step {self.number}")
            parts.append(pictures.image(picture, "memory map"))
        if self._previous and self._stage.move.edit:
            parts.append(formats.diff_html(self.changes(), 44))
            if growth := flow.instruction_count(self.ir) - flow.instruction_count(self._previous.ir):
                parts.append(formats.paragraphs([f"Instructions: {growth:+}."]))
        return {"text/html": f"<div {formats.NO_MATH}>{''.join(parts)}</div>", "text/plain": repr(self)}


class Steps(tuple[Step, ...]):
    """A sequence of steps. A part of a title works as an index too: `steps["homes"]`."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        for step in self:
            if key.lower() in step.title.lower():
                return step
        raise self[0]._final.module.error(f"no step is about {key!r}; the steps are:\n{self!r}")

    def __repr__(self) -> str:
        return "\n".join(f"{step.number}. {step.title}" for step in self)


def steps_of(plan: Plan, setting: Setting) -> Steps:
    found: list[Step] = []
    for stage in stages(plan):
        found.append(Step(stage, found[-1] if found else None, plan, setting))
    return Steps(found)
