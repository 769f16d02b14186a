"""Does a sweep's memory grow with its number of runs?

    uv run python -m benchmarks.sweep_memory

Runs the same sweep with 1,000 and with 10,000 runs, and prints the ratio of their peak memory.
It exits with 1 if that is above 1.5.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

TARGET = 1.5
SWEEP = """
preset = "le2018"
runs = {runs}
seed = 1
[vary]
learner = ["mixed", "strategic"]
"""


def peak_megabytes(total_runs: int, jobs: int) -> float:
    """The most resident memory that the command and all its workers hold at one time."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "sweep.toml")
        file.write_text(SWEEP.format(runs=total_runs // 2))
        command = [sys.executable, "-c", "from baldwin_lab.cli import main; main()", "sweep"]
        command += [str(file), "--out", str(Path(scratch, "out")), "--jobs", str(jobs)]
        sweep = psutil.Popen(command, stdout=subprocess.DEVNULL)
        peak = 0
        while sweep.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [sweep, *sweep.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.05)
        if sweep.returncode != 0:
            sys.exit("The sweep failed.")
    return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description="Peak memory at 10,000 runs against 1,000.")
    parser.add_argument("--jobs", type=int, default=1, help="1, the default, is the hardest case")
    jobs = parser.parse_args().jobs
    peak_megabytes(2, jobs)  # any compiling is done here, and is not measured
    small, large = peak_megabytes(1000, jobs), peak_megabytes(10_000, jobs)
    print(f"1,000 runs: {small:.0f} MB. 10,000 runs: {large:.0f} MB.")
    print(f"Ratio: {large / small:.2f} (target: at most {TARGET})")
    sys.exit(large / small > TARGET)


if __name__ == "__main__":
    main()
