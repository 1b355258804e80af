"""Setting, marking and exporting an exercise, and making a quiz, as a lecturer does."""
import csv
import json
import os
import re
import shutil
import subprocess
import unittest
import zipfile

from command import CommandTest


class WithHomework(CommandTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.pram("exercise", "new", "homework").returncode, 0)
        self.right = self.read("homework/solution.pram")
        self.serial = self.read("homework/reference.pram")

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def failed_tests(self):
        done = self.pram("exercise", "verify", "homework", "--json")
        failed = {test["file"]: test["summary"] for test in json.loads(done.stdout)["tests"] if not test["passed"]}
        self.assertEqual(done.returncode, 1 if failed else 0)
        return failed


class Setting(WithHomework):
    def test_a_new_exercise_works_and_is_never_overwritten(self):
        self.assertEqual(self.failed_tests(), {})
        self.write("homework/statement.md", "Mine.")
        self.assertEqual(self.pram("exercise", "new", "homework").returncode, 2)
        self.assertEqual(self.read("homework/statement.md"), "Mine.")

    def test_verify_names_each_answer_that_gets_the_wrong_verdict(self):
        self.write("homework/wrong/fine.pram", self.right)
        self.write("homework/wrong/typo.pram", self.right + "count :=\n")
        self.write("homework/wrong/serial.pram", "#: fails work\n" + self.serial)
        self.write("homework/solution.pram", self.serial)
        self.assertEqual(set(self.failed_tests()),
                         {"solution.pram", "wrong/fine.pram", "wrong/typo.pram", "wrong/serial.pram"})

    def test_verify_notices_that_the_operators_were_forgotten(self):
        shutil.rmtree(self.folder / "homework")
        self.pram("exercise", "new", "homework", "--from", "reduce")
        self.write("homework/exercise.toml", 'span = "log n"')
        self.assertIn("operators", self.failed_tests()["exercise.toml"])

    def test_files_saved_on_windows_give_the_same_exercise(self):
        shown, verified = (self.pram("exercise", word, "homework").stdout for word in ["show", "verify"])
        for path in (self.folder / "homework").rglob("*.*"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
        (self.folder / "homework/wrong/._counts-zeros.pram").write_bytes(b"\0\5\x16\7")
        self.assertEqual(self.pram("exercise", "show", "homework").stdout, shown)
        self.assertEqual(self.pram("exercise", "verify", "homework").stdout, verified)

    def test_a_name_that_an_editor_lengthened_is_pointed_out(self):
        (self.folder / "homework/exercise.toml").rename(self.folder / "homework/exercise.toml.txt")
        self.assertIn("rename exercise.toml.txt", self.pram("exercise", "verify", "homework").stderr)

    def test_the_copy_for_students_gives_the_same_verdicts_without_the_solution(self):
        self.pram("exercise", "export", "homework", "--students", "-o", "handout")
        self.assertEqual(sorted(os.listdir(self.folder / "handout")),
                         ["exercise.toml", "reference.pram", "starter.pram", "statement.md"])
        own, handed = (json.loads(self.pram("check", name, "homework/wrong/counts-zeros.pram", "--json").stdout)
                       for name in ["homework", "handout"])
        self.assertEqual(own["verdicts"], handed["verdicts"])


class Marking(WithHomework):
    def marks(self, *options):
        done = self.pram("grade", "homework", "class", *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        with open(self.folder / "homework-marks.csv", encoding="utf-8-sig", newline="") as file:
            return {row["submission"]: row for row in csv.DictReader(file)}

    def test_each_submission_costs_only_its_own_marks(self):
        header = "input A[n]\noutput count\ncount := 0\n"
        texts = {"right": self.right, "serial": self.serial, "empty": "", "essay": "Dear lecturer,\nI was ill.",
                 "huge": "# padding\n" * 500_000, "endless": header + "while true:\n  count := 1 - count\n",
                 "greedy": header + "array T[10^13]\n", "borrows": "use right\n" + self.right,
                 "library": "use reduce\n" + self.right}
        for name, text in texts.items():
            self.write(f"class/{name}.pram", text)
        (self.folder / "class/link.pram").symlink_to("../homework/solution.pram")
        os.mkfifo(self.folder / "class/pipe.pram")
        marks = self.marks()
        self.assertEqual(len(marks), len(texts) + 2)
        self.assertEqual({name: row["score"] for name, row in marks.items() if row["score"] != "0"},
                         {"right.pram": "10", "serial.pram": "4"})
        self.assertIn("links are not followed", marks["link.pram"]["remark"])
        self.assertIn("does not allow `use right`", self.read("homework-feedback/borrows.pram.txt"))
        self.assertEqual(self.marks("--jobs", "1"), marks)

    def test_a_student_may_have_a_folder(self):
        self.write("class/.DS_Store", "clutter")
        for name in ["one/answer.PRAM", "named/my-homework.pram", "two/a.pram", "two/b.pram"]:
            self.write(f"class/{name}", self.right)
        for name in ["one/notes.txt", "named/draft.pram"]:
            self.write(f"class/{name}", self.serial)
        (self.folder / "class/nothing").mkdir()
        self.assertEqual({name: row["score"] for name, row in self.marks().items()},
                         {"one/": "10", "named/": "10", "two/": "0", "nothing/": "0"})

    def test_names_stay_text_in_a_spreadsheet(self):
        shown = {"=1+1.pram": "'=1+1.pram", "@x.pram": "'@x.pram", "-2.pram": "'-2.pram", "007": "'007",
                 'a,"b".pram': 'a,"b".pram', "a\n=1.pram": "a\ufffd=1.pram", "Zoë.pram": "Zoë.pram"}
        for name in shown:
            self.write(f"class/{name}", "")
        self.assertEqual(set(self.marks()), set(shown.values()))

    def test_a_broken_exercise_leaves_earlier_marks_alone(self):
        self.write("class/a.pram", self.right)
        self.marks()
        before = self.read("homework-marks.csv")
        self.write("homework/reference.pram", self.serial + "assert n < 20\n")
        done = self.pram("grade", "homework", "class")
        self.assertEqual(done.returncode, 2)
        self.assertIn("reference.pram fails at n = 20", done.stderr)
        self.assertEqual(self.read("homework-marks.csv"), before)


class Services(WithHomework):
    def test_the_gradescope_bundle_marks_a_submission(self):
        self.assertEqual(self.pram("exercise", "export", "homework", "--gradescope").returncode, 0)
        root = self.folder / "autograder"
        with zipfile.ZipFile(self.folder / "homework-gradescope.zip") as bundle:
            self.assertIsNone(bundle.testzip())
            bundle.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        subprocess.run(["bash", root / "source/setup.sh"], check=True, stdout=subprocess.DEVNULL)
        (root / "submission").mkdir()
        for text, scores in [(None, [0, 0, 0, 0]), (self.serial, [4, 0, 0, 0]), (self.right, [4, 2, 2, 2])]:
            if text:
                self.write("autograder/submission/my answer.pram", text)
            subprocess.run(["bash", "run_autograder"], cwd=root, check=True, stdout=subprocess.DEVNULL)
            results = json.loads(self.read("autograder/results/results.json"))
            self.assertEqual([test["score"] for test in results["tests"]], scores)
            self.assertEqual([test["max_score"] for test in results["tests"]], [4, 2, 2, 2])
            self.assertEqual(results["score"], sum(scores))

    def test_the_gradescope_bundle_has_a_licence_for_each_library_in_it(self):
        self.pram("exercise", "export", "homework", "--gradescope")
        with zipfile.ZipFile(self.folder / "homework-gradescope.zip") as bundle:
            names, credits = bundle.namelist(), bundle.read("licences/README.md").decode()
        libraries = {name.split("/")[1].split(".")[0] for name in names if name.startswith("runtime/")}
        self.assertIn("libc", libraries)
        for library in libraries:
            self.assertIn(f"`{library}`", credits)
        linked = {"licences/" + name for name in re.findall(r"\(([-.\w]+\.txt)\)", credits)}
        self.assertEqual(linked, {name for name in names if re.fullmatch(r"licences/.*\.txt", name)})
        self.assertIn("LICENSE", names)

    def test_prairielearn_gets_a_fraction_or_an_ungradable_result(self):
        self.pram("check", "homework", "homework/reference.pram", "--prairielearn", "results.json")
        results = json.loads(self.read("results.json"))
        self.assertEqual((results["gradable"], results["score"]), (True, 0.4))
        self.assertEqual([(test["points"], test["max_points"]) for test in results["tests"]][-1], (0, 2))
        self.pram("check", "homework", self.write("bad.pram", "parfor"), "--prairielearn", "results.json")
        self.assertFalse(json.loads(self.read("results.json"))["gradable"])


class Quizzes(CommandTest):
    def questions(self, *words):
        return json.loads(self.pram("quiz", *words, "--json").stdout)["questions"]

    def test_a_seed_decides_the_quiz_and_the_key_can_be_kept_apart(self):
        whole = self.pram("quiz", "--seed", "7").stdout
        self.assertNotEqual(self.questions("--seed", "7"), self.questions("--seed", "8"))
        self.pram("quiz", "--seed", "7", "-o", "paper.md", "--key", "key.md")
        paper, key = ((self.folder / name).read_text("utf-8") for name in ["paper.md", "key.md"])
        self.assertEqual(whole, f"{paper}\n---\n\n{key}")
        self.assertNotIn("Answer key", paper)

    def test_the_key_agrees_with_arithmetic(self):
        self.write("rotate.pram", """
            model CREW
            input A[n]
            output A
            for round in 1 .. 5:
              parfor i in 0 .. n - 1:
                A[i] := A[(i + 1) mod n] + 1 + 0 * A[0]
        """)
        for question in self.questions("rotate.pram", "--count", "12"):
            cells = [int(cell) for cell in question["options"]["set"]["A"].split(",")]
            self.assertNotIn("CREW", question["program"])
            answer = {"model": "CREW", "cost": f"work {5 * len(cells)}, span 5"}.get(question["kind"])
            if not answer:
                step = int(question["question"].split()[-1].rstrip("?"))
                answer = str([cell + step for cell in cells[step:] + cells[:step]])
            self.assertEqual(question["answer"], answer)

    def test_the_built_in_programs_give_every_answer_to_the_question_on_models(self):
        answers = {question["answer"] for question in self.questions("--count", "120") if question["kind"] == "model"}
        self.assertEqual(answers, {"EREW", "CREW", "CRCW-common", "none"})


if __name__ == "__main__":
    unittest.main()
