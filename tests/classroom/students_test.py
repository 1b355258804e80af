"""`pram exercise start|hint|show` and `pram check`, as a student uses them."""
import json
import os
import subprocess
import unittest
from pathlib import Path

from command import PRAM, CommandTest

EXERCISES = Path(__file__).resolve().parents[2] / "programs" / "exercises"


def example(name):
    return (EXERCISES / f"{name}.pram").read_text("utf-8")


class Starting(CommandTest):
    def test_start_writes_the_starter_and_never_overwrites(self):
        done = self.pram("exercise", "start", "scan")
        self.assertIn("pram check scan my-scan.pram", done.stdout)
        self.assertEqual((self.folder / "my-scan.pram").read_text("utf-8"), example("scan/starter"))
        self.write("my-scan.pram", "my own work")
        again = self.pram("exercise", "start", "scan")
        self.assertEqual(again.returncode, 2)
        self.assertIn("already there", again.stderr)
        self.assertEqual((self.folder / "my-scan.pram").read_text(), "my own work")

    def test_hints_come_one_at_a_time(self):
        hints = json.loads(self.pram("exercise", "show", "scan", "--json").stdout)["hints"]
        first = self.pram("exercise", "hint", "scan").stdout
        self.assertIn(hints[0], first)
        self.assertNotIn(hints[1], first)
        self.assertIn(hints[1], self.pram("exercise", "hint", "scan", "2").stdout)
        self.assertIn("has 3 hints", self.pram("exercise", "hint", "scan", "4").stderr)

    def test_a_misspelt_name_gets_a_suggestion(self):
        self.assertIn("did you mean `broadcast`?", self.pram("exercise", "start", "brodcast").stderr)


class Checking(CommandTest):
    def verdict(self, name, text, file="answer.pram"):
        (self.folder / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        done = self.pram("check", name, file, "--json")
        verdict = json.loads(done.stdout)
        self.assertEqual(done.returncode, 0 if verdict["passed"] else 1)
        return verdict

    def replay(self, finding):
        """Runs the command that a failure offers, with `run` in place of `view`."""
        command = finding["example"]["command"].replace("pram view", "pram run") + " --json"
        path = os.path.dirname(PRAM) + os.pathsep + os.environ["PATH"]
        done = subprocess.run(command, shell=True, cwd=self.folder, env={**os.environ, "PATH": path},
                              stdout=subprocess.PIPE, timeout=120)
        return json.loads(done.stdout)

    def test_the_four_verdicts_are_separate(self):
        verdicts = self.verdict("scan", example("scan/wrong/doubling"))["verdicts"]
        self.assertEqual({name: each["status"] for name, each in verdicts.items()},
                         {"output": "passed", "model": "passed", "work": "failed", "span": "passed"})

    def test_what_is_no_program_fails_with_status_1(self):
        for text, cause in [("", "empty"), ("def scan(a):\n  pass\n", ""), ("#" * 100_001, "100000 bytes"),
                            (example("scan/solution").encode("utf-16-le"), "UTF-16"), (bytes(range(256)), "")]:
            verdict = self.verdict("scan", text)
            self.assertEqual((verdict["passed"], verdict["score"]), (False, 0))
            self.assertIn(cause, verdict["verdicts"]["output"]["summary"])

    def test_a_missing_file_is_a_wrong_option_and_no_verdict(self):
        done = self.pram("check", "scan", "missing.pram", "--json")
        self.assertEqual((done.returncode, json.loads(done.stdout)["status"]), (2, "invalid"))

    def test_an_answer_saved_in_another_way_gets_the_same_verdict(self):
        text = example("reverse/solution")
        clean = self.verdict("reverse", text)
        self.assertTrue(clean["passed"])
        for saved in ["\ufeff" + text.replace("\n", "\r\n"), text.rstrip("\n"), text.replace("  ", "\t"),
                      "".join("    " + line for line in text.splitlines(True)), "# Zoë\n" + text.replace(" - ", "\u00a0− ")]:
            self.assertEqual(self.verdict("reverse", saved), clean)

    def test_the_offered_command_repeats_a_conflict(self):
        finding = self.verdict("above-lowest", example("above-lowest/wrong/changed-model-line"), "it's mine.pram")
        self.assertEqual(self.replay(finding["verdicts"]["model"])["violations"][0]["cell"], "lowest")

    def test_the_offered_command_repeats_a_crash(self):
        finding = self.verdict("write-all", example("write-all/wrong/marked-too-early"))["verdicts"]["output"]
        self.assertEqual(finding["example"]["size"], 2)
        self.assertIn(0, self.replay(finding)["outputs"]["X"])

    def test_the_offered_command_repeats_a_run_on_symbols(self):
        finding = self.verdict("scan", example("scan/wrong/swapped-operands"))["verdicts"]["output"]
        self.assertEqual(finding["example"]["size"], 3)
        self.assertIn(self.replay(finding)["outputs"]["A"][2], finding["summary"])

    def test_the_offered_command_repeats_a_long_input(self):
        text = example("reverse/solution") + "if n > 700:\n  A[5] := 1000\n"
        finding = self.verdict("reverse", text)["verdicts"]["output"]
        self.assertLess(len(finding["example"]["command"]), 300)
        reversed_input = [int(cell) for cell in finding["example"]["options"]["set"]["A"].split(",")][::-1]
        self.assertEqual(len(reversed_input), 701)
        self.assertEqual(self.replay(finding)["outputs"]["A"], reversed_input[:5] + [1000] + reversed_input[6:])

    def test_watch_checks_again_when_the_file_is_saved(self):
        self.write("a.pram", example("reverse/starter"))
        with subprocess.Popen([PRAM, "check", "reverse", "a.pram", "--watch", "--json"], cwd=self.folder,
                              stdout=subprocess.PIPE) as watcher:
            try:
                self.assertFalse(json.loads(watcher.stdout.readline())["passed"])
                (self.folder / self.write("new.pram", example("reverse/solution"))).replace(self.folder / "a.pram")
                self.assertTrue(json.loads(watcher.stdout.readline())["passed"])
            finally:
                watcher.terminate()


if __name__ == "__main__":
    unittest.main()
