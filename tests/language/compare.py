"""Runs random programs on the engine and on the reference: compare.py PRAM FIRST_SEED LAST_SEED

A program on which they differ is printed without the lines that play no part in the difference.
"""
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter

import reference
from generate import Generator
from nodes import Undecided
from run_cases import mismatches


def runs_of(seed):
    """A program, and the reference's arguments for a model that allows much and for one that allows little."""
    chance = random.Random(seed)
    processors = chance.randint(1, 8)
    generator = Generator(chance, processors)
    text = generator.program()
    values = {name: [chance.randint(0, 9) for _ in range(generator.length)] for name in "AB"} | {"P": processors}
    present = sorted(chance.sample(range(processors), chance.randint(1, processors)))
    latest = chance.choice([4, 8, 30])
    failures = {one: chance.randint(1, latest) for one in chance.sample(present, len(present) - 1)
                if chance.random() < 0.6}
    crashes = {"present": present, "failures": failures} if "processors" in text else {}
    strong = ["min", "max"] if generator.pairs else ["sum", "min", "max", "priority", "priority", "arbitrary"]
    strong += ["arbitrary", "common"] * 2 * generator.flags
    for model in "CRCW-" + chance.choice(strong), chance.choice(["EREW", "CREW", "CRCW-common"]):
        memory = "garbage" if chance.random() < 0.07 else "zero"
        yield text, {"values": values, "model": model, "memory": memory, **crashes}


def options_of(values, model, memory, present=None, failures=None):
    options = ["--model", model, "--memory", memory, "-P", str(values["P"])]
    for name in "AB":
        options += ["--set", f"{name}={','.join(map(str, values[name]))}"]
    if present:
        options += ["--present", ",".join(map(str, present))]
        options += [word for one, step in failures.items() for word in ("--fail", f"{one}@{step}")]
    return options


def run_engine(pram, text, options):
    with tempfile.NamedTemporaryFile("w", suffix=".pram") as file:
        file.write(text)
        file.flush()
        done = subprocess.run([pram, "run", file.name, "--json", *options], capture_output=True, check=False)
    result = json.loads(done.stdout) if done.stdout else {"status": f"exit code {done.returncode}"}
    return result | {"violations": result.get("violations", [])[:1]}


def outcome(result):
    fault = (result.get("violations") or [result.get("error", {})])[0]
    return fault.get("kind", result["status"])


def compare(pram, text, arguments):
    """Both outcomes, and how the engine's result departs from the nearest one that is allowed."""
    allowed = reference.run(text, **arguments)
    result = run_engine(pram, text, options_of(**arguments))
    found = min((list(mismatches(one, result)) for one in allowed), key=len)
    if found and "error" in result:
        found.append(f"its error is: {result['error'].get('message')}")
    return (outcome(allowed[0]), outcome(result)), found


def shorter_texts(lines, k):
    """Without line k and its block, and without only its header."""
    def margin(line):
        return len(line) - len(line.lstrip())

    end = next((j for j in range(k + 1, len(lines)) if margin(lines[j]) <= margin(lines[k])), len(lines))
    yield lines[:k] + lines[end:]
    if end > k + 1:
        yield lines[:k] + [line[2:] for line in lines[k + 1:end]] + lines[end:]


def shrink(pram, text, arguments, outcomes):
    def still_differs(lines):
        try:
            now, found = compare(pram, "\n".join(lines) + "\n", arguments)
        except (Undecided, RecursionError):
            return False
        return found and now == outcomes

    lines, before = text.splitlines(), None
    while before != (before := lines):
        for k in reversed(range(3, len(lines))):
            lines = next(filter(still_differs, shorter_texts(lines, k)), lines)
    return "\n".join(lines) + "\n"


def main(pram, first, last):
    tally, differing = Counter(), 0
    for seed in range(int(first), int(last) + 1):
        for text, arguments in runs_of(seed):
            try:
                outcomes, found = compare(pram, text, arguments)
            except Undecided:
                tally["left out"] += 1
                continue
            tally[outcomes[0] + (" with spawns" if "spawn" in text and outcomes[0] == "ok" else "")] += 1
            if found:
                differing += 1
                text = shrink(pram, text, arguments, outcomes)
                print(f"# seed {seed}: {' '.join(options_of(**arguments))}", text, sep="\n", end="")
                print(*compare(pram, text, arguments)[1][:5], sep="\n", flush=True)
                break
    print(f"{differing} of {tally.total()} runs differ:", ", ".join(f"{n} {what}" for what, n in tally.most_common()))
    return 1 if differing or tally["left out"] * 5 > tally.total() else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
