"""Each lesson's examples do what it says, and each code has a lesson: lessons_test.py PRAM"""
import json
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PRAM = str(Path(sys.argv.pop(1)).resolve())
ROOT = Path(__file__).parents[2]
# The ways in which the sources give a diagnostic its code.
CODE = re.compile(r'(?:\b(?:refuse|say|fault|give_up)\(\s*|complain\([^,]+, |\bcode = )"([a-z-]+)"[,;]')
FILE_VERBS = {"read", "write"}  # what another function called `refuse` takes


def pram(*words, folder=None):
    done = subprocess.run([PRAM, *words, "--json"], capture_output=True, cwd=folder, check=False)
    return json.loads(done.stdout)


def outcome(example, encoding):
    """The code of the example's first message, or "ok"."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.pram").write_text(example["program"], encoding=encoding)
        result = pram(*shlex.split(example["command"])[1:], folder=folder)
    faults = result.get("violations", []) + ([result["error"]] if "error" in result else [])
    return faults[0]["kind"] if faults else result["status"]


class Lessons(unittest.TestCase):
    codes = [lesson["code"] for lesson in pram("explain")["lessons"]]

    def test_examples_give_what_they_claim(self):
        for code in self.codes:
            examples = [one for one in pram("explain", code)["passages"] if one["kind"] != "prose"]
            with self.subTest(code):
                self.assertEqual({example["kind"] for example in examples}, {"wrong", "right"})
                for example in examples:
                    claim = code if example["kind"] == "wrong" else "ok"
                    self.assertEqual(outcome(example, "latin-1" if claim == "encoding" else "utf-8"), claim)

    def test_every_code_has_a_lesson(self):
        sources = [path for folder in ("simulator", "cli") for path in (ROOT / folder).rglob("*.[ch]pp")]
        used = {code for path in sources for code in CODE.findall(path.read_text(encoding="utf-8"))}
        self.assertIn("concurrent-read", used)
        self.assertEqual(used - set(self.codes) - FILE_VERBS, set())

    def test_a_code_may_be_pasted_or_misspelt(self):
        self.assertEqual(pram("explain", "error[Overflow]:")["code"], "overflow")
        self.assertIn("`overflow`", pram("explain", "overflw")["error"]["help"])


if __name__ == "__main__":
    unittest.main()
