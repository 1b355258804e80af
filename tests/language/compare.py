"""Runs random programs on the engine and on the reference: compare.py PRAM FIRST_SEED LAST_SEED"""
import json
import random
import subprocess
import sys
import tempfile

from generate import Generator
from nodes import Call, statements_in
from reference import Machine, Stop, TooLong
from run_cases import mismatches


def models_for(program, chance):
    """One that always runs to the end, and one that may stop. A spawned call has no index to give it priority."""
    bodies = [program.body] + [proc.body for proc in program.procs]
    spawns = any(isinstance(one, Call) and one.spawned for body in bodies for one in statements_in(body))
    strong = ["CRCW-sum", "CRCW-min", "CRCW-max"] + ([] if spawns else ["CRCW-priority"] * 2)
    return chance.choice(strong), chance.choice(["EREW", "CREW", "CRCW-common"])


def options_of(machine, program, values):
    options = ["--set", "A=" + ",".join(map(str, values)), "--model", machine.model, "-P", str(machine.processors)]
    options += ["--memory", "garbage" if machine.garbage else "zero"]
    if "processors" not in str(program):
        return options
    options += ["--present", ",".join(map(str, machine.fails_at))]
    for processor, step in machine.fails_at.items():
        if step != float("inf"):
            options += ["--fail", f"{processor}@{step}"]
    return options


def run_reference(machine, program, values):
    """The result, and for a violation the cells that it may name."""
    try:
        return machine.run(program, values), set()
    except Stop as stop:
        status, kind, cells = stop.args
    if status == "error":
        return {"status": status, "error": {"kind": kind}}, cells
    return {"status": status, "violations": [{"kind": kind, "step": machine.costs["span"]}]}, cells


def differences(expected, cells, result):
    result["violations"] = result.get("violations", [])[:1]
    found = list(mismatches(expected, result))
    if cells and not found and result["violations"][0]["cell"] not in cells:
        found.append(f"the cell should be one of {sorted(cells)[:9]}, not {result['violations'][0]['cell']}")
    return found


def run_engine(pram, program, options):
    with tempfile.NamedTemporaryFile("w", suffix=".pram") as file:
        file.write(str(program))
        file.flush()
        done = subprocess.run([pram, "run", file.name, "--json", *options], capture_output=True, check=False)
    return json.loads(done.stdout) if done.stdout else {"status": f"exit code {done.returncode}"}


def runs_of(seed):
    chance = random.Random(seed)
    processors = chance.randint(1, 8)
    program = Generator(chance, processors).program()
    values = [chance.randint(0, 9) for _ in range(program.length)]
    present = sorted(chance.sample(range(processors), chance.randint(1, processors)))
    fails_at = {one: chance.randint(1, 30) if chance.random() < 0.3 else float("inf") for one in present}
    fails_at[chance.choice(present)] = float("inf")
    for model in models_for(program, chance):
        yield Machine(model, chance.random() < 0.1, processors, fails_at), program, values


def main(pram, first, last):
    compared = differing = 0
    for seed in range(int(first), int(last) + 1):
        for machine, program, values in runs_of(seed):
            options = options_of(machine, program, values)
            try:
                expected, cells = run_reference(machine, program, values)
            except TooLong:
                continue
            found = differences(expected, cells, run_engine(pram, program, options))
            compared, differing = compared + 1, differing + bool(found)
            if found:
                print(f"# seed {seed}: {' '.join(options)}\n{program}" + "\n".join(found[:5]))
    print(f"{compared} runs compared, {differing} differ")
    return 1 if differing or not compared else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
