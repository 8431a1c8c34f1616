import os
import subprocess
import sys

SCRIPT = """
from quiltsolve.native import compiling
from quiltsolve.native.jit import kernel

compiling.on_start(lambda _: print("compiled"))

@kernel
def triangle(n):
    return n + triangle(n - 1) if n else 0

print(triangle(4))
"""


def run(script, cache):
    environment = {**os.environ, "QUILTSOLVE_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=True
    )
    return done.stdout.split()


def test_the_cache_serves_a_second_process_and_mends_itself(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    assert [run(script, tmp_path / "cache") for _ in range(2)] == [["compiled", "10"], ["10"]]
    for path in (tmp_path / "cache").rglob("*.kernel"):
        path.write_bytes(b"damaged")
    assert [run(script, tmp_path / "cache") for _ in range(2)] == [["compiled", "10"], ["10"]]
