"""Runs every command in the listings of the tour and of the library's page, and looks for the lines they show."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

PRAM = os.path.abspath(os.environ["PRAM"])
DOCS = Path(__file__).resolve().parents[2] / "docs"


def listings(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)


def spaced(line):
    """The line with one space after each word, so that the width of a column does not matter."""
    return "".join(word + " " for word in line.split())


class PageTest(unittest.TestCase):
    def check_command(self, command, shown, folder):
        done = subprocess.run([PRAM, *shlex.split(command, comments=True)], cwd=folder, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        self.assertEqual(done.returncode, int(any(line.startswith("error") for line in shown)), done.stdout)
        rest = map(spaced, done.stdout.splitlines())
        for line in shown:
            self.assertTrue(any(printed.startswith(spaced(line)) for printed in rest), f"{line}\n{done.stdout}")

    def check_page(self, page):
        commands = 0
        with tempfile.TemporaryDirectory() as folder:
            for kind, text in listings(page):
                if program := re.match(r"# (\S+\.pram)\n", text):
                    Path(folder, program[1]).write_text(text, "utf-8")
                for session in re.split(r"^\$ pram ", text, flags=re.M)[1:] if kind == "console" else []:
                    command, *shown = session.splitlines()
                    commands += 1
                    with self.subTest(command):
                        self.check_command(command, shown, folder)
        self.assertGreater(commands, 0)

    def test_tour(self):
        self.check_page("tour.md")

    def test_library(self):
        self.check_page("library.md")


if __name__ == "__main__":
    unittest.main()
