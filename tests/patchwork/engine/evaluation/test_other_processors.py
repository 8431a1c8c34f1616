"""The same vector code becomes quite other instructions on a processor without AVX-512."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from llvmlite import binding


@pytest.mark.skipif(not binding.get_host_cpu_features().get("avx2"), reason="it runs AVX2 code")
def test_patches_are_priced_rightly_with_avx2():
    processor = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
    command = [sys.executable, "-m", "pytest", "-q", "-x", Path(__file__).with_name("test_snugness.py")]
    done = subprocess.run(command, env=os.environ | processor, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
