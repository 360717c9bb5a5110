"""Which compiler runs for which figure. Each compile is made when it is first needed, and kept."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ...core.graphs import call_graph, carry_up
from ...core.launch import target_of
from ...core.lowering import planner
from ...core.lowering.plan import Confirmation, Outcome, Plan
from ...core.lowering.preparation import prepared
from ...gpus import GPUS, processor
from ...llvm.process import CutShort, Timeout
from ...model import Module, per_code
from ...support.errors import Error
from ...support.limits import hurried
from ...support.notes import Caveat, Note
from .measure import BUILT_IN, compile_target, is_built_in, open_kernels, with_llvms_totals
from .registers import Compile, compile_all, is_own_build, may_differ_from_ir
from .totals import judged, with_arrays_of, with_bare_totals

T = TypeVar("T")
PAIRS_PER_SECOND = 8_000  # of the time limit; low, so that nobody waits for a run that is known to be slow
_MORE_TIME = "see Limits(confirm_seconds=...) or --confirm-timeout"


class Judge:
    """Real compilers' figures for one module. Each method takes the model's plan, and gives it with theirs.

    `original` is the judge of the program that a what-if changed, whose registers it keeps.
    """

    def __init__(self, module: Module, original: "Judge | None" = None):
        self.module = module
        self.original: Judge | None = original and (original.original or original)
        self._kept: list[tuple[tuple[Any, ...], Any]] = []  # keys are compared, as a user's design need not hash
        self._promoted: dict[tuple[Any, ...], Plan] = {}

    def own_plan(self) -> Plan:
        """The model of the lowering that the program's own build does."""
        module = self.module
        options = planner.options(build_flags=module.backend_flags, own_release=module.own_release)
        return self._once(lambda: planner.plan(module, options), "own")

    def sized(self, model: Plan, target: str | None) -> Plan:
        """The real sizes. A compiler runs only if the model cannot tell some kernel's."""
        if not self._is_open(model, target):
            return model
        if is_own_build(model):
            plan = self._unless_skipped(self._compiled, model, target)
            return replace(plan, measured=None, notes=model.notes)
        if is_built_in(model):
            return self._unless_skipped(self._checked, model, target)
        return self._unless_skipped(self._promoted_like_others, model, target)

    def confirmed(self, model: Plan, target: str | None) -> Plan:
        """The real sizes, with LLVM's pass run beside the model of the program's own lowering. No registers."""
        if self._is_open(model, target) or model.already_lowered or not self._is_own(model):
            return self.sized(model, target)
        if not is_built_in(model):
            return _unconfirmed(model)
        return self._unless_skipped(self._checked, model, None)  # these sizes do not depend on the GPU

    def with_registers(self, model: Plan, target: str | None) -> Plan:
        """The real sizes, and the registers from one compile of the program's own lowering."""
        if model.module.binary or (target and processor(target) not in GPUS):
            return self.confirmed(model, None)
        if self._is_own(model) and not self.original:
            return self._unless_skipped(self._compiled, model, target)
        judge = self.original or self
        try:
            own = judge.with_registers(judge.own_plan(), target)
        except Error:  # the program's own lowering is refused, and this one is not
            return self._unless_skipped(self._compiled, model, target)
        plan = self.confirmed(model, target)
        return with_registers_of(plan, own, is_what_if=self.original is not None)

    def measured(self, model: Plan, target: str | None) -> Plan:
        """The sizes and registers of this very lowering, however long that takes."""
        if model.module.binary:
            return model
        return self._compiled(self._module_of(model), model, target)

    def _is_open(self, model: Plan, target: str | None) -> bool:
        """Whether only a compiler can tell some kernel's size."""
        is_known_gpu = not target or processor(target) in GPUS
        is_other_ir = is_known_gpu and may_differ_from_ir(self.module, target) and is_own_build(model)
        return is_other_ir or bool(open_kernels(model))

    def _is_own(self, plan: Plan) -> bool:
        return not planner.arguments(plan.options, self.module.backend_flags, self.module.own_release)

    def _module_of(self, plan: Plan) -> Module:
        return prepared(self.module, plan.options.release)

    def _once(self, run: Callable[[], T], *key: Any) -> T:
        """A failure is kept too, unless a signal caused it."""
        for known, result in self._kept:
            if known == key and isinstance(result, Error):
                raise result
            if known == key:
                return result
        try:
            result = run()
        except Error as error:
            if isinstance(error, Timeout) or not isinstance(error, CutShort):
                self._kept.append((key, error))
            raise
        self._kept.append((key, result))
        return result

    def _unless_skipped(self, run: Callable[[Module, Plan, str | None], Plan], model: Plan, target: str | None) -> Plan:
        """Run under the short time limit. Where that fails, the model's figures stand, with the reason."""
        module = self._module_of(model)
        limits = hurried(module.limits)
        if _call_pairs(module) > PAIRS_PER_SECOND * module.limits.confirm_seconds:
            return _skipped(model, f"its pass is slow on a call graph this deep; {_MORE_TIME}")
        try:
            return run(replace(module, limits=limits, made_from=module), model, target)
        except Timeout:
            return _skipped(model, f"it took more than {limits.seconds:g} s; {_MORE_TIME}")
        except Error as error:
            return _skipped(model, error.cause.partition("\n")[0])

    def _checked(self, module: Module, model: Plan, chosen: str | None) -> Plan:
        target = compile_target(module, chosen)

        def run() -> Plan:
            plan = with_llvms_totals(module, model, target)
            return judged(model, plan, BUILT_IN) if is_built_in(model) and not model.already_lowered else plan

        return self._once(run, "sizes", model.options, target, module.limits.seconds)

    def _promoted_like_others(self, module: Module, model: Plan, chosen: str | None) -> Plan:
        """Promotion goes by the bytes that a kernel already takes, so lowerings alike in those share a run."""
        frames = tuple((kernel, model.frames[kernel].size) for kernel in open_kernels(model))
        key = compile_target(module, chosen), frames, model.inlined, model.options.strategy.runs_pass
        if key in self._promoted:
            return with_arrays_of(model, self._promoted[key])
        plan = self._checked(module, model, chosen)
        if not any(frame.unexplained for frame in plan.frames.values()):
            self._promoted[key] = plan
        return plan

    def _compiled(self, module: Module, model: Plan, chosen: str | None) -> Plan:
        targets = {target_of(kernel.info, chosen) for kernel in module.kernels.values()}
        features = chosen and chosen.partition(":")[2]
        compile_target(module, chosen)  # refuses a GPU that is not known

        def run() -> Plan:
            compile = compile_all(module, model, chosen)
            plan = with_bare_totals(self._explained(module, model, chosen, compile), model, compile.totals)
            plan = replace(plan, measured=compile.infos, notes=(*model.notes, *compile.notes), confirmation=None)
            if model.already_lowered or not compile.totals.keys() >= model.frames.keys():
                return plan
            if is_built_in(model) or compile.is_own:
                return judged(model, plan, compile.compiler)
            return _unconfirmed(plan) if self._is_own(model) else plan

        return self._once(run, "registers", model.options, targets, features or None, module.limits.seconds)

    def _explained(self, module: Module, model: Plan, chosen: str | None, compile: Compile) -> Plan:
        """Where a total is not the model's, the built-in LLVM can name what the back end added."""
        if all(total == model.frames[kernel].size for kernel, total in compile.totals.items()):
            return model
        try:
            return self._checked(module, model, chosen)
        except Error:
            return model


def with_registers_of(plan: Plan, compiled: Plan, is_what_if: bool = False) -> Plan:
    """Another lowering of the same kernels, which keeps the registers that were counted for `compiled`."""
    if compiled.measured is None:
        return replace(plan, confirmation=plan.confirmation or compiled.confirmation)
    infos = {kernel: compiled.measured.get(kernel, plan.info(kernel)) for kernel in plan.frames}
    notes = [note for note in compiled.notes if note.kind is Caveat.REGISTERS]
    which = "the unchanged program" if is_what_if else compiled.describe()
    sentence = f"Registers are those of {which}. They follow LDS, so a real build of this may take more or fewer."
    notes.append(Note(Caveat.REGISTERS, sentence))
    confirmation = plan.confirmation or Confirmation(Outcome.CARRIED, sentence)
    return replace(plan, measured=infos, notes=(*plan.notes, *notes), confirmation=confirmation)


def as_built(module: Module, target: str | None = None) -> Plan:
    """A module's own lowering, with the bytes and registers of its real build."""
    judge = Judge(module)
    return judge.with_registers(judge.own_plan(), target)


def _unconfirmed(plan: Plan) -> Plan:
    sentence = f"Sizes are not confirmed, as the built-in {BUILT_IN} lacks the lowering of this program's compiler."
    return replace(plan, confirmation=Confirmation(Outcome.SKIPPED, sentence))


def _skipped(plan: Plan, cause: str) -> Plan:
    sentence = f"Not confirmed, and registers are not known, as the compiler's run was skipped: {cause}."
    return replace(plan, confirmation=Confirmation(Outcome.SKIPPED, sentence))


@per_code
def _call_pairs(module: Module) -> int:
    """The pass searches from every function, so its time grows with the pairs of which one leads to the other."""
    own = {name: 1 << index for index, name in enumerate(module.functions)}
    return sum(callees.bit_count() - 1 for callees in carry_up(call_graph(module), own).values())
