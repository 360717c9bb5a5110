"""Edits as unified diffs. GNU patch is the judge."""

import subprocess

import oracle
import pytest

from ldsviz.tools.advice.source.text import File, unified_diff


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize("last", [b"", b"\n"])
def test_a_diff_applies_and_changes_no_other_byte(tmp_path, monkeypatch, ending, last):
    lines = [b"\xef\xbb\xbf// caf\xe9 \x0c int a;", b'char *s = "int a;";', b"int a;"]
    path = tmp_path / "d\u00e9j\u00e0 vu" / "my file.hip"
    path.parent.mkdir()
    path.write_bytes(ending.join(lines) + last)
    monkeypatch.chdir(tmp_path)
    file = File(path, path.read_bytes().decode("latin-1"))
    (position,) = [index for index, token in enumerate(file.tokens) if token.text == "a"]
    diff = unified_diff((file.replace(range(position, position + 1), "a;\nint b"),))
    subprocess.run([oracle.program("patch"), "-p1"], input=diff, check=True, capture_output=True)
    assert path.read_bytes() == ending.join([*lines, b"int b;"]) + last


@pytest.mark.parametrize(
    ("code", "first"),
    [
        ("f(); if (c)\n x = 1;", "if"),
        ("f(); for (i = 0; i < n; i++) x = 1;", "for"),
        ("{ f(); for (i = 0; i < x; i++) {} }", "for"),
        ("if (c) { g(); }\n#pragma unroll\nwhile (a[1]) x++;", "while"),
    ],
)
def test_a_statement_starts_ahead_of_its_conditions(code, first):
    file = File(None, code)
    position = [token.text for token in file.tokens].index("x")
    assert file.word(file.statement_start(position)) == first
