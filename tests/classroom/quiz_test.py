"""A quiz's key must follow from its paper."""
import re
import textwrap
import unittest

import paper_counter
from command import CommandTest

OWN_PROGRAMS = {
    "arms": """
        model CRCW-common
        input A[n]
        output A, B[n]
        parfor i in 0 .. n - 1:
          if A[i] < 3:
            A[i] := A[(i + 1) mod n]
            B[i] := A[i] + 1
          elif A[i] < 7:
            if i mod 2 == 0:
              A[i] := A[(i + 1) mod n] + 10
            B[i] := 5
          else:
            A[i] := 0
          B[i] := B[i] + A[i]
    """,
    "headers": """
        model CREW
        input A[n]
        output A
        last := A[0] mod 3
        parfor i in 1 .. n - 1:
          for k in 1 .. last:
            A[i] := A[i] + k
          while A[i] > 6:
            A[i] := A[i] - 4
        for k in 0 .. A[1] mod 3:
          parfor i in 1 .. k:
            A[i] := i
    """,
    "sums": """
        model CRCW-sum
        input A[n]
        output Count[3]
        for round in 1 .. 3:
          parfor i in 0 .. n - 1:
            Count[(A[i] + round) mod 3] := 1
    """,
    "spawns": """
        input A[n]
        output A
        proc total(lo, hi):
          if lo == hi:
            return A[lo]
          left := spawn total(lo, (lo + hi) div 2)
          right := total((lo + hi) div 2 + 1, hi)
          sync
          A[hi] := left + right
          return left + right
        x := total(0, n - 1)
    """,
}
RACE = """
    input A[n]
    output A
    proc clear(k):
      A[k] := 0
    spawn clear(0)
    for k in 1 .. 3:
      A[k] := A[0]
"""


class Keys(CommandTest):
    def expect_agreement(self, *words):
        done = self.pram("quiz", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        paper, key = done.stdout.split("\n---\n")
        questions, answers = paper.split("## Question")[1:], re.findall(r"^\d+\. \*\*(.*?)\*\*", key, re.M)
        self.assertEqual((len(questions), len(answers)), (6, 6))
        for question, answer in zip(questions, answers):
            self.assertEqual(answer, paper_counter.answer(question), f"{words}{question}")
        return paper

    def test_the_built_in_questions_follow_from_the_paper(self):
        for seed in range(1, 101):
            paper = self.expect_agreement("--seed", str(seed))
        self.assertIn("as when its `parfor` is empty", paper)
        self.assertNotIn("spawn", paper)

    def test_a_lecturers_own_programs_do_too(self):
        further_rules = {"sums": "**Several writers.**", "spawns": "**Spawns.**"}
        for name, text in OWN_PROGRAMS.items():
            self.write(name + ".pram", text)
            for seed in range(1, 9):
                paper = self.expect_agreement(name + ".pram", "--seed", str(seed))
            self.assertIn(further_rules.get(name, "**Branches.**"), paper)

    def test_what_a_student_cannot_see_is_refused(self):
        for text, cause in [("use scan\ninput A[n]\noutput A\nscan(A, op)\n", "`use`"),
                            ("input A[n]\noutput A\nA[0] := random(0, 1)\n", "`random`"),
                            (textwrap.dedent(RACE), "error[race]")]:
            self.write("hidden.pram", text)
            done = self.pram("quiz", "hidden.pram")
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_an_arbitrary_winner_leaves_only_the_model_to_ask(self):
        self.write("any.pram", "model CRCW-arbitrary\ninput A[n]\noutput A\nparfor i in 1 .. n: A[0] := i\n")
        self.assertIn("**none**", self.pram("quiz", "any.pram", "--kind", "model").stdout)
        self.assertEqual(self.pram("quiz", "any.pram", "--kind", "cost").returncode, 2)


unittest.main()
