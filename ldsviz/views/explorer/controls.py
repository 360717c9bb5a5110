"""The explorer's widgets, and where they stand."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Any

import anywidget
import ipywidgets as w
from traitlets import observe

from ...core.lowering import strategies
from ...core.lowering.releases import RELEASES
from ..panels.words import style_sheet


class Tab(StrEnum):
    WHY = auto()
    SOURCE = auto()
    CHANGES = auto()
    STEPS = auto()
    LAUNCH = auto()


# The check boxes that add a panel, each with the tab that it stands in.
SWITCHES = {
    "show_orders": Tab.WHY,
    "show_advice": Tab.SOURCE,
    "show_banks": Tab.SOURCE,
    "show_lifetimes": Tab.SOURCE,
    "show_ir": Tab.STEPS,
}
PANELS = (
    *("map", "stairs", "answer", "details", "graphs", "orders", "source", "banks", "lifetimes", "advice"),
    *("story", "ir", "launches", "notes", "code"),
)


class Menu(w.Dropdown):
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


class Clicks(anywidget.AnyWidget):
    """Tells the kernel what was clicked anywhere in the explorer that holds it, and keeps the chosen row in sight."""

    _esm = """
    function render({ model, el }) {
      const report = ({ target }) => {
        if (!el.closest(".lv-explorer")?.contains(target)) return;
        const label = kind => target.closest(`[data-${kind}]`)?.dataset[kind];
        const labels = { kernel: label("kernel"), variable: label("variable"), function: label("function") };
        if (Object.values(labels).some(Boolean) && getSelection().isCollapsed) model.send(labels);
      };
      document.addEventListener("click", report);
      model.on("msg:custom", () => requestAnimationFrame(() => {
        const row = el.closest(".lv-explorer")?.querySelector(".lv-chosen");
        const list = row?.closest(".widget-html-content");
        if (!list) return;
        const top = row.getBoundingClientRect().top - list.getBoundingClientRect().top;
        if (top < 20 || top + row.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 2;
      }));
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
    return w.Box(children).add_class("lv-controls")


def reveal(widget: w.Widget, is_visible: bool) -> None:
    widget.layout.display = None if is_visible else "none"


class Controls(w.VBox):
    """Each control and panel is an attribute."""

    def __init__(self) -> None:
        super().__init__()
        self._make_file_controls()
        self._make_lowering_controls()
        self._make_kernel_controls()
        self._make_launch_controls()
        for name in ("title", "message", *PANELS):
            setattr(self, name, w.HTML().add_class("lv").add_class(f"lv-panel-{name}"))
        self.clicks = Clicks()
        self._lay_out()

    def _make_file_controls(self) -> None:
        self.path = _control(w.Text, "File", "330px", placeholder="source, IR or a binary", continuous_update=False)
        self.open_file = w.Button(description="Open", tooltip="Read the file again", layout={"width": "64px"})
        self.upload = w.FileUpload(description="Upload", layout={"width": "110px"})
        self.flags = _control(w.Text, "Flags", "230px", placeholder="for clang: -DTILE=32", continuous_update=False)
        self.target = _control(Menu, "GPU")

    def _make_lowering_controls(self) -> None:
        self.strategy = _control(Menu, "Strategy")
        self.order = _control(Menu, "Order")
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
        self.measure = _control(w.Checkbox, "Measure", tooltip="Compile this very lowering, for its own registers")
        self.pin = w.ToggleButton(description="Pin", tooltip="Keep this view, to compare", layout={"width": "56px"})

    def _make_kernel_controls(self) -> None:
        self.search = _control(w.Text, "Find", "170px", placeholder="kernel name")
        self.kernel = _control(Menu, "Kernel", "220px")
        self.variable = _control(Menu, "Variable", "280px")
        self.tab = w.ToggleButtons(options=[(tab.capitalize(), tab) for tab in Tab]).add_class("lv-tabs")
        self.step = _control(w.IntSlider, "Step", "300px", min=1, max=1)
        self.show_ir = _control(w.Checkbox, "IR diff")
        self.show_orders = _control(w.Checkbox, "Compare orders")
        self.show_advice = _control(w.Checkbox, "Advice")
        self.show_banks = _control(w.Checkbox, "Bank conflicts", tooltip="A table of all accesses")
        self.show_lifetimes = _control(w.Checkbox, "Lifetimes")

    def _make_launch_controls(self) -> None:
        self.launch_number = _control(Menu, "Launch")
        self.workgroup_size = _control(Menu, "Workgroup")
        self.dynamic_lds = _control(w.BoundedIntText, "Dynamic LDS", "180px", max=2**32, step=256)
        self.all_kernels = _control(w.Checkbox, "For all kernels", tooltip="Apply the workgroup and dynamic LDS to all")
        self.wave_size = _control(Menu, "Wave size")
        self.cu_mode = _control(w.Checkbox, "CU mode")
        self.reset = w.Button(description="Launch from file", layout={"width": "130px"})

    def _lay_out(self) -> None:
        settings = [getattr(self, name) for name in strategies.settings()]
        launch_lines = [
            _line(self.launch_number),
            _line(self.workgroup_size, self.dynamic_lds, self.all_kernels),
            _line(self.wave_size, self.cu_mode, self.reset),
        ]
        self._in_tabs = {
            self.details: {Tab.WHY},
            _line(self.variable, self.show_orders): {Tab.WHY},
            self.orders: {Tab.WHY},
            _line(self.show_advice, self.show_banks, self.show_lifetimes): {Tab.SOURCE},
            self.source: {Tab.SOURCE},
            self.advice: {Tab.SOURCE, Tab.CHANGES},
            self.banks: {Tab.SOURCE},
            self.lifetimes: {Tab.SOURCE},
            _line(self.step, self.show_ir): {Tab.STEPS},
            self.story: {Tab.STEPS},
            self.graphs: {Tab.WHY, Tab.STEPS},
            self.ir: {Tab.STEPS},
            **{widget: {Tab.LAUNCH} for widget in [*launch_lines, self.launches]},
        }
        kernels = w.VBox([self.title, _line(self.search, self.kernel), self.map, self.stairs]).add_class("lv-kernels")
        pane = w.VBox(list(self._in_tabs)).add_class("lv-pane")
        account = w.VBox([self.answer, self.tab, pane]).add_class("lv-account")
        self.figures = w.Box([kernels, account]).add_class("lv-columns")
        self.add_class("lv-explorer")
        self.children = [
            w.HTML(style_sheet("explorer/explorer.css"), layout={"display": "none"}),
            _line(self.path, self.open_file, self.upload, self.flags, self.target),
            self.message,
            _line(self.strategy, self.order, self.llvm, self.super_align, *settings, self.measure, self.pin),
            self.figures,
            self.notes,
            self.code,
            self.clicks,
        ]

    def reveal_tab(self) -> None:
        for widget, tabs in self._in_tabs.items():
            reveal(widget, self.tab.value in tabs)
