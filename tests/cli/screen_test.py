"""What people see."""
import contextlib
import os
import pty
import re
import unittest

from command import CONFLICT, ENDLESS, CommandTest

SHIFT = """
    input A[n]
    output A
    print "size", n
    phase "shift":
      parfor i in 1 .. n - 1 by 2:
        A[i] := A[i - 1]
"""


def squeezed(text):
    return re.sub(" +", " ", text)


class Screen(CommandTest):
    def screen(self, *words):
        done = self.pram(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def on_terminal(self, *words, **environment):
        reader, writer = pty.openpty()
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.pram(*words, stdout=writer, stderr=writer, env={**inherited, "TERM": "xterm", **environment})
        os.close(writer)
        seen = b""
        with open(reader, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while piece := terminal.read(4096):
                seen += piece
        return seen.decode()

    def test_a_run_shows_result_costs_model_and_kernel(self):
        text = self.screen("run", "scan", "--set", "A=3,1,7,0,4,1,6,3", "--model", "CREW")
        self.assertIn("input   A  3 1  7  0  4  1  6  3\noutput  A  3 4 11 11 15 16 22 25\n", text)
        self.assertIn("not this program", text)
        self.assertRegex(text, r"phase +work +span +cycles +time +cost\nup-sweep( +\d+){5}\n")
        self.assertRegex(text, r"weakest model +EREW")
        self.assertRegex(text, r"real kernel .*\n.*matches.*\nserial loop")

    def test_long_arrays_are_shortened(self):
        for words, size in [(["scan", "-n", "100000"], "100,000"), (["matrix-product", "-n", "40"], "40 × 40")]:
            text = self.screen("run", *words)
            self.assertIn(f"({size} cells)", text)
            self.assertLess(len(text), 5000)

    def test_text_is_shown_as_text(self):
        self.assertIn('"parallax"', self.screen("run", "string-compare", "--set", "A=a", "--set", "B=parallax"))

    def test_steps_mark_the_touched_cells(self):
        text = self.screen("run", self.write("shift.pram", SHIFT), "--set", "A=5,6,7,8,9", "--steps")
        self.assertIn("step 1 · 2 processors · shift\n  line 6 | A[i] := A[i - 1]\n"
                      "  A   5  5  7  7  9\n"
                      "      r  w  r  w\n", text)
        self.assertIn("size 5\n", text)

    def test_steps_mark_a_conflict(self):
        done = self.pram("run", self.write("conflict.pram", CONFLICT), "--set", "A=5,6", "--steps")
        self.assertRegex(done.stdout, r"step 1 .*\n.*\n.*\n +!")
        self.assertIn("error[concurrent-read]", done.stderr)

    def test_steps_name_both_accesses_of_a_race(self):
        race = "output A[1]\nproc put(): A[0] := 1\nspawn put()\nx := 0\nx := A[0]\n"
        done = self.pram("run", self.write("race.pram", race), "--steps")
        self.assertIn("race: A[0] is written in step 2 (line 2) and read in step 3 (line 5)", done.stdout)

    def test_steps_say_who_takes_each_arm(self):
        arms = "output A[5]\nparfor i in 0..4:\n  if i < 1: A[i] := 5\n  else: A[i] := 7\n"
        self.assertIn("A[i] := 5   by i = 0\n  line 4 | else: A[i] := 7   by i = 1; i = 2; i = 3 and 1 more\n",
                      self.screen("run", self.write("arms.pram", arms), "--steps"))

    def test_steps_show_the_write_of_the_later_cycle(self):
        arms = "output A[2]\nparfor i in 0..1:\n  if i == 0: A[1], A[0] := 1, 2\n  else: A[0] := 3\n"
        self.assertIn("  A   2  1\n      w  w\n", self.screen("run", self.write("arms.pram", arms), "--steps"))

    def test_steps_are_bounded_and_can_be_picked(self):
        words = "run", self.write("endless.pram", ENDLESS), "--max-loop-turns", "5000"
        done = self.pram(*words, "--steps")
        self.assertEqual(len(re.findall(r"^step \d", done.stdout, re.M)), 500)
        self.assertIn("--step-range", done.stderr)
        picked = self.pram(*words, "--step-range", "901..902").stdout
        self.assertEqual(re.findall(r"^step (\d+)", picked, re.M), ["901", "902"])

    def test_steps_leave_json_alone(self):
        self.assertEqual(self.result("scan", "--steps")["outputs"]["A"][-1], 25)

    def test_by_line(self):
        text = self.screen("run", self.write("shift.pram", SHIFT), "-n", "8", "--by-line")
        self.assertIn(" 4 phase \"shift\":\n 5 parfor i in 1 .. n - 1 by 2:\n 4 1 6 A[i] := A[i - 1]\n", squeezed(text))

    def test_colour_only_on_a_terminal_that_wants_it(self):
        for words in (["run", "scan"], ["run", "nothing"]):
            done = self.pram(*words)
            self.assertNotIn("\x1b", done.stdout + done.stderr)
            self.assertIn("\x1b[", self.on_terminal(*words))
            self.assertNotIn("\x1b", self.on_terminal(*words, NO_COLOR="1"))

    def test_a_file_name_cannot_command_the_terminal(self):
        text = self.screen("run", self.write("a\x1b[2J.pram", SHIFT), "-n", "2", "--by-line")
        self.assertNotIn("\x1b", text)

    def test_an_option_that_changes_nothing_is_noted(self):
        self.assertIn("--op changes nothing", self.pram("run", "broadcast", "--op", "max").stderr)
        self.assertIn("-n changes nothing", self.pram("run", "scan", "--set", "A=1", "-n", "4").stderr)
        self.assertEqual(self.pram("run", "scan", "--op", "max", "-n", "4").stderr, "")

    def test_list_finds_programs(self):
        text = self.screen("list", "SORT")
        self.assertIn("radix-sort", text)
        self.assertNotIn("bootstrap", text)
        self.assertIn(" scan EREW n log n\n", squeezed(self.screen("list", "--costs")))

    def test_every_command_has_examples(self):
        commands = re.findall(r"^  (\w+)  ", self.screen("--help").split("Subcommands:")[1], re.M)
        self.assertEqual(self.screen("help", "run"), self.screen("run", "--help"))
        self.assertIn("run", commands)
        for command in commands:
            self.assertRegex(self.screen(command, "--help"), rf"Examples:\n.*pram {command}")

    def test_version_and_unknown_command(self):
        self.assertRegex(self.screen("--version"), r"^pram \d+\.\d+\.\d+\n$")
        done = self.pram("rnu", "scan")
        self.assertEqual(done.returncode, 2)
        self.assertIn("did you mean `run`", done.stderr)


if __name__ == "__main__":
    unittest.main()
