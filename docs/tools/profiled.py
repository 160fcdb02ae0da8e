"""The excerpts and tables of docs/profiler.md, from the committed run of Nsight Compute."""

import re

from markdown import ROOT, fenced, read, table

# tests/performance/profile.sh runs three commands for each lesson: nvcc, and ncu twice.
COMMANDS = 3
STORE_SECTORS = "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"
STORE_REQUESTS = "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum"
SHARED_PASSES = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum"
SHARED_REQUESTS = "smsp__inst_executed_op_shared_ld.sum"


def _commands() -> list[str]:
    """Each command, with its output."""
    return re.split(r"(?m)^(?=\$ )", read(ROOT / "docs/bench/profile.txt"))[1:]


def _lessons() -> dict[str, dict[str, float]]:
    """The metrics of each lesson."""
    commands = _commands()
    runs = ("".join(commands[first:first + COMMANDS])
            for first in range(0, len(commands), COMMANDS))
    metric = re.compile(r"(?m)^ +(\S+(?: \S+)*) .*?([\d,.]+)$")
    return {re.findall(r"lessons/(\w+)", run)[0]:
            {name: float(value.replace(",", "")) for name, value in metric.findall(run)}
            for run in runs}


def first_run() -> str:
    build, profile = _commands()[:2]
    return fenced("console", [build.strip(), *profile.partition("\n\n")[0].splitlines(), "..."])


def counters() -> str:
    command, *output = _commands()[2].strip().splitlines()
    return fenced("console", [*command.replace(",", ",\\\n").splitlines(), *output])


def _side_by_side(names: list[str]) -> str:
    lessons = _lessons()
    rows = ([name, *(f"{metrics[name]:g}" for metrics in lessons.values())] for name in names)
    return table(["", *lessons], rows)


def overview() -> str:
    return _side_by_side(["Duration", "Compute (SM) Throughput", "L1/TEX Cache Throughput",
                          "DRAM Throughput", "Registers Per Thread", "Theoretical Occupancy",
                          "Waves Per SM"])


def ratios() -> str:
    lessons = _lessons()
    rows = {"Sectors per request, global stores": (STORE_SECTORS, STORE_REQUESTS),
            "Passes per request, shared loads": (SHARED_PASSES, SHARED_REQUESTS)}
    return table(["", *lessons],
                 ([name, *(f"{metrics[cost] / metrics[count]:.2f}" for metrics in lessons.values())]
                  for name, (cost, count) in rows.items()))
