"""Ordinary models on each product line, and with the settings that change torch_npu's paths."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("soc", "words"),
    [
        ("Ascend910A", "train"),
        ("Ascend910B4", "train compatible internal_format"),
        ("Ascend910B4", "train jit_compile internal_format"),
        ("Ascend910_9391", "train"),
        ("Ascend310P3", "infer"),
    ],
)
def test_ordinary_models(soc, words):
    command = [sys.executable, Path(__file__).with_name("ordinary_models.py"), *words.split()]
    run = subprocess.run(command, env=os.environ | {"FOOTHILL_SOC": soc}, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
