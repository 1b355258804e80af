"""The reference gives the expected results of the cases that it can read: reference_test.py FOLDER ..."""
import argparse
import json
import shlex
import sys
from pathlib import Path

import reference
from nodes import Undecided
from run_cases import RUN, mismatches

FEWEST_RUNS = 50


def integers(text):
    try:
        return [int(word) for word in text.replace("nil", "-1").split(",")]
    except ValueError:
        raise Undecided("an input that is not a list of integers") from None


def arguments_of(options, text):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for option in "--model", "--memory", "--present", "-P", "-n":
        parser.add_argument(option)
    for option in "--set", "--fail":
        parser.add_argument(option, action="append", default=[])
    given, others = parser.parse_known_args(shlex.split(options))
    if others:
        raise Undecided(f"the option {others[0]}")
    words = dict(one.split("=") for one in given.set) | {name: getattr(given, name) for name in "Pn"}
    values = {name: integers(word) if f"{name}[" in text else integers(word)[0] for name, word in words.items() if word}
    return {"values": values, "model": given.model, "memory": given.memory,
            "present": given.present and integers(given.present),
            "failures": dict(integers(one.replace("@", ",")) for one in given.fail)}


def main(*folders):
    runs, faults = 0, []
    for program in sorted(path for folder in folders for path in Path(folder).glob("*.pram")):
        text = program.read_text(encoding="utf-8")
        for options, expected, _ in RUN.findall(text):
            expected = {key: value for key, value in json.loads(expected).items() if key != "phases"}
            if expected["status"] in ("invalid", "limit"):
                continue
            try:
                allowed = reference.run(text, **arguments_of(options, text))
            except Undecided:
                continue
            runs += 1
            found = min((list(mismatches(expected, one)) for one in allowed), key=len)
            faults += [f"{program}{options}: {fault}" for fault in found]
    print(*faults, f"{runs} runs, {len(faults)} faults", sep="\n")
    return 1 if faults or runs < FEWEST_RUNS else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
