"""The summary, and what the pytest plugin does before any test. The programs call the C API through ctypes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

START = f"""
import os, sys, time
sys.path.insert(0, {str(Path(__file__).parents[1] / "support")!r})
import numpy as np
from aclnn import *

def run_on(kind, count=4, operator="Abs"):
    x = Tensor(allocate(count * 8, ExitStack()), DTYPES[kind], (count,), (1,), 0, count)
    call(operator, x, x)

succeed(LIBRARY.aclrtSetDevice(0))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


def foothill(*words):
    return subprocess.run([sys.executable, "-m", "foothill", *words], capture_output=True, text=True, timeout=60)


def run(body, *options, name="program.py"):
    Path(name).write_text(START + body)
    return foothill("run", *options, "--", sys.executable, name)


def verdicts(table):
    return re.findall(r"^  A\w+ \w+ +(\w+)", table, re.MULTILINE)


def test_a_plain_program_is_fit_for_all():
    result = run("run_on(np.float32)", "--summary")
    assert result.returncode == 0 and verdicts(result.stderr) == ["yes"] * 5, result.stderr


def test_an_operator_that_a_line_does_not_list_is_unconfirmed():
    result = run("run_on(np.float32, operator='Relu')", "--summary")
    assert verdicts(result.stderr) == ["yes", "unconfirmed", "yes", "yes", "yes"]
    assert re.search("Unconfirmed on the Ascend 310P:\n +aclnnRelu: the operator is not listed", result.stderr)


def test_a_refusal_has_its_operator_rule_and_line():
    result = run("for _ in range(5): run_on(bfloat16)\nsys.exit(3)", "--summary", "--soc", "Ascend910B4")
    assert result.returncode == 3 and verdicts(result.stderr) == ["no", "no", "yes", "yes", "yes"]
    assert re.search(r"310P refuses:\n +aclnnAbs: self is bfloat16.*\n +at .*aclnn.py:\d+", result.stderr)


def test_a_call_that_is_wrong_anywhere_counts_against_no_chip():
    body = "x = Tensor(allocate(64, ExitStack()), 0, (4,), (1,), 0, 8)\n"
    body += "call('Relu', x, Tensor(x.address, 0, (5,), (1,), 0, 8))"
    result = run(body, "--summary")
    assert "wrong anywhere" in result.stderr and verdicts(result.stderr) == ["yes"] * 5


def test_what_foothill_lacks_leaves_every_chip_unconfirmed():
    result = run("LIBRARY.aclrtSetDeviceSatMode(0)", "--summary")
    assert verdicts(result.stderr) == ["unconfirmed"] * 5 and re.search("lacks:\n.*saturation", result.stderr)


def test_processes_are_merged_however_they_end():
    body = """
if os.fork() == 0:
    run_on(bfloat16)
    os._exit(0)
os.wait()
run_on(np.float32, 1 << 20)
os.kill(os.getpid(), 9)
"""
    result = run(body, "--summary-json", "out.json")
    summary = json.loads(Path("out.json").read_text())
    assert result.returncode == 128 + signal.SIGKILL and summary["processes"] == 2
    assert [line["takes_every_call"] for line in summary["product_lines"]] == ["no", "no", "yes", "yes", "yes"]
    assert 8 << 20 <= summary["peak_device_bytes"] < 9 << 20
    assert foothill("summary", "out.json").stdout == result.stderr


def test_memory_is_held_against_each_line():
    run("", "--summary-json", "out.json")
    Path("out.json").write_text(json.dumps(json.loads(Path("out.json").read_text()) | {"peak_device_bytes": 40 << 30}))
    rows = re.findall(r"yes +(.*)", foothill("summary", "out.json").stdout)
    assert rows[:4] == [
        "is over its 32 GiB",
        "is over its 22.4 GiB",
        "fits only the models with 64 GiB",
        "fits in 64 GiB",
    ]


def test_the_variable_prints_it_or_writes_it_anew_for_each_run():
    def with_variable(value, body):
        Path("program.py").write_text(START + body)
        return foothill("run", "env", f"FOOTHILL_SUMMARY={value}", sys.executable, "program.py")

    assert verdicts(with_variable("on", "run_on(bfloat16)").stderr)[0] == "no"
    with_variable("out.json", "run_on(bfloat16)")
    with_variable("out.json", "run_on(np.float32)")
    assert verdicts(foothill("summary", "out.json").stdout) == ["yes"] * 5
    assert "other than Foothill's summary" in with_variable("program.py", "").stderr
    assert Path("program.py").read_text() == START


def test_another_file_is_left_alone():
    Path("package.json").write_text("{}")
    assert "other than Foothill's summary" in run("", "--summary-json", "package.json").stderr
    assert "other than Foothill's summary" in foothill("summary", "package.json").stderr
    assert Path("package.json").read_text() == "{}"


def test_a_run_with_no_device_has_no_verdict():
    assert "no process of this run used a device" in foothill("run", "--summary", "true").stderr


def test_names_and_lines_stay_text():
    body = "os.environ['PYTEST_CURRENT_TEST'] = 'a\\n::error::\"\\x1b[2J\\x9b (call)'\n"
    body += "LIBRARY.aclrtSetDeviceSatMode(0)  # \x1b[2J{}"
    result = run(body, "--summary-json", "out.json", name='a\n"%s.py')
    assert not re.search("[\x1b\x9b]|^ *::", result.stderr, re.MULTILINE)
    (lacked,) = json.loads(Path("out.json").read_text())["lacked"]
    assert lacked["test"] == 'a\n::error::"\x1b[2J\x9b' and lacked["file"].endswith('a\n"%s.py')


def pytest_with(*options, **variables):
    Path("test_maps.py").write_text("def test_it(): assert 'libfoothill' not in open('/proc/self/maps').read()")
    command = [sys.executable, "-m", "pytest", "-p", "no:foothill", "-p", "foothill_tools.pytest_plugin", *options]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=60)


def test_the_plugin_is_silent_unless_asked():
    result = pytest_with("-q")
    assert result.returncode == 0 and "foothill" not in (result.stdout + result.stderr).lower()


@pytest.mark.parametrize(
    ("options", "variables", "words"),
    [
        (["--foothill-soc", "910b4"], {}, "--foothill-soc is '910b4' but .* nearest name is Ascend910B4"),
        (["--foothill-soc="], {}, "--foothill-soc is ''"),
        (["--foothill-check"], {"FOOTHILL_DEVICES": "two"}, 'FOOTHILL_DEVICES is "two"'),
        (["--foothill-summary-json=absent/out.json"], {}, "not a file in a folder that exists"),
    ],
)
def test_a_bad_option_stops_pytest_before_any_test(options, variables, words):
    result = pytest_with(*options, **variables)
    assert result.returncode == pytest.ExitCode.USAGE_ERROR and re.search(words, result.stderr), result.stderr
