"""How LLVM 12 to 22 differ. A new release is one row, which names what it changed."""

from typing import NamedTuple


class Release(NamedTuple):
    number: int
    strategy: str = "inline"  # the default
    strategies: tuple[str, ...] = ("inline",)  # all that its llc can be asked for
    super_align: str = "none"  # which variables get it: "none", "members" of structs, or "all"
    module_struct_in: str = "none"  # "every" kernel, "callers" of anything, or those "reaching" a member
    ties: str = "file"  # the order of equal members: "file" or "name"
    joins_root: str = "subset"  # under hybrid, how a variable's kernels must compare with the root's
    indirect_calls: str = "error"  # "error", "ignored", or followed by the "shallow" or the "deep" rule
    declarations: str = "inlined"  # LDS declarations: their users are "inlined", or they are "late" or "lowered"
    empty_is_dynamic: str = "never"  # a definition of size 0: "never", "external" ones, or "always"
    absolute: str = "ignored"  # !absolute_symbol: "ignored", "fatal" or "kept"
    gds_in_frame: bool = True
    also_calls_back: tuple[str, ...] = ()  # intrinsics that lack `nocallback` here but have it in 22


_FOUR = ("hybrid", "module", "table", "kernel")
_R12 = Release(12)
_R13 = _R12._replace(
    number=13, strategy="module", strategies=("module", "inline", "pointer"), super_align="members",
    module_struct_in="every", indirect_calls="ignored", declarations="late",
)  # fmt: skip
_R14 = _R13._replace(number=14, super_align="all", declarations="inlined")
_R15 = _R14._replace(number=15, module_struct_in="callers", gds_in_frame=False)
_R16 = _R15._replace(
    number=16, strategies=(*_FOUR, "inline", "pointer"), module_struct_in="reaching", ties="name",
    indirect_calls="shallow",
)  # fmt: skip
_R17 = _R16._replace(
    number=17, strategy="hybrid", strategies=(*_FOUR, "inline"), declarations="lowered", empty_is_dynamic="external",
    absolute="fatal",
)  # fmt: skip
_R18 = _R17._replace(number=18)
_R19 = _R18._replace(number=19, empty_is_dynamic="always", absolute="kept")
_R20 = _R19._replace(number=20, indirect_calls="deep", also_calls_back=("llvm.amdgcn.s.sendmsg",))
_R21 = _R20._replace(number=21, also_calls_back=())
_R22 = _R21._replace(number=22, joins_root="equal")

RELEASES = {row.number: row for row in (_R12, _R13, _R14, _R15, _R16, _R17, _R18, _R19, _R20, _R21, _R22)}
LATEST = _R22
