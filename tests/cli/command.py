"""Drives the built command, which the variable PRAM names, as a user would: in a folder of its own."""
import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

PRAM = os.path.abspath(os.environ["PRAM"])
EXIT_CODES = {"ok": 0, "violation": 1, "error": 1, "invalid": 2, "limit": 3}

CONFLICT = """
    input A[n]
    output A
    parfor i in 0 .. n - 1:
      A[i] := A[0] + 1
"""
ENDLESS = """
    array A[1]
    while true:
      A[0] := 1 - A[0]
"""


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return name

    def pram(self, *words, **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **settings}
        return subprocess.run([PRAM, *words], cwd=self.folder, timeout=120, **settings)

    def result(self, *words, status="ok", **settings):
        """The JSON result of `pram run`, which must have that status and its exit code."""
        done = self.pram("run", *words, "--json", **settings)
        result = json.loads(done.stdout)
        self.assertEqual((result["status"], done.returncode), (status, EXIT_CODES[status]), done.stdout)
        return result

    def refusal(self, *words, status="invalid", **settings):
        return self.result(*words, status=status, **settings)["error"]["rendered"]
