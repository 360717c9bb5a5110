"""The explorer's controls."""

import base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as w

from ..errors import Error
from ..gpus import GPUS
from ..layout.policies import ORDERS, as_argument
from ..lowered import Lowering
from ..lowering import planner
from ..lowering.releases import DEFAULT, RELEASES
from ..lowering.strategies import STRATEGIES
from ..lowering.strategies.pointer import OnHazard
from ..program import Program, load, parse
from ..views import panels
from . import view as views
from .view import Focus, View

SMALL_IR = 300_000  # characters; above this, rewriting takes long enough that the diff waits for the slider
MOST_CHOICES = 300
_FROM_FILE = ("from file", None)


def _sized(kind: Any, description: str, width: str = "auto", **traits: Any) -> Any:
    return kind(description=description, style={"description_width": "initial"}, layout={"width": width}, **traits)


def _line(*children: w.Widget) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap", "grid_gap": "0 10px", "align_items": "center"})


class Explorer(w.VBox):
    """Each control is an attribute. `lowering` is the one on show, or None while the choice is impossible."""

    def __init__(self, program: Program, **start: Any):
        super().__init__()
        self.path = _sized(
            w.Text, "File", "340px", placeholder="path to IR, source or a binary", continuous_update=False
        )
        self.open_file = w.Button(description="Open", layout={"width": "70px"})
        self.upload = w.FileUpload(description="Upload", layout={"width": "120px"})
        self.strategy = _sized(w.Dropdown, "Strategy", options=list(STRATEGIES))
        self.order = _sized(w.Dropdown, "Order", options=ORDERS)
        self.llvm = _sized(w.Dropdown, "LLVM", options=list(RELEASES), value=DEFAULT.number)
        self.on_hazard = _sized(w.Dropdown, "On hazard", options=[str(choice) for choice in OnHazard])
        self.super_align = _sized(w.Checkbox, "Super-align", value=True, indent=False)
        self.measure = _sized(w.Checkbox, "Measure", indent=False, tooltip="Compile, for registers and private arrays")
        self.pin = w.ToggleButton(
            description="Pin", tooltip="Keep this view, to compare with", layout={"width": "70px"}
        )
        self.target = _sized(
            w.Dropdown, "GPU", options=[_FROM_FILE, *((name, name) for name in sorted(GPUS, key=lambda n: (len(n), n)))]
        )
        sizes = sorted({32, 64, 128, 192, 256, 384, 512, 768, 1024, start.get("workgroup_size") or 256})
        self.workgroup_size = _sized(w.Dropdown, "Workgroup", options=[_FROM_FILE, *((str(n), n) for n in sizes)])
        self.dynamic_lds = _sized(w.BoundedIntText, "Dynamic LDS", "180px", max=2**20, step=256)
        self.search = _sized(w.Text, "Find", "190px", placeholder="kernel name")
        self.kernel = _sized(w.Dropdown, "Kernel", "340px")
        self.variable = _sized(w.Dropdown, "Variable", "300px")
        self.step = _sized(w.IntSlider, "Step", "340px", min=1, max=1)
        self.show_ir = _sized(w.Checkbox, "IR diff", indent=False)
        self.show_advice = _sized(w.Checkbox, "Advice", indent=False)
        self.message, self.story, self.map, self.graphs, self.ir, self.details, self.advice, self.code = (
            w.HTML().add_class("lv") for _ in range(8)
        )
        self.children = [
            w.HTML(f"<style>{panels.asset('style.css')}</style>", layout={"display": "none"}),
            _line(self.path, self.open_file, self.upload),
            _line(self.strategy, self.order, self.llvm, self.on_hazard, self.super_align, self.measure, self.pin),
            _line(self.target, self.workgroup_size, self.dynamic_lds),
            _line(self.search, self.kernel, self.variable),
            _line(self.step, self.show_ir, self.show_advice),
            *(self.message, self.story, self.map, self.graphs, self.ir, self.details, self.advice, self.code),
        ]
        self._view: View | None = None
        self._pinned: View | None = None
        self._quiet = False
        self._wire()
        self._start(program, start)

    @property
    def lowering(self) -> Lowering | None:
        return self._view.lowering if self._view else None

    def _wire(self) -> None:
        def on(handler: Callable[[Any], None], *controls: w.Widget) -> None:
            for control in controls:
                control.observe(lambda change: None if self._quiet else handler(change), "value")

        on(self._follow_defaults, self.strategy, self.llvm)
        on(lambda _: self._lower(), self.order, self.on_hazard, self.super_align, self.measure)
        on(lambda _: self._lower(), self.target, self.workgroup_size, self.dynamic_lds)
        on(lambda _: self._draw(), self.kernel, self.variable, self.show_ir, self.show_advice)
        on(self._step, self.step)
        on(self._find, self.search)
        on(self._pin, self.pin)
        on(self._open_path, self.path)
        on(self._open_upload, self.upload)
        self.open_file.on_click(self._open_path)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Move controls without redrawing."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def _start(self, program: Program, start: dict[str, Any]) -> None:
        self.program, self._pinned, module = program, None, program.module
        names = ("strategy", "order", "super_align", "llvm", "on_hazard")
        options = planner.options(**{name: start.pop(name) for name in names if name in start})
        kernel = module.find("kernel", start.pop("kernel"), module.kernels) if "kernel" in start else None
        with self._quietly():
            if callable(as_argument(options.policy)):
                self.order.options = [*((name, name) for name in ORDERS), ("custom", as_argument(options.policy))]
            self.strategy.value, self.order.value, self.llvm.value = (
                options.strategy.name,
                as_argument(options.policy),
                options.release.number,
            )
            self.super_align.value, self.on_hazard.value = (
                options.super_align,
                options.strategy.settings.get("on_hazard", "skip-module"),
            )
            self.search.value, self.pin.value, self.measure.value = "", False, False
            self.show_ir.value = not module.binary and len(module.text) < SMALL_IR
            for name, value in start.items():
                if name not in ("target", "workgroup_size", "dynamic_lds", "measure") or (
                    name == "target" and value not in (None, *GPUS)
                ):
                    raise Error(f"explore cannot start with {name}={value!r}")
                getattr(self, name).value = value
            self.kernel.options = self.variable.options = ()
        self._lower(kernel)

    def _follow_defaults(self, change: Any) -> None:
        """A release brings its own strategy, and a strategy its release, unless the user had chosen otherwise."""
        with self._quietly():
            old_strategy, old_llvm = (
                (change.old, self.llvm.value) if change.owner is self.strategy else (self.strategy.value, change.old)
            )
            if change.owner is self.llvm:
                if old_strategy == RELEASES[old_llvm].strategy:
                    self.strategy.value = RELEASES[change.new].strategy
            elif old_llvm == planner.options(old_strategy).release.number:
                self.llvm.value = planner.options(change.new).release.number
            if self.super_align.value == planner.options(old_strategy, llvm=old_llvm).super_align:
                self.super_align.value = planner.options(self.strategy.value, llvm=self.llvm.value).super_align
        self._lower()

    def _lower(self, kernel: str | None = None) -> None:
        launch = {
            name: value for name in ("target", "workgroup_size", "dynamic_lds") if (value := getattr(self, name).value)
        }
        self.on_hazard.layout.display = None if self.strategy.value == "pointer" else "none"
        if self.measure.value:
            self.message.value = panels.notes(["Compiling…"])
        try:
            lowering = self.program.lower(
                self.strategy.value, self.order.value, self.super_align.value, self.llvm.value,
                on_hazard=self.on_hazard.value if self.strategy.value == "pointer" else "skip-module",
                measure=self.measure.value, target=self.target.value,
            )  # fmt: skip
            self._view = View(lowering, launch)
        except Error as error:
            self._view = None
            for panel in (self.story, self.map, self.graphs, self.ir, self.details, self.advice, self.code):
                panel.value = ""
            self.message.value = panels.notes([str(error)], bad=True)
            return
        with self._quietly():
            at_end = self.step.value == self.step.max
            self.step.max = len(lowering.steps)
            self.step.value = self.step.max if at_end else self.step.value
            if not self.kernel.options:
                self._offer(kernel)
        self._draw()

    def _offer(self, kernel: str | None = None) -> None:
        """Fill the lists with the kernels that the search matches, and their variables."""
        assert self._view
        module, matching = self._view.plan.module, self._view.matching(self.search.value)
        kernels = list(dict.fromkeys([*matching[:MOST_CHOICES], *([kernel] if kernel else [])]))
        self.kernel.options = [("(none)", None), *((module.label(name), name) for name in kernels)]
        self.kernel.index = kernels.index(kernel) + 1 if kernel else min(len(kernels), 1)
        chosen, variables = self.variable.value, self._view.variables(kernels)[:MOST_CHOICES]
        self.variable.options = [("(none)", None), *((module.label(name), name) for name in variables)]
        self.variable.index = variables.index(chosen) + 1 if chosen in variables else 0

    def _find(self, _: Any) -> None:
        if self._view:
            with self._quietly():
                self._offer()
            self._draw()

    def _step(self, change: Any) -> None:
        """Whoever leaves the result for an earlier step wants its diff, even of a large program."""
        with self._quietly():
            self.show_ir.value |= change.old == self.step.max
        self._draw()

    def _pin(self, change: Any) -> None:
        self._pinned = self._view if change.new else None
        self._draw()

    def _open(self, read: Callable[[], Program]) -> None:
        self.message.value = panels.notes(["Reading…"])
        try:
            self._start(read(), {})
        except Error as error:
            self.message.value = panels.notes([str(error)], bad=True)

    def _open_path(self, _: Any) -> None:
        if path := self.path.value.strip():
            self._open(lambda: load(path if path != "-" else "./-"))

    def _open_upload(self, _: Any) -> None:
        if self.upload.value:
            name, content = self.upload.value[0].name, bytes(self.upload.value[0].content)
            self._open(lambda: Program(parse(content, name=name).module, f"ldsviz.load({name!r})"))

    def _draw(self) -> None:
        if not (view := self._view):
            return
        index = self.step.value - 1
        focus = Focus(
            self.kernel.value,
            self.variable.value,
            self.search.value,
            None if self.step.value == self.step.max else index,
        )
        step = view.lowering.steps[index]
        try:
            self.message.value = ""
            self.map.value = views.memory_map(view, self._pinned, focus)
            self.story.value = f"<p><b>Step {step.number}: {escape(step.title)}.</b> {escape(step.explanation)}</p>"
            self.graphs.value = views.graphs(view, focus)
            self.details.value = views.details(view, focus)
            self.code.value = (
                f"<p>In Python: <code>{escape(view.code(self.program, focus.kernel, focus.step))}</code></p>"
            )
            self.ir.value = views.ir_diff(view, focus) if self.show_ir.value else ""
            self.advice.value = (
                view.lowering.advise(focus.kernel, **view.launch)._repr_html_() if self.show_advice.value else ""
            )
        except Error as error:
            self.message.value = panels.notes([str(error)], bad=True)

    def _repr_mimebundle_(self, **arguments: Any) -> dict[str, Any]:
        """The live widget, with a picture for readers who have no kernel."""
        from ..views import pictures

        bundle = super()._repr_mimebundle_(**arguments)
        bundle["text/plain"] = f"The explorer; run the cell to use it. {self.lowering or 'This choice is impossible.'}"
        if self._view:
            bundle["image/png"] = base64.b64encode(pictures.memory_map(self._view.plan, self._view.found)).decode()
        return dict(bundle)
