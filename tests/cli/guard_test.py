"""No command replaces what it reads, a program, or somebody else's page."""
import os
import shlex
import unittest

from command import CommandTest

PROGRAM = """
    model CREW
    use part
    input A[n], k
    output A
    parfor i in 0 .. n - 1:
      A[i] := twice(A[i]) + k
"""


class Guard(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("p.pram", PROGRAM)
        self.write("part.pram", "fn twice(k) = 2 * k\n")
        self.write("k.csv", "5\n")
        self.write("notes.md", "my notes\n")

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_refused(self, message, *lines, **settings):
        for line in lines:
            with self.subTest(line):
                before = self.contents()
                done = self.pram(*shlex.split(line), **settings)
                self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
                self.assertIn(message, done.stderr)
                self.assertEqual(self.contents(), before)

    def assert_works_twice(self, *lines):
        for line in lines + lines:
            done = self.pram(*shlex.split(line))
            self.assertEqual(done.returncode, 0, line + done.stderr)

    def test_what_a_command_reads(self):
        self.write("answer.txt", "not a program\n")
        self.write("q.pram", "input A[n]\noutput A\nparfor i in 0 .. n - 1: A[i] := 2 * A[i]\n")
        self.pram("exercise", "new", "ex")
        self.assert_refused("would replace",
                            "run p.pram -n 4 --trace p.pram",
                            "run p.pram -n 4 --set k=@k.csv --trace k.csv",
                            "sweep p.pram -n 2,4,8 --csv -o part.pram",
                            "sweep p.pram -n 2,4,8 --set k=@k.csv -o k.csv",
                            "quiz q.pram --kind cost -o q.pram",
                            "quiz q.pram --kind cost -o notes.md --key q.pram",
                            "quiz q.pram --kind cost --key notes.md -o part.pram",
                            "check scan answer.txt --gradescope notes.md --prairielearn answer.txt",
                            "check ex p.pram --gradescope ex/exercise.toml",
                            "exercise export ex --gradescope -o ex/statement.md")

    def test_other_names_for_it(self):
        (self.folder / "soft").symlink_to("k.csv")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "k.csv", self.folder / "hard")
        names = "soft", "hard", "here/k.csv", f"../{self.folder.name}/./k.csv"
        self.assert_refused("reads", *(f"run p.pram -n 4 --set k=@k.csv --trace {name}" for name in names))
        with open(self.folder / "k.csv") as file:
            self.assert_refused("reads", "run p.pram -n 4 --set k=@- --trace k.csv", stdin=file)

    def test_a_program_that_it_does_not_read(self):
        self.write("unfinished.PRAM", "x := :=\n")
        self.write("program.txt", PROGRAM)
        (self.folder / "link").symlink_to("unfinished.PRAM")
        names = "p.pram", "unfinished.PRAM", "program.txt", "link"
        self.assert_refused("replace a program", *(f"run --trace {name} scan" for name in names))

    def test_submissions(self):
        self.write("class/ann.txt", "x := :=\n")
        self.write("class/bo/my-scan.pram", "x := 1\n")
        self.write("class/bo/README", "my answer\n")
        self.assert_refused("reads", "grade scan class -o class/ann.txt", "grade scan class -o class/bo/README",
                            "grade scan class --feedback class/bo")
        self.assert_works_twice("grade scan class -o class/marks.csv")
        self.assertEqual(len((self.folder / "class/marks.csv").read_text().splitlines()), 3)

    def test_two_outputs_with_one_name(self):
        self.assert_refused("two outputs", "quiz -o notes.md --key ./notes.md", "quiz -o new.md --key ./new.md",
                            "check scan p.pram --gradescope r.json --prairielearn r.json")

    def test_a_page_of_somebody_elses(self):
        self.write("scan-sweep.html", "<h1>my lecture</h1>\n")
        self.assert_refused("did not write", "sweep scan --html", "sweep scan --html scan-sweep.html",
                            "view scan -o scan-sweep.html")

    def test_a_name_that_promises_another_format(self):
        self.assert_refused("the page is HTML", "view scan -o x.pdf", "sweep scan --html -o x.json")
        self.assert_refused("does not write that format", "quiz -o quiz.pdf", "sweep scan --csv -o x.XLSX")

    def test_its_own_outputs_are_replaced(self):
        self.assert_works_twice("view scan -o a.html", "sweep scan -n 2,4,8 -o a.html", "run scan --trace t.json",
                                "sweep scan -n 2,4,8 -o a.csv", "quiz -o quiz.md --key key.md",
                                "quiz -o /dev/null --key /dev/null")


if __name__ == "__main__":
    unittest.main()
