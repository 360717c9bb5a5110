"""What is told from the text of source, before it is compiled."""

import json

import pytest

from ldsviz import Error
from ldsviz.inputs.database import commands
from ldsviz.inputs.glance import glance, leads_to_hip


@pytest.mark.parametrize(
    "text, right",
    [
        ("#if A\n#endif\nint\nmain (void) {}", True),
        ("// called from int main()\n/* int main() {}\n*/", False),
        ('auto usage = "int main()"; void f() { app.main(); }', False),
        ("#ifdef SELF_TEST\nint main() {}\n#endif", False),
    ],
)
def test_only_a_main_that_is_always_there_makes_a_program(text, right, tmp_path):
    (tmp_path / "a.hip").write_text(text)
    assert glance(tmp_path / "a.hip").is_program == right


def test_a_kernel_may_be_in_a_header_of_a_header(tmp_path):
    (tmp_path / "inc").mkdir()
    (tmp_path / "a.cpp").write_text('#include "inc/a.h"\n#include "absent.h"')
    (tmp_path / "inc/a.h").write_text('#include "../inc/a.h"\n#include "b.h" // no __global__ here')
    assert not leads_to_hip(tmp_path / "a.cpp")
    (tmp_path / "inc/b.h").write_text("__global__ void k() {}")
    assert leads_to_hip(tmp_path / "a.cpp")


def commands_of(line, folder, code):
    (folder / "a.cpp").write_text(code)
    text = json.dumps([{"directory": ".", "file": "a.cpp", "command": line}])
    return commands(text, folder / "compile_commands.json")


def test_a_missing_response_file_may_hide_that_an_entry_is_hip(tmp_path):
    with pytest.raises(Error, match=r"gone\.rsp is missing"):
        commands_of("clang++ @gone.rsp -c a.cpp", tmp_path, "__global__ void k() {}")


@pytest.mark.parametrize(
    "line, unknown",
    [("mpicxx --offload-arch=gfx942 -c a.cpp", ("whatever mpicxx adds",)), ("launcher hipcc a.cpp -c", ())],
)
def test_an_entry_is_hip_by_its_command_alone(line, unknown, tmp_path):
    [command] = commands_of(line, tmp_path, "#include <kernels.h>")
    assert command.unknown == unknown
