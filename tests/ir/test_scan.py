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


DEEP = "[1 x " * 8 + "{ i8, i8 }" + "]" * 8


@pytest.mark.parametrize(
    ("parameters", "arguments", "is_direct"),
    [
        ("ptr, ptr, i32", "ptr getelementptr (i8, ptr @g, i32 4)", False),
        ("ptr", "ptr getelementptr (i8, ptr @g, i32 4)", True),
        ("ptr byval({ i8, i32, i8 })", "ptr %pointer, i32 1, i8 1", False),
        ("ptr initializes((0, 4), (8, 12)), i32 range(i32 0, 5)", "ptr %pointer, i32 1", True),
        ('ptr "a, i32 )"', "ptr %pointer, i32 1", False),
        ("<{ i8, i8 }>, <2 x i8>", "<{ i8, i8 }> <{ i8 1, i8 2 }>, <2 x i8> <i8 1, i8 2>", True),
        ("<{ i8, i8 }>", "{ i8, i8 } poison", False),
        ("ptr addrspace(1)", "ptr %pointer", False),
        ('target("a", i8)', 'target("a", i16) poison', False),
        (f"i8, {DEEP}, i8", f"i8 1, {DEEP} poison, i8 1", True),
        (f"i8, {DEEP}, i8", f"i8 1, {DEEP} poison, i16 1", False),
        ("", "", True),
        ("", "i8 1", False),
    ],
)
@pytest.mark.parametrize("bundle", ["", '[ "more"(i32 1, i8 2) ]'])
def test_a_call_is_direct_where_the_types_of_its_arguments_fit(parameters, arguments, is_direct, bundle):
    text = f"""{HEAD}define void @callee({parameters}) {{ ret void }}
        define amdgpu_kernel void @k(ptr %pointer) {{ call void @callee({arguments}) {bundle} ret void }}"""
    assert ldsviz.parse(text).module.kernels["k"].calls == ("callee",) * is_direct


def test_the_operands_of_a_constant_are_not_arguments():
    """The call goes through a cast, so it may lead to `taken`. llc-22 gives 308: 200, padded to 208, and 100."""
    program = ldsviz.parse("""
        @g = addrspace(1) global ptr @taken
        @v = addrspace(3) global [25 x i32] poison
        @w = addrspace(3) global [50 x i32] poison
        define void @f(ptr addrspace(1), ptr addrspace(1), i32) { store volatile i32 1, ptr addrspace(3) @v ret void }
        define void @taken() { store volatile i32 1, ptr addrspace(3) @w ret void }
        define amdgpu_kernel void @k() {
          call void @f(ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i32 4))
          ret void
        }""")
    assert program.lower().summary["lds_bytes"].tolist() == [308]
