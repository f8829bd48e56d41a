import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import foothill

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/repeat.cc"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a cache"))


def command(*words):
    return subprocess.run([sys.executable, "-m", "foothill", *map(str, words)], capture_output=True, text=True)


def test_the_example_builds_and_runs(tmp_path):
    root, program, trace = Path(command("prefix").stdout.strip()), tmp_path / "repeat", tmp_path / "trace.json"
    assert root.is_relative_to(tmp_path)
    flags = [f"-I{root}/include", f"-L{root}/lib64", "-lascendcl", "-lnnopbase", "-lopapi", "-o", program]
    subprocess.run([os.environ.get("CXX", "g++"), EXAMPLE, *flags], check=True)
    run = command("run", "--check", "--soc", "Ascend910B4", "--trace", trace, "--", program)
    assert (run.returncode, run.stdout, run.stderr) == (0, "tiled: 1 2 1 2 1 2 1 2\n", "")
    assert "aclnnRepeat" in [event["name"] for event in json.loads(trace.read_text())]


def test_two_names_share_one_state():
    code = "from ctypes import CDLL; print(*(CDLL(name).aclInit(None) for name in ('libascendcl.so', 'libopapi.so')))"
    assert command("run", "--", sys.executable, "-c", code).stdout == "0 100002\n"


def test_run_passes_words_and_the_status_through():
    assert command("run", "--", "printf", "%s|", "$(echo no) x", "--check").stdout == "$(echo no) x|--check|"
    assert command("run", "--soc", "unlimited", "sh", "-c", "echo $FOOTHILL_SOC; exit 7").returncode == 7
    assert "needs a program" in command("run").stderr
    assert "'./absent' is not found" in command("run", "./absent").stderr
    assert "--soc is 'x'" in command("run", "--soc", "x", "--", "true").stderr


def test_info():
    assert command("--version").stdout == f"foothill {foothill.__version__}\n"
    assert command("info").stdout.startswith(f"version: {foothill.__version__}\nvector target: ")


def test_the_operators_are_counted_and_listed():
    headers = "".join(path.read_text() for path in (Path(__file__).parents[2] / "include/aclnnop").glob("*.h"))
    exported = sorted(re.findall(r"(\w+)GetWorkspaceSize\(", headers))
    assert [line.split()[0] for line in command("operators").stdout.splitlines()] == exported
    assert f"operators: {len(exported)}\n" in command("info").stdout


@pytest.mark.parametrize(
    "name", ["aclnnLogSoftmax", " log softmax ", "F.log_softmax", "torch.ops.aten._log_softmax.out"]
)
def test_an_operator_is_found_as_people_name_it(name):
    assert command("operators", name).stdout.startswith("aclnnLogSoftmax: ")


def test_the_dtypes_of_an_operator_are_those_of_the_chip():
    assert "bfloat16" in command("operators", "silu", "--soc", "ascend910b4").stdout
    older = command("operators", "silu", "--soc", "Ascend310P3").stdout
    assert "float16" in older and "bfloat16" not in older
    assert "--soc is 'x'" in command("operators", "silu", "--soc", "x").stderr


def test_a_missing_operator_is_an_error_with_the_nearest_names():
    missing = command("operators", "sofmax")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert "the nearest names are" in missing.stderr and "softmax" in missing.stderr


@pytest.mark.parametrize("variable", ["LD_LIBRARY_PATH", "LD_PRELOAD"])
def test_another_tree_does_not_stand_in_for_the_packages_own(variable, tmp_path, monkeypatch):
    other = tmp_path / "libfoothill.so"
    flags = ["-shared", "-Wl,-soname,libfoothill.so", "-xc++", os.devnull, "-o", other]
    subprocess.run([os.environ.get("CXX", "g++"), *flags], check=True)
    monkeypatch.setenv(variable, str(other if variable == "LD_PRELOAD" else tmp_path))
    assert command("info").returncode == 0


def test_the_tree_has_the_vendors_layout():
    root = Path(command("prefix").stdout.strip())
    for path in ("bin/setenv.bash", "acllib/include/acl/acl.h", "fwkacllib/lib64/libhccl.so", "opp", "compiler"):
        assert (root / path).exists()
    assert command("run", "--soc", "Ascend310P3", "npu-smi", "info").stdout.splitlines()[6].split()[2] == "310P3"


@pytest.mark.parametrize("text", ['{"name": "foothill"}', 'tool = {"name": "foothill"}', "[]"])
def test_a_report_spares_other_files(text, tmp_path):
    other = tmp_path / "package.json"
    other.write_text(text)
    assert "other than Foothill's report" in command("run", "--report", str(other), "true").stderr
    assert other.read_text() == text
