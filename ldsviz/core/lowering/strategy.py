"""What a strategy owns. Each file in `strategies/` overrides the parts in which it differs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from ...model import Module
from ...support.errors import choose
from ...support.notes import Caveat, Note
from . import frames, reach, variables
from .plan import Choice, Hazard, Options, Plan
from .preparation import Trigger, force_inline
from .releases import Aggregates, Declarations, Release
from .steps import Story

NO_SUPER_ALIGN = "-amdgpu-super-align-lds-globals=false"


@dataclass(frozen=True)
class Strategy:
    """A field after `name` is a setting. Its metadata has its `choices` and its `help`."""

    name: str
    llvm_name: ClassVar[str | None] = None  # as the table of releases knows it; None if no LLVM had it
    default_release: ClassVar[int | None] = None  # None for the newest
    runs_pass: ClassVar[bool] = True  # whether LLVM's lowering pass, with its super-alignment, is part of it
    story: ClassVar[type[Story]] = Story  # its steps and its rewrite

    def __post_init__(self) -> None:
        for setting in fields(self)[1:]:
            if "choices" in setting.metadata:
                choose(setting.name, getattr(self, setting.name), setting.metadata["choices"])

    @property
    def rule(self) -> str:
        """How it chooses, in a sentence or two."""
        raise NotImplementedError

    def choose(self, plan: Plan, reached_by: Mapping[str, int]) -> Mapping[str, Choice]:
        """How functions find each static variable that calls lead to. `reached_by` has its set of kernels."""
        raise NotImplementedError

    def plan(self, module: Module, options: Options) -> Plan:
        plan = self.start(module, options)
        return frames.build(plan, self.choose(plan, frames.static_reached_by(plan)))

    def start(self, module: Module, options: Options) -> Plan:
        """A plan with no frames yet, after the inlining that comes before any lowering."""
        transformed, inlined, recursive = force_inline(module, self.inlines(options.release))
        if options.release.aggregates is Aggregates.MISSED and self.runs_pass:
            transformed = variables.without_aggregate_uses(transformed)
        notes = []
        if recursive:
            text = (
                f"Recursion keeps {module.listing(recursive)} from being inlined. In a cycle of several functions LLVM "
                "inlines some of them, and ldsviz does not predict which."
            )
            notes.append(Note(Caveat.UNCERTAIN_SIZE, text))
        through_calls = self.through_calls(transformed, options.release)
        return Plan(module, transformed, options, through_calls=through_calls, inlined=inlined, notes=tuple(notes))

    def inlines(self, release: Release) -> Trigger:
        return Trigger.DECLARATIONS if release.declarations is Declarations.INLINED else Trigger.GDS

    def through_calls(self, module: Module, release: Release) -> Mapping[str, int]:
        return reach.through_calls(module, release)

    def uses_on_entry(self, plan: Plan, kernel: str) -> list[str]:
        """The variables that code which it adds to a kernel names, in order."""
        return []

    def extra_arguments(self, plan: Plan) -> int:
        return 0

    def hazards(self, plan: Plan) -> list[Hazard]:
        return []

    def caveats(self, plan: Plan) -> Iterator[Note]:
        yield from ()

    def llvm_flags(self, options: Options) -> list[str]:
        """What asks the release's llc for it, beyond the defaults."""
        flags = [] if options.super_align else [NO_SUPER_ALIGN]
        if self.llvm_name not in (None, options.release.strategy):
            flags.append(f"-amdgpu-lower-module-lds-strategy={self.llvm_name}")
        return flags

    def in_llvm(self, options: Options) -> bool:
        """Whether the release's llc can be asked for exactly this."""
        return self.llvm_name in options.release.strategies and options.policy.is_llvms

    @property
    def settings(self) -> dict[str, Any]:
        return {setting.name: getattr(self, setting.name) for setting in fields(self)[1:] if setting.metadata}

    def describe_settings(self) -> list[str]:
        return [value for value in self.settings.values() if isinstance(value, str)]
