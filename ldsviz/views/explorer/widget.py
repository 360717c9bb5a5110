"""The explorer itself. Each control turns the `View` into another, and the view then sets every control and panel."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from IPython.display import display

from ...api.load import LOAD_ARGUMENTS
from ...api.lowering import Lowering
from ...api.program import LOWERING_ARGUMENTS, Program
from ...core.launch import LAUNCH_ARGUMENTS, Launch
from ...core.lowering import strategies
from ...explain.formats import tag
from ...support.errors import Error, choose
from ...support.progress import silenced
from ..panels import words
from ..state import LIVE_MARK, View
from . import drawing, moves, readings, saved
from .controls import PANELS, SWITCHES, Controls, Tab
from .counting import Counter
from .files import File, keep_upload

_STARTS = (*LOWERING_ARGUMENTS, *LAUNCH_ARGUMENTS, *moves.SELECTING_ARGUMENTS, *SWITCHES, "tab")
_PATIENCE_SECONDS = 4  # for the registers, before a cell ends with a saved picture that gets them later
_ECHO_SECONDS = 0.25  # a click on Open also ends the typing in a box, and both ask for the file


class Explorer(Controls):
    """Each control and panel is an attribute. `view` is what is on show."""

    def __init__(self, subject: Program | str | os.PathLike[str], **start: Any):
        loading = {name: start.pop(name) for name in LOAD_ARGUMENTS if name in start}
        for name, value in start.items():
            if name not in _STARTS:
                raise Error(f"explore cannot start with {name}={value!r}")
        super().__init__()
        self._lock = threading.RLock()  # the thread that counts registers draws too
        self._is_quiet = False
        self._counter = Counter(self._add_registers)
        self._saved = saved.SavedPictures()
        self._pinned: View | None = None
        self._failure = ""  # why the last file did not open
        self._typed: tuple[float, object] = (0.0, None)  # when a box last opened a file, and that file's age
        self._read_for = None  # the chosen GPU, if the file was compiled or picked for it
        if isinstance(subject, Program):
            self._file = File.of(subject, loading)
        else:
            self._file = File.named(os.fspath(subject), loading)
            self._read_for = start.get("target")
            subject = self._file.read(self._read_for)
        self._own_gpu = "the default" if self._read_for else readings.own_gpu(subject)
        self.view = moves.first_view(subject, start)
        chosen = {name: self.view.choices.get(name, "") for name in ("strategy", "order")}
        self._designs = {name: design for name, design in chosen.items() if not isinstance(design, str)}
        self._follows_worst = self.view.selection.kernel is None  # until the user picks a kernel
        self._set_start(start)
        self._wire()
        self._show(self.view)

    @property
    def program(self) -> Program:
        return self.view.program

    @property
    def lowering(self) -> Lowering | None:
        """The one on show, with its registers, or None while the choice is impossible."""
        try:
            return self.wait().view.lowering
        except Error:
            return None

    def wait(self) -> "Explorer":
        """Return once the registers are counted and on show."""
        self._counter.wait(self.view)
        self._add_registers()
        return self

    # From a control to the next view

    def _set_start(self, start: Mapping[str, Any]) -> None:
        self.path.value = self._file.name
        self.flags.value = self._file.flags
        tab = Tab.STEPS if start.get("step") else Tab.WHY
        for name, home in SWITCHES.items():
            if start.get(name):
                getattr(self, name).value = True
                tab = home
        choose("tab", start.get("tab") or tab, Tab)
        self.tab.value = Tab(start.get("tab") or tab)

    def _wire(self) -> None:
        def alone(handler: Callable[..., None], *arguments: Any) -> None:
            with self._lock, silenced():
                if not self._is_quiet:
                    handler(*arguments)

        def on(name: str, handler: Callable[[str, Any], None]) -> None:
            getattr(self, name).observe(lambda change: alone(handler, name, change.new), "value")

        for name in ("strategy", "order", "llvm", "super_align", "measure", *strategies.settings()):
            on(name, self._choose)
        for name in ("workgroup_size", "dynamic_lds", "launch_number"):
            on(name, self._launch)
        for name in ("wave_size", "cu_mode"):
            on(name, lambda name, value: self._show(moves.with_launch(self.view, **{name: value})))
        for name in SWITCHES:
            on(name, self._switch)
        for name in ("path", "flags"):
            on(name, self._type)
        on("target", self._choose_gpu)
        on("kernel", lambda _, kernel: self._select(moves.with_kernel(self.view, kernel)))
        on("variable", lambda _, variable: self._select(moves.with_variable(self.view, variable)))
        on("all_kernels", self._spread)
        on("search", self._find)
        on("tab", self._turn_to)
        on("step", self._step)
        on("pin", self._pin)
        on("upload", lambda *_: self._open_upload())
        self.open_file.on_click(lambda _: alone(self._press_open))
        self.reset.on_click(lambda _: alone(self._reset))
        self.clicks.on_msg(lambda _, labels, __: alone(lambda: self._select(moves.clicked(self.view, labels))))

    def _choose(self, name: str, value: Any) -> None:
        self._follows_worst = self._follows_worst and self.view.selection.kernel is None
        self._show(moves.with_choice(self.view, name, value))

    def _select(self, view: View) -> None:
        self._follows_worst = False
        self._show(view)
        self.clicks.send({})

    def _launch(self, name: str, value: Any) -> None:
        if not self.view.is_possible or (self.all_kernels.value and name != "launch_number"):
            self._select(moves.with_launch(self.view, **{name: value}))
        else:
            self._select(moves.with_own_launch(self.view, name, value))

    def _spread(self, _: str, is_for_all: bool) -> None:
        """What was set for the chosen kernel now holds for the others too."""
        kernel = self.view.selection.kernel
        if is_for_all and kernel and self.view.is_possible:
            own = self.view.launch_by_name.for_kernel(kernel)
            self._select(moves.with_launch(self.view, workgroup_size=own.workgroup_size, dynamic_lds=own.dynamic_lds))

    def _reset(self) -> None:
        self._show(replace(self.view, launch=Launch(self.view.launch.target)))

    def _find(self, _: str, search: str) -> None:
        self._follows_worst = True
        self._show(self.view.selecting(search=search, variable=None, function=None))

    def _turn_to(self, _: str, tab: Tab) -> None:
        """The other tabs' slow panels go off, and only the steps' own tab shows an earlier step."""
        with self._quietly():
            for name, home in SWITCHES.items():
                if home not in (tab, Tab.STEPS):
                    getattr(self, name).value = False
        self._show(self.view.selecting(step=None))

    def _switch(self, name: str, is_on: bool) -> None:
        if is_on:
            with self._quietly():
                self.tab.value = SWITCHES[name]
        self._show(self.view)

    def _step(self, _: str, number: int) -> None:
        """Whoever leaves the result for an earlier step wants its diff."""
        with self._quietly():
            self.tab.value = Tab.STEPS
            self.show_ir.value = self.show_ir.value or self.view.selection.step is None
        self._select(self.view.selecting(step=None if number == self.step.max else number - 1))

    def _pin(self, _: str, is_pinned: bool) -> None:
        self._pinned = self.view if is_pinned and self.lowering else None
        self._show(self.view)

    # Opening a file

    def _choose_gpu(self, _: str, target: str | None) -> None:
        view = moves.with_launch(self.view, target=target, wave_size=None, cu_mode=None)  # those were another GPU's
        module = self.program.module
        if self._file.can_be_read and (module.sources or module.other_targets or self._read_for):
            self._open(self._file, view)
        else:
            self._show(view)

    def _type(self, name: str, _: str) -> None:
        if name == "path" or self.program.module.sources or self._failure:
            self._open_typed()
            self._typed = time.monotonic(), self._file.modified()

    def _press_open(self) -> None:
        when, modified = self._typed
        if time.monotonic() - when > _ECHO_SECONDS or self._file.modified() != modified or self._failure:
            self._open_typed()

    def _open_typed(self) -> None:
        file = self._file.typed(self.path.value.strip(), self.flags.value.strip())
        if file.can_be_read:
            self._open(file, self.view)
        else:
            self._failure = ""
            self._show(self.view)

    def _open_upload(self) -> None:
        if not self.upload.value:
            return
        upload = self.upload.value[0]
        try:
            with self._quietly():
                self.upload.value = ()
                self.path.value = keep_upload(upload.name, bytes(upload.content))
        except Error as error:
            self._fail(error)
        else:
            self._open_typed()

    def _open(self, file: File, view: View) -> None:
        """The same file keeps the pin and all that `view` has chosen. Another brings its own launch."""
        self.message.value = words.notes([f"Reading {file.name or view.name}…"])
        try:
            program, self._read_for = file.read_for(view.launch.target)
        except Error as error:
            self._fail(error)
            return
        if file.is_version_of(self._file):
            view = moves.with_program(view, program, view.launch.target)
            self._follows_worst = view.selection.kernel is None
        else:
            view = moves.first_view(program, {"target": self._read_for})
            self._follows_worst = True
            self._pinned = None
            self._own_gpu = "the default"
            with self._quietly():
                self.show_ir.value = False
        if not self._read_for:
            self._own_gpu = readings.own_gpu(program)
        self._file = file
        self._failure = ""
        self._show(view)

    def _fail(self, error: Error) -> None:
        self._failure = f"{error}\nThe figures below are old. Still on show: {self.view.name}, as it was last read."
        self._show(self.view)

    # From the view to the screen

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Move controls without setting off their handlers."""
        was_quiet, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = was_quiet

    def _add_registers(self) -> None:
        with self._lock:
            if self.view.is_provisional and not self._is_quiet:
                self._show(self.view)

    def _show(self, view: View) -> None:
        with self._lock, self._quietly():
            self.reveal_tab()
            self._draw(self._counter.as_known(view))
            if self.view.is_provisional and any(drawing.wanted(self).values()):
                self._counter.wait(self.view)
                self._draw(self._counter.as_known(self.view))
            if self.view.is_possible:
                drawing.slow_panels(self, self.view)
            self._saved.follow(self.view)
        self._counter.start(self.view)

    def _draw(self, view: View) -> None:
        if view.choices.get("measure") and not view.is_lowered:
            self.message.value = words.notes(["Compiling…"])
        self.view = view
        self.pin.value = self._pinned is not None
        readings.set_choices(self, view, self._designs, self._own_gpu)
        refusal = ""
        try:
            self.view = moves.settled(moves.with_worst(view) if self._follows_worst else view)
            readings.set_selection(self, self.view)
            readings.set_launch(self, self.view)
            drawing.quick_panels(self, self.view, self._pinned)
        except Error as error:
            refusal = str(error)
            self.title.value = tag("h2", view.name) + words.notes([view.what_if], bad=True)
            for name in PANELS:
                getattr(self, name).value = ""
        self.message.value = words.notes([self._failure, refusal], bad=True)
        (self.figures.add_class if self._failure else self.figures.remove_class)("lv-old")

    # In a notebook

    def _live(self) -> dict[str, Any]:
        return {
            **super()._repr_mimebundle_(),
            "text/plain": f"The explorer, on {self.view.name}. Run the cell to use it.",
        }

    def _ipython_display_(self) -> None:
        """The widget at once, and then the picture that a notebook can save. No control works until this returns."""
        display(self._live(), metadata={LIVE_MARK: True}, raw=True)
        self._counter.wait(self.view, _PATIENCE_SECONDS)
        with self._lock:
            self._add_registers()
            self._saved.add(self.view)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """For a front end that takes a single output."""
        picture, _metadata = saved.outputs(self.wait().view)[0]
        return picture | self._live()
