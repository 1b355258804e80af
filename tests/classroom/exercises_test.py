"""Every built-in exercise: its solution and other right answers pass, and its starter and wrong answers fail."""
import json
import subprocess
import unittest

from command import PRAM, CommandTest


class BuiltInExercises(CommandTest):
    def test_each_gives_its_example_answers_the_verdicts_that_they_should_get(self):
        exercises = json.loads(self.pram("exercise", "list", "--json").stdout)["exercises"]
        self.assertGreaterEqual(len(exercises), 24)
        for exercise in exercises:
            with self.subTest(exercise["name"]):
                self.assertGreaterEqual(len(exercise["hints"]), 3)
                done = subprocess.run([PRAM, "exercise", "verify", exercise["name"], "--json"], cwd=self.folder,
                                      stdout=subprocess.PIPE)
                tests = json.loads(done.stdout)["tests"]
                self.assertEqual([test for test in tests if not test["passed"]], [])
                self.assertGreaterEqual(sum(test["file"].startswith("wrong/") for test in tests), 2)
                self.assertEqual(done.returncode, 0)


if __name__ == "__main__":
    unittest.main()
