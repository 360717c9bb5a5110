"""The instruction-level view of a function."""

import ldsviz
from ldsviz.ir.function import Body, Loop

TEXT = """
@v = addrspace(3) global [8 x i32] poison
declare i32 @g(ptr, i32)
define i32 @f(i32 %n, ptr noundef align 4 dereferenceable(8) %p) {
entry:
  %dead = add nsw i32 %n, 1
  %at = getelementptr inbounds [8 x i32], ptr addrspace(3) @v, i32 0, i32 %n
  %old = atomicrmw max ptr addrspace(3) %at, i32 3 syncscope("workgroup") monotonic, align 4
  switch i32 %old, label %end [ i32 -1, label %"odd one" ]
"odd one":
  %r = tail call range(i32 0, 9) i32 @g(ptr noundef align 4 dereferenceable(8) %p, i32 signext 7)
  store volatile i16 5, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @v, i32 2), align 2
  br label %end
never:
  br label %end
end:
  %x = phi i32 [ %r, %"odd one" ], [ 0, %entry ], [ 1, %never ]
  %c = icmp ult i32 %x, %n
  %z = zext i1 %c to i32
  ret i32 %z
}
"""
BODY = Body(ldsviz.parse(TEXT).module.functions["f"].text)


def values(name):
    return [operand.value for operand in BODY.definitions[name].operands]


def test_operands_lose_their_attributes_and_orderings():
    assert [parameter.value for parameter in BODY.parameters] == ["%n", "%p"]
    assert values("%at") == ["@v", "0", "%n"]
    assert values("%old") == ["%at", "3"]
    assert values("%r") == ["%p", "7"]
    assert values("%x") == ["%r", "0", "1"]
    assert (values("%c"), BODY.definitions["%c"].flags) == (["%x", "%n"], ["ult"])
    assert (values("%z"), BODY.definitions["%z"].type) == (["%c"], "i32")


def test_accesses_tell_stores_from_atomics():
    accesses = [(a.kind, a.address.value[:13], a.type, a.align) for i in BODY if (a := i.access)]
    assert accesses == [("atomic", "%at", "i32", 4), ("store", "getelementptr", "i16", 2)]


def test_control_flow():
    assert BODY.order == ["%entry", '%"odd one"', "%end"]
    assert set(BODY.cfg.pred["%end"]) == {"%entry", '%"odd one"', "%never"}
    assert BODY.blocks["%entry"][-1].cases == {-1: '%"odd one"'}


def test_loops_are_gathered_and_branches_have_their_joins():
    edges = {"a": "ex", "e": "ff", "f": "fg", "g": "ex", "x": ""}  # f loops inside the loop e, f, g
    ends = {label: f"br i1 %c, label %{to[0]}, label %{to[1]}" if to else "ret void" for label, to in edges.items()}
    body = Body("define void @f(i1 %c) {\n" + "".join(f"{label}:\n  {end}\n" for label, end in ends.items()) + "}")
    inner = Loop("%f", frozenset({"%f"}), ["%f"])
    assert body.nest == ["%a", Loop("%e", frozenset({"%e", "%f", "%g"}), ["%e", inner, "%g"]), "%x"]
    assert body.post_dominators == {"%a": "%x", "%e": "%f", "%f": "%g", "%g": "%x"}


def test_an_assumption_keeps_nothing_alive():
    body = Body("define void @f() {\n  %c = icmp ne ptr @v, null\n  call void @llvm.assume(i1 %c)\n  ret void\n}")
    assert [instruction.opcode for instruction in body.live] == ["ret"]


def test_definitions_and_uses():
    assert [user.result for user in BODY.users["%n"]] == ["%dead", "%at", "%c"]
    assert {name for name, instruction in BODY.definitions.items() if instruction not in BODY.live} == {"%dead"}
