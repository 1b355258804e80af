"""Runs the programs that carry their expected results: run_cases.py PRAM FILE_OR_FOLDER ...

A program lists any number of runs in its comments:

    # run: --set A=1,2,3
    # expect: {"status": "ok", "span": 2, "outputs": {"A": [1, 3, 6]}}
    # says: a text that the result must hold somewhere (this line is optional)

Only the keys that an expectation names are compared, and only the first violation.
"""
import json
import math
import re
import shlex
import subprocess
import sys
from pathlib import Path

RUN = re.compile(r"^# run:(.*)\n# expect:(.*)(?:\n# says: (.*))?$", re.MULTILINE)
EXIT_CODE = {"ok": 0, "violation": 1, "error": 1, "invalid": 2, "limit": 3}


def mismatches(expected, actual, path="result"):
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            yield from mismatches(value, actual.get(key), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual)):
            yield from mismatches(*pair, f"{path}[{index}]")
    elif not same(expected, actual):
        yield f"{path} should be {json.dumps(expected)}, not {json.dumps(actual)}"


def same(expected, actual):
    if isinstance(expected, float) and isinstance(actual, (int, float)):
        return math.isclose(expected, actual, rel_tol=1e-12)
    return expected == actual


def faults_of_run(pram, program, options, expected, says=""):
    command = [pram, "run", str(program), "--json", *shlex.split(options)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        return [f"exit code {done.returncode}, and no result: {done.stderr}"]
    result = json.loads(done.stdout)
    result["violations"] = result.get("violations", [])[:1]
    faults = list(mismatches(expected, result))
    faults += mismatches(EXIT_CODE[result["status"]], done.returncode, "the exit code")
    if says not in done.stdout:
        faults.append(f"the result should say {says}")
    if faults and result.get("error"):
        faults.append(f"its error is: {result['error']['message']}")
    return faults


def faults_of_program(pram, program):
    runs = RUN.findall(program.read_text(encoding="utf-8"))
    if not runs:
        yield f"{program}: it has no runs"
    for options, expected, says in runs:
        for fault in faults_of_run(pram, program, options, json.loads(expected), says):
            yield f"{program}{options}: {fault}"


def main(pram, *places):
    programs = [
        program
        for place in map(Path, places)
        for program in (sorted(place.rglob("*.pram")) if place.is_dir() else [place])
    ]
    faults = [fault for program in programs for fault in faults_of_program(pram, program)]
    print(*faults, f"{len(programs)} programs, {len(faults)} faults", sep="\n")
    return 1 if faults or not programs else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
