#!/usr/bin/env python3
"""Shows on a GPU that constant-time kernels do the same for very different secrets.

Usage: check_on_gpu.py FOLDER [FILTER], where FOLDER holds trace_kernels and trace_patch.fatbin.
The Sanitizer API gives each thread's sequence of addresses, and Nsight Compute each launch's instructions.
"""

import csv
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

# These must differ, which shows that both measures can tell.
MUST_DIFFER = "rsa-private RSA-2048 tensor variable-time,ecmul P-256 wnaf"
METRICS = ["smsp__inst_executed.sum", "smsp__thread_inst_executed.sum"]


def runs_of(command):
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [line.split("\t")[1:] for line in lines if line.startswith("run\t")]


def address_traces(folder, kernels):
    traces = defaultdict(set)
    for kernel, _, accesses, digest in runs_of(
        [folder / "trace_kernels", kernels, folder / "trace_patch.fatbin"]
    ):
        assert int(accesses) > 0, f"{kernel} was not traced"
        traces[kernel].add((accesses, digest))
    return traces


def instruction_counts(folder, kernels):
    with tempfile.NamedTemporaryFile("r") as log:
        options = ["--clock-control", "none", "--cache-control", "none", "--csv", "--log-file", log.name]
        runs = runs_of(["ncu", *options, "--metrics", ",".join(METRICS), folder / "trace_kernels", kernels])
        values = [row["Metric Value"] for row in csv.DictReader(line for line in log if line.startswith('"'))]
    assert len(values) == sum(int(launches) for _, launches, *_ in runs) * len(METRICS)
    counts, left = defaultdict(set), iter(values)
    for kernel, launches, *_ in runs:
        counts[kernel].add(tuple(next(left) for _ in range(int(launches) * len(METRICS))))
    return counts


def main():
    folder = Path(sys.argv[1]).resolve()
    kernels = f"{' '.join(sys.argv[2:])} !variable-time,{MUST_DIFFER}"
    traces, counts = address_traces(folder, kernels), instruction_counts(folder, kernels)
    wrong = 0
    for kernel in traces:
        same = [len(traces[kernel]) == 1, len(counts[kernel]) == 1]
        right = all(same) != kernel.endswith("variable-time")
        wrong += not right
        addresses, instructions = ("same" if equal else "differ" for equal in same)
        verdict = "ok" if right else "WRONG"
        print(f"{verdict:5}  addresses {addresses:6}  instructions {instructions:6}  {kernel}")
    print(f"{len(traces)} kernels, {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
