"""What advice calls safe, and what it combines."""

from conftest import kernel, lds

import ldsviz

BOUND_256 = '"amdgpu-flat-work-group-size"="256,256"'
BARRIER = (
    ' fence syncscope("workgroup") release',
    " call void @llvm.amdgcn.s.barrier()",
    ' fence syncscope("workgroup") acquire',
)


def test_a_smaller_array_is_never_said_to_keep_the_meaning():
    program = ldsviz.parse(lds("a", "[5000 x i32]") + kernel("k", "a", attributes=BOUND_256))
    shrinks = program.lower().advice().query("kind == 'resize'")
    assert shrinks["keeps_meaning"].tolist() == [False]


def test_no_variable_is_in_two_unions_of_one_change():
    """b can follow a, and e can follow a or d. It takes two unions to win a wave."""
    sizes = {"a": 300, "b": 300, "d": 200, "e": 200, "whole": 3496}
    variables = "".join(lds(name, f"[{size} x i32]") for name, size in sizes.items())
    steps = ["whole", "d", "a", *BARRIER, "b", "d", *BARRIER, "e", "b", "whole"]
    text = variables + kernel("k", *steps, attributes=BOUND_256) + "declare void @llvm.amdgcn.s.barrier()\n"
    combined = ldsviz.parse(text).lower().advice().query("kind == 'combined'")
    (steps,) = [row["steps"] for row in combined["arguments"]]
    members = [name for _, arguments in steps for name in arguments["variables"]]
    assert sorted(members) == ["a", "b", "d", "e"]
