"""What holds for every name in `pgm_core.__all__`."""

import doctest
import inspect
import re
import subprocess
import sys
import typing

import pytest

import pgm_core as pgm
from tests.models import ROOT

PARSERS = {"lark", "pydantic", "defusedxml", "charset_normalizer", "pgm_core.formats"}
UNNEEDED = {"streamlit", "pyvis", "pandas", "pgm_core.explain", "pgm_core.editing"}
FUNCTIONS = [name for name in pgm.__all__ if inspect.isfunction(getattr(pgm, name))]


@pytest.mark.parametrize("name", pgm.__all__)
def test_each_name_has_an_example_that_runs_as_it_stands(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # away from the sample networks, as an installed copy is
    test = doctest.DocTestParser().get_doctest(getattr(pgm, name).__doc__, {}, name, None, None)
    assert any(re.search(rf"\bpgm\.{name}\b", example.source) for example in test.examples)
    assert any(example.want for example in test.examples)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("name", pgm.__all__)
def test_each_name_is_in_the_librarys_page(name):
    assert re.search(rf"(`|pgm\.){name}\b", (ROOT / "docs/library.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_function_returns_a_public_type(name):
    result = typing.get_type_hints(getattr(pgm, name))["return"]
    assert result.__module__ == "builtins" or result.__name__ in pgm.__all__


def test_no_parser_is_loaded_until_a_file_is_read():
    code = """
import sys
import pgm_core as pgm
from pgm_core import load, save
model = pgm.Model([pgm.Factor([pgm.Variable("A", ["yes", "no"])], [1, 2])])
pgm.calibrate(model), pgm.hacp(model, 0.1).query("A")
print(*sys.modules)
load("sample_networks/asia.json")
print(*sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    before, after = (set(line.split()) for line in output.splitlines())
    assert not before & (PARSERS | UNNEEDED)
    assert "pgm_core.formats" in after


def test_a_warning_from_save_points_at_its_caller(student, tmp_path):
    with pytest.warns(UserWarning) as caught:
        pgm.save(student, tmp_path / "student.uai")
    assert {warning.filename for warning in caught} == {__file__}
