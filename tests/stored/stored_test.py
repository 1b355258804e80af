"""An exercise that an earlier release wrote still marks answers. The viewer's tests open that release's trace.

The files in 0.1.0/ are as `pram exercise new homework` and `pram run --trace` left them. Never write them again.
"""
import json
import unittest
from pathlib import Path

from command import CommandTest

HOMEWORK = Path(__file__).parent / "0.1.0" / "homework"


class StoredExercise(CommandTest):
    def test_each_example_answer_gets_its_verdict(self):
        done = self.pram("exercise", "verify", HOMEWORK, "--json")
        tests = json.loads(done.stdout)["tests"]
        self.assertLessEqual({"solution.pram", "starter.pram"}, {test["file"] for test in tests})
        self.assertEqual([test for test in tests if not test["passed"]], [])

    def test_a_student_can_read_it_and_be_marked(self):
        first_line = (HOMEWORK / "statement.md").read_text("utf-8").split("`")[0].strip()
        self.assertIn(first_line, self.pram("exercise", "show", HOMEWORK).stdout)
        self.assertEqual(self.pram("check", HOMEWORK, HOMEWORK / "solution.pram").returncode, 0)
        self.assertEqual(self.pram("check", HOMEWORK, HOMEWORK / "reference.pram").returncode, 1)


if __name__ == "__main__":
    unittest.main()
