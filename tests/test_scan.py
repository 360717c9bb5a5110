"""The quick searches of the scan, on text that could mislead them."""

import pytest

import ldsviz

HEAD = """
@v = addrspace(3) global i32 poison
@"a \\22 b" = addrspace(3) global i32 poison
@unused = addrspace(3) global i32 poison
declare i32 @personality(...)
define i32 @f(i32 %x) { ret i32 %x }
define i32 @g(i32 %x) { ret i32 %x }
"""


def kernel(body, header=""):
    text = f"{HEAD}define amdgpu_kernel void @k(ptr %pointer) {header} {{\n{body}\nret void }}"
    return ldsviz.parse(text).module.kernels["k"]


@pytest.mark.parametrize(
    "body",
    [
        "%call = call i32 @f(i32 1)\n%recall = add i32 %call, 1",
        '%"a call i32 @g(i32 2) b" = call i32 @f(i32 1)',
        '%"a call i32 @g(i32 2) b" = add i32 1, 1\n%r = notail call i32 @f(i32 1)',
        'fence syncscope("a call i32 @g(i32 2)") acquire\n%r = tail call i32 @f(i32 1)',
    ],
)
def test_only_the_instruction_is_a_call(body):
    function = kernel(body)
    assert (function.calls, function.opaque) == (("f",), ())


def test_invoke_and_callbr_are_calls():
    invoke = "invoke i32 @f(i32 1) to label %on unwind label %off\noff:\nlandingpad i32 cleanup\nunreachable\non:"
    assert kernel(invoke, "personality ptr @personality").calls == ("f",)
    assert kernel('callbr void asm "", "!i"() to label %on [label %off]\noff:\nunreachable\non:').opaque == ("asm",)


def test_names_between_strings():
    body = """
        call void asm "@unused @", ""()
        store i32 0, ptr addrspace(3) @"a \\22 b"
        store atomic i32 0, ptr addrspace(3) @v syncscope("@unused") monotonic, align 4
    """
    assert kernel(body).uses == ('a " b', "v")


def test_a_repeated_call_is_counted_each_time():
    """Two calls explain two mentions of a function; a third takes its address."""
    calls = "call i32 @f(i32 1)\n" * 2 + "call i32 @g(i32 1)\n" * 2
    text = f"{HEAD}define amdgpu_kernel void @k(ptr %p) {{\n{calls}store ptr @g, ptr %p\nret void }}"
    assert ldsviz.parse(text).module.address_taken == ("g",)


def test_one_callee_under_its_own_type_and_another():
    function = kernel("call i32 @f(i32 1)\ncall i32 @g(i64 1)\ncall i32 @f({ i32 } poison)\ncall i32 %pointer(i8 1)")
    assert (function.calls, function.opaque, function.pointer_types) == (("f",), ("cast", "pointer"), ("i32 (i8)",))
