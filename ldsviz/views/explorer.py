"""The explorer. Each control turns the `View` into another, and the view then sets every control and panel."""

import asyncio
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
from IPython.display import DisplayHandle, display
from markupsafe import Markup
from traitlets import observe

from ..api.load import LOAD_ARGUMENTS, load, parse
from ..api.lowering import Lowering
from ..api.program import JUDGING_ARGUMENTS, LOWERING_ARGUMENTS, Program, options_for
from ..core.launch import LAUNCH_ARGUMENTS, Launch, Run
from ..core.layout.policies import ORDERS
from ..core.lowering import strategies
from ..core.lowering.plan import Options
from ..core.lowering.releases import RELEASES
from ..explain.formats import NO_MATH, NOTHING, tag
from ..explain.waves import occupancies
from ..gpus import GPUS
from ..inputs import kinds
from ..support.errors import Error, count
from ..support.limits import DEFAULT_LIMITS
from ..tools.accesses.pictures import panel as banks_panel
from ..tools.lifetimes.pictures import panel as lifetimes_panel
from . import geometry, panels
from .state import LIVE_MARK, START_FOLDER, Selection, View

ROWS = 12
MOST_CHOICES = 300
_REST_SECONDS = 0.4  # of no change, before the saved picture is painted again
_WORKGROUPS = (32, 64, 128, 192, 256, 384, 512, 768, 1024)
_SWITCHES = ("show_ir", "show_orders", "show_advice", "show_banks", "show_lifetimes")
_PANELS = ("map", "story", "graphs", "ir", "details", "orders", "advice", "banks", "lifetimes", "notes", "code")
# In a reopened notebook, JupyterLab would put an error where the widget was: two outputs above this style's own.
_WITHOUT_KERNEL = ".jp-OutputArea-child:not(:has(.lv-explorer)):has(+ * + .jp-OutputArea-child .lv-saved){display:none}"


class _Menu(w.Dropdown):
    """A list whose first entry may have the value None, for which a Dropdown would go blank."""

    options: tuple[tuple[str, Any], ...]

    @observe("value")
    def _propagate_value(self, change: Any) -> None:
        if change.new is None and self.options:
            self.index = 0
        else:
            super()._propagate_value(change)

    def offer(self, options: Iterable[tuple[str, Any]], value: Any) -> None:
        options = tuple(options)
        if options != self.options:
            self.options = options
        self.index = [own for _, own in options].index(value)


class _Clicks(anywidget.AnyWidget):
    """Tells the kernel what was clicked anywhere in the explorer that holds it."""

    _esm = """
    function render({ model, el }) {
      const report = ({ target }) => {
        if (!el.closest(".lv-explorer")?.contains(target)) return;
        const label = kind => target.closest(`[data-${kind}]`)?.dataset[kind];
        const labels = { kernel: label("kernel"), variable: label("variable"), function: label("function") };
        if (Object.values(labels).some(Boolean) && getSelection().isCollapsed) model.send(labels);
      };
      document.addEventListener("click", report);
      return () => document.removeEventListener("click", report);
    }
    export default { render };
    """


def _control(kind: Any, description: str, width: str = "auto", **traits: Any) -> Any:
    if kind is w.Checkbox:
        traits["indent"] = False
    layout = {"width": width, "max_width": "98%"}
    return kind(description=description, style={"description_width": "initial"}, layout=layout, **traits)


def _line(*children: w.Widget) -> w.Box:
    return w.Box(children, layout={"flex_flow": "row wrap", "grid_gap": "0 10px", "align_items": "center"})


def _reveal(control: w.Widget, is_visible: bool) -> None:
    control.layout.display = None if is_visible else "none"


def _named(values: Iterable[Any]) -> list[tuple[str, Any]]:
    return [(str(value), value) for value in values]


class Explorer(w.VBox):
    """Each control and panel is an attribute. `view` is what is on show."""

    def __init__(self, subject: Program | str | os.PathLike[str], **start: Any):
        super().__init__()
        self._loading = {name: start.pop(name) for name in LOAD_ARGUMENTS if name in start}
        self._path = ""
        self._pinned: View | None = None
        self._is_showing = False
        self._saved: list[tuple[DisplayHandle, DisplayHandle]] = []
        self._repaint: asyncio.TimerHandle | None = None
        self._make_controls()
        self._lay_out()
        if not isinstance(subject, Program):
            self._path = os.fspath(subject)
            subject = load(subject, target=start.get("target"), **self._loading)
        self.view = self._first_view(subject, start)
        self._own = {name: self.view.choices.get(name) for name in ("strategy", "order")}  # may be the user's designs
        for name in _SWITCHES:
            getattr(self, name).value = bool(start.get(name))
        self._show(self.view)
        self._wire()

    @property
    def program(self) -> Program:
        return self.view.program

    @property
    def lowering(self) -> Lowering | None:
        """The one on show, or None while the choice is impossible."""
        try:
            return self.view.lowering
        except Error:
            return None

    # Building

    def _make_controls(self) -> None:
        hint = "path to IR, source or a binary"
        self.path = _control(w.Text, "File", "340px", placeholder=hint, continuous_update=False)
        self.open_file = w.Button(description="Open", layout={"width": "70px"})
        self.upload = w.FileUpload(description="Upload", layout={"width": "120px"})
        self.strategy = _control(_Menu, "Strategy")
        self.order = _control(_Menu, "Order")
        self.llvm = _control(w.Dropdown, "LLVM", options=list(RELEASES))
        self.super_align = _control(w.Checkbox, "Super-align")
        for name, (_, setting) in strategies.settings().items():
            description = name.replace("_", " ").capitalize()
            if "choices" in setting.metadata:
                control = _control(w.Dropdown, description, options=list(map(str, setting.metadata["choices"])))
            else:
                control = _control(w.Checkbox, description)
            control.tooltip = setting.metadata["help"]
            setattr(self, name, control)
        self.measure = _control(w.Checkbox, "Measure", tooltip="Compile, for registers and private arrays")
        self.pin = w.ToggleButton(description="Pin", tooltip="Keep this view, to compare", layout={"width": "70px"})
        self.target = _control(_Menu, "GPU")
        self.workgroup_size = _control(_Menu, "Workgroup")
        self.dynamic_lds = _control(w.BoundedIntText, "Dynamic LDS", "180px", max=2**32, step=256)
        self.wave_size = _control(_Menu, "Wave size")
        self.cu_mode = _control(w.Checkbox, "CU mode")
        self.reset = w.Button(description="Launch from file", layout={"width": "130px"})
        self.search = _control(w.Text, "Find", "160px", placeholder="kernel name")
        self.kernel = _control(_Menu, "Kernel", "260px")
        self.variable = _control(_Menu, "Variable", "260px")
        self.step = _control(w.IntSlider, "Step", "300px", min=1, max=1)
        self.show_ir = _control(w.Checkbox, "IR diff")
        self.show_orders = _control(w.Checkbox, "Compare orders")
        self.show_advice = _control(w.Checkbox, "Advice")
        self.show_banks = _control(w.Checkbox, "Bank conflicts")
        self.show_lifetimes = _control(w.Checkbox, "Lifetimes")
        for name in ("title", "message", *_PANELS):
            setattr(self, name, w.HTML().add_class("lv"))
        self._clicks = _Clicks()

    def _lay_out(self) -> None:
        settings = [getattr(self, name) for name in strategies.settings()]
        self.add_class("lv-explorer")
        self.children = [
            w.HTML(tag("style", panels.asset("style.css")), layout={"display": "none"}),
            self.title,
            _line(self.strategy, self.order, self.llvm, self.target, self.search),
            self.message,
            self.map,
            _line(self.workgroup_size, self.dynamic_lds, self.wave_size, self.cu_mode, self.measure, self.reset),
            _line(self.step, self.show_ir, self.super_align, *settings, self.pin),
            self.story,
            self.graphs,
            self.ir,
            _line(self.kernel, self.variable),
            self.details,
            _line(self.show_orders, self.show_advice, self.show_banks, self.show_lifetimes),
            self.orders,
            self.advice,
            self.banks,
            self.lifetimes,
            self.notes,
            self.code,
            _line(self.path, self.open_file, self.upload),
            self._clicks,
        ]

    def _wire(self) -> None:
        def on(name: str, handler: Callable[[str, Any], None]) -> None:
            def changed(change: Any) -> None:
                if not self._is_showing:
                    handler(name, change.new)

            getattr(self, name).observe(changed, "value")

        for name in ("strategy", "order", "llvm", "super_align", "measure", *strategies.settings()):
            on(name, self._choose)
        for name in ("target", "workgroup_size", "dynamic_lds", "wave_size", "cu_mode"):
            on(name, self._launch)
        for name in _SWITCHES:
            on(name, lambda *_: self._show(self.view))
        on("kernel", lambda _, kernel: self._show(_with_kernel(self.view, kernel)))
        on("variable", lambda _, variable: self._show(_with_variable(self.view, variable)))
        on("search", self._find)
        on("step", self._step)
        on("pin", self._pin)
        on("path", lambda *_: self._open_path())
        on("upload", lambda *_: self._open_upload())
        self.open_file.on_click(lambda _: self._open_path())
        self.reset.on_click(lambda _: self._show(replace(self.view, launch=Launch())))
        self._clicks.on_msg(lambda _, labels, __: self._click(labels))

    def _first_view(self, program: Program, start: Mapping[str, Any]) -> View:
        for name, value in start.items():
            if name not in (*LOWERING_ARGUMENTS, *LAUNCH_ARGUMENTS, *_SWITCHES, "kernel", "variable", "search"):
                raise Error(f"explore cannot start with {name}={value!r}")
        given = {name: value for name, value in start.items() if value is not None}
        view = View(
            program,
            choices={name: given[name] for name in LOWERING_ARGUMENTS if name in given},
            launch=Launch(**{name: given[name] for name in LAUNCH_ARGUMENTS if name in given}),
        )
        _options(view.choices, program)
        module = program.module
        kernel = module.find("kernel", given["kernel"], module.kernels) if "kernel" in given else None
        variable = module.find("variable", given["variable"], module.variables) if "variable" in given else None
        view.selection = Selection(kernel, variable, search=str(given.get("search", "")))
        return view if kernel else _with_worst(view)

    # From a control to the next view

    def _choose(self, name: str, value: Any) -> None:
        """A value that the other choices bring anyway is not kept, so it goes on following them."""
        others = {key: chosen for key, chosen in self.view.choices.items() if key != name}
        choices = {**others, name: value}
        is_default = (
            not value if name == "measure" else _options(others, self.program) == _options(choices, self.program)
        )
        self._show(replace(self.view, choices=others if is_default else choices))

    def _launch(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "target":  # the modes were those of another GPU
            changes.update(wave_size=None, cu_mode=None)
        self._show(replace(self.view, launch=replace(self.view.launch, **changes)))

    def _find(self, _: str, words: str) -> None:
        self._show(_with_worst(self.view.selecting(search=words, variable=None, function=None)))

    def _step(self, _: str, number: int) -> None:
        """Whoever leaves the result for an earlier step wants its diff."""
        if self.view.selection.step is None:
            self._quietly(lambda: self.show_ir.set_trait("value", True))
        self._show(self.view.selecting(step=None if number == self.step.max else number - 1))

    def _pin(self, _: str, is_pinned: bool) -> None:
        self._pinned = self.view if is_pinned and self.lowering else None
        self._show(self.view)

    def _click(self, labels: Mapping[str, str]) -> None:
        module = self.program.module

        def called(kind: str, names: Iterable[str]) -> str | None:
            return next((name for name in names if module.label(name) == labels.get(kind)), None)

        view = self.view.selecting(variable=None, function=called("function", module.functions))
        if kernel := called("kernel", module.kernels):
            view = _with_kernel(view, kernel)
        if variable := called("variable", module.variables):
            view = _with_variable(view, variable)
        self._show(view)

    def _open_path(self) -> None:
        if given := self.path.value.strip():
            path = os.path.join(os.environ.get(START_FOLDER, ""), os.path.expanduser("./-" if given == "-" else given))
            limits = self._loading.get("limits", DEFAULT_LIMITS)
            self._open(given, lambda: kinds.read(Path(path), limits), lambda **arguments: load(path, **arguments))

    def _open_upload(self) -> None:
        if not self.upload.value:
            return
        name = self.upload.value[0].name
        content = bytes(self.upload.value[0].content)

        def read(**arguments: Any) -> Program:
            program = parse(content, name=name, **arguments)
            spelled = [
                repr(name),
                *(f"{key}={value!r}" for key, value in arguments.items() if value and key != "limits"),
            ]
            program.recipe = f"ldsviz.load({', '.join(spelled)})"
            return program

        self._open(name, lambda: content, read)
        self._quietly(lambda: self.upload.set_trait("value", ()))

    def _open(self, name: str, content: Callable[[], bytes], read: Callable[..., Program]) -> None:
        """The new file brings its own launch. The chosen GPU stays only where the file is built or picked for one."""
        self.message.value = panels.notes([f"Reading {name}…"])
        target = self.view.launch.target
        if target and not self._awaits_target(content):
            target = None
        try:
            view = self._first_view(read(target=target, **self._loading), {"target": target})
        except Error as error:
            self.message.value = panels.notes([f"{error}\nStill on show: {self.view.name}."], bad=True)
            return
        self._path = name
        self._pinned = None
        self._quietly(lambda: self.show_ir.set_trait("value", False))
        self._show(view)

    def _awaits_target(self, content: Callable[[], bytes]) -> bool:
        """Whether a file is source, or holds code for several GPUs."""
        try:
            unpacked = kinds.unpack(content(), self._loading.get("limits", DEFAULT_LIMITS))
        except Error:  # loading it will say why
            return False
        return isinstance(unpacked, str) or len({image.target for image in unpacked} - {None}) > 1

    # From the view to the screen

    def _quietly(self, move_controls: Callable[[], None]) -> None:
        self._is_showing = True
        try:
            move_controls()
        finally:
            self._is_showing = False

    def _show(self, view: View) -> None:
        is_new_lowering = view.choices is not self.view.choices or view.launch is not self.view.launch
        if is_new_lowering and view.choices.get("measure"):
            self.message.value = panels.notes(["Compiling…"])
        self.view = view
        heading = tag("h2", view.name) + panels.notes([view.what_if], bad=True)
        self._quietly(self._set_choices)
        try:
            self.view = _settled(view)
            self._quietly(self._set_figures)
            self.title.value = heading + panels.headline(self.view)
            self.message.value = ""
            self._draw(self.view)
        except Error as error:
            self.title.value = heading
            self.message.value = panels.notes([str(error)], bad=True)
            for name in _PANELS:
                getattr(self, name).value = ""
        self._repaint_soon()

    def _set_choices(self) -> None:
        """The controls that make sense even while the choice is impossible."""
        view = self.view
        options = _options(view.choices, view.program)
        names = {"strategy": (strategies.STRATEGIES, options.strategy.name), "order": (ORDERS, options.policy.name)}
        for key, (built_in, in_use) in names.items():
            own = self._own[key]
            designs = [] if own is None or isinstance(own, str) else [(_design_name(key, own), own)]
            getattr(self, key).offer([*_named(built_in), *designs], view.choices.get(key, in_use))
        self.llvm.value = options.release.number
        self.super_align.value = options.super_align
        self.measure.value = bool(view.choices.get("measure"))
        has_choices = not view.program.module.binary or bool(view.choices)
        for control in (self.strategy, self.order, self.llvm, self.super_align, self.measure, self.step, self.show_ir):
            _reveal(control, has_choices)
        for name, (_, setting) in strategies.settings().items():
            getattr(self, name).value = view.choices.get(name, setting.default)
            _reveal(getattr(self, name), name in options.strategy.settings)

        own_targets = sorted({kernel.info.target or "" for kernel in view.program.module.kernels.values()} - {""})
        from_file = f"{own_targets[0]} (from file)" if own_targets else "not in the file"
        target = view.launch.target
        targets = dict.fromkeys([*sorted(GPUS, key=lambda name: (len(name), name)), *filter(None, [target])])
        self.target.offer([(from_file, None), *_named(targets)], target)
        _reveal(self.reset, bool(view.launch.given()))
        self.path.value = self._path
        self.search.value = view.selection.search
        self.pin.value = self._pinned is not None

    def _set_figures(self) -> None:
        view = self.view
        selection = view.selection
        module = view.lowering.plan.module
        kernels = list(dict.fromkeys([*view.matching()[:MOST_CHOICES], *filter(None, [selection.kernel])]))
        variables = dict.fromkeys([*view.variables(kernels)[:MOST_CHOICES], *filter(None, [selection.variable])])
        self.kernel.offer([("(none)", None), *((module.label(name), name) for name in kernels)], selection.kernel)
        self.variable.offer([("(none)", None), *((module.label(name), name) for name in variables)], selection.variable)
        self.step.max = len(view.lowering.steps)
        self.step.value = view.step.number

        run = _run(view)
        for control in (self.workgroup_size, self.dynamic_lds):
            _reveal(control, run is not None)
        for control in (self.wave_size, self.cu_mode):
            _reveal(control, run is not None and run.gpu.has_wgps)
        if run is None:
            return
        if not run.info.target or "target" in run.assumed:
            self.target.offer([(f"{run.target} (assumed)", None), *self.target.options[1:]], self.target.value)
        own = _run(view, without="workgroup_size") or run
        chosen = view.launch.workgroup_size
        sizes = _named(_WORKGROUPS if chosen in (None, *_WORKGROUPS) else [*_WORKGROUPS, chosen])
        self.workgroup_size.offer([(geometry.workgroup_text(own), None), *sizes], chosen)
        own = _run(view, without="wave_size") or run
        self.wave_size.offer([(f"{own.gpu.wave_size} (default)", None), *_named([32, 64])], view.launch.wave_size)
        self.dynamic_lds.value = run.dynamic
        self.cu_mode.value = run.info.cu_mode

    def _draw(self, view: View) -> None:
        kernel = view.selection.kernel
        module = view.plan.module
        has_ir = not module.binary
        self.map.value = self._map(view)
        self.story.value = panels.story(view.step) if has_ir else ""
        self.graphs.value = panels.graph(view.plan.transformed, view.scene()) if has_ir else ""
        self.details.value = _details(view)
        self.notes.value = panels.notes(view.warnings)
        python = tag("p", "In Python: ", tag("code", view.python))
        self.code.value = python + tag("p", "On the review page: ", tag("code", view.link))

        lowering = view.lowering
        orders = [order for _, order in self.order.options]
        self._on_demand("ir", lambda: panels.offset_table(lowering.plan, view.step) + panels.changes(view, 200))
        self._on_demand("advice", lambda: lowering.advise(kernel, **view.launch.given()).markup(most_rows=None))
        self._on_demand("orders", lambda: panels.orders(view, _needed(kernel), orders))
        self._on_demand("banks", lambda: banks_panel(lowering.banks(_needed(kernel), **view.launch.given()).result))
        self._on_demand("lifetimes", lambda: lifetimes_panel(view.program.lifetimes(_needed(kernel)).analysis))

    def _on_demand(self, name: str, draw: Callable[[], Markup]) -> None:
        try:
            getattr(self, name).value = (
                tag("div", draw(), cls="lv-scroll") if getattr(self, f"show_{name}").value else ""
            )
        except Error as error:
            getattr(self, name).value = panels.notes([str(error)])

    def _map(self, view: View) -> Markup:
        pinned = self._pinned
        total = len(view.plan.frames)
        matching = view.matching()
        kernels = view.featured(ROWS // 2 if pinned and total > ROWS else ROWS)
        sentences = [view.conditions(kernels), view.confirmation]
        if view.selection.search.strip():
            sentences.append(f"{len(matching)} of {count(total, 'kernel')} match.")
        if len(kernels) < len(matching):
            sentences.append(f"Showing {len(kernels)} of {total} kernels, worst first.")
        if pinned:
            sentences.append(f"Pinned: {pinned.title}. {pinned.conditions(kernels)}")
        rows = tag("div", panels.memory_map(view, kernels, pinned), panels.small(*sentences))
        return tag("div", rows, panels.stairs(view, view.ranking, view.selection.kernel), cls="lv-side")

    # What a saved notebook keeps

    def _still(self) -> list[tuple[dict[str, Any], dict[str, Any]]]:
        """The data and metadata of two outputs: a picture of the view, and its caption."""
        from . import pictures

        view = self.view
        try:
            picture = pictures.overview(view)
            first = picture.data, picture.metadata
            sentences = [view.difference, view.what_if, view.headline, view.confirmation, *view.warnings]
        except Error as error:
            first = {"text/plain": str(error)}, {}
            sentences = []
        words = " ".join(filter(None, sentences))
        caption = tag("div", tag("style", Markup(_WITHOUT_KERNEL)), tag("p", words), cls=f"lv-saved {NO_MATH}")
        return [first, ({"text/html": str(caption), "text/plain": words}, {})]

    def _repaint_soon(self) -> None:
        """Painting takes longer than a redraw, so it waits until the controls rest."""
        if self._repaint:
            self._repaint.cancel()
        if not self._saved:
            return
        try:
            self._repaint = asyncio.get_running_loop().call_later(_REST_SECONDS, self._repaint_now)
        except RuntimeError:  # no event loop, as in a terminal
            self._repaint_now()

    def _repaint_now(self) -> None:
        outputs = self._still()
        for handles in self._saved:
            for handle, (data, metadata) in zip(handles, outputs, strict=True):
                handle.update(data, metadata=metadata, raw=True)

    def _live(self) -> dict[str, Any]:
        return {
            **super()._repr_mimebundle_(),
            "text/plain": f"The explorer, on {self.view.name}. Run the cell to use it.",
        }

    def _ipython_display_(self) -> None:
        """The widget, then a picture that follows it unseen: a notebook can save that, and not the widget."""
        display(self._live(), metadata={LIVE_MARK: True}, raw=True)
        picture, caption = (display(data, metadata=meta, raw=True, display_id=True) for data, meta in self._still())
        self._saved.append((picture, caption))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """For a front end that takes a single output."""
        picture, _metadata = self._still()[0]
        return picture | self._live()


def _options(choices: Mapping[str, Any], program: Program) -> Options:
    arguments = {name: value for name, value in choices.items() if name not in JUDGING_ARGUMENTS}
    return options_for(**arguments, build_flags=program.module.backend_flags, own_release=program.module.own_release)


def _design_name(key: str, design: Any) -> str:
    options = options_for(**{key: design})
    return options.strategy.name if key == "strategy" else options.policy.name


def _needed(kernel: str | None) -> str:
    if kernel is None:
        raise Error("Choose a kernel for this.")
    return kernel


def _run(view: View, without: str = "") -> Run | None:
    """The launch of the kernel on show, or what it would be without one of the user's values."""
    kernel = view.selection.kernel or next(iter(view.ranking), None)
    if kernel is None or not view.occupancies:
        return None
    unset: dict[str, Any] = {without: None} if without else {}
    return occupancies(view.lowering.plan, replace(view.launch_by_name, **unset), [kernel])[kernel].run


def _settled(view: View) -> View:
    """Another lowering may have fewer steps, and another release may lack a kernel or a variable."""
    selection = view.selection
    plan = view.lowering.plan
    if selection.step is not None and selection.step + 1 >= len(view.lowering.steps):
        view = view.selecting(step=None)
    if selection.variable and selection.variable not in plan.module.variables:
        view = view.selecting(variable=None)
    return _with_worst(view) if selection.kernel and selection.kernel not in plan.frames else view


def _with_worst(view: View) -> View:
    try:
        kernels = view.matching()
        if view.selection.variable:
            kernels = view.holders(view.selection.variable)
    except Error:
        return view
    return view.selecting(kernel=next(iter(kernels), None))


def _with_kernel(view: View, kernel: str | None) -> View:
    """The chosen variable stays only if this kernel pays for it."""
    variable = view.selection.variable
    try:
        is_held = kernel is None or (variable is not None and kernel in view.holders(variable))
    except Error:
        is_held = False
    return view.selecting(kernel=kernel, variable=variable if is_held else None, function=None)


def _with_variable(view: View, variable: str | None) -> View:
    """The chosen kernel stays only if it pays for this variable."""
    view = view.selecting(variable=variable, function=None)
    try:
        stays = variable is None or view.selection.kernel in view.holders(variable)
    except Error:
        return view
    return view if stays else _with_worst(view)


def _details(view: View) -> Markup:
    kernel = view.selection.kernel
    variable = view.selection.variable
    parts = [panels.variable(view, variable)] if variable else []
    if kernel:
        (bar,) = view.bars([kernel])
        parts += [panels.reasons(view.plan, bar), panels.full_name(bar.module, kernel)]
        parts.append(NOTHING if variable else panels.largest_members(bar))
    return NOTHING.join(parts)
