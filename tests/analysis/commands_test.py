"""Runs `pram sweep` and `pram prove` as a user would. Usage: commands_test.py PRAM"""

import csv
import json
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PRAM = Path(sys.argv.pop(1)).resolve()
SERIAL_SCAN = "input A[n]\noutput A\nfor i in 1 .. n - 1: A[i] := A[i - 1] ⊕ A[i]\n"


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def pram(self, line, code=0):
        done = subprocess.run([PRAM, *shlex.split(line)], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout + done.stderr if code and "--json" not in line else done.stdout

    def result(self, line, code=0):
        return json.loads(self.pram(line + " --json", code))


class Sweep(CommandTest):
    def test_json_names_the_classes_and_times_the_kernel(self):
        result = self.result("sweep scan -n 4096")
        self.assertEqual((result["work_class"], result["span_class"]), ("n", "log n"))
        self.assertIs(result["work_efficient"], True)
        self.assertEqual([row["n"] for row in result["rows"]], [2**k for k in range(1, 13)])
        self.assertTrue(all(row["kernel_matches"] and row["kernel_seconds"] > 0 for row in result["rows"]))

    def test_rows_are_the_counts_of_pram_run(self):
        for row in self.result("sweep three-phase -n 10,37 -P 4")["rows"]:
            run = self.result(f"run three-phase -n {row['n']} -P 4")
            for key in ("work", "span", "time", "cost"):
                self.assertEqual(row[key], run[key])

    def test_too_few_sizes_are_undecided(self):
        result = self.result("sweep scan -n 8")
        self.assertEqual(result["work_class"], "undecided")
        self.assertIsNone(result["work_efficient"])

    def test_sizes_between_the_powers_are_shown_where_they_decide(self):
        self.write("rest.pram", "param n = 4\nfor i in 2^floor(lg n) .. n: x := i\n")
        result = self.result("sweep rest.pram -n 4096")
        self.assertEqual(result["span_class"], "n")
        self.assertIn(3071, [row["n"] for row in result["rows"]])
        self.assertIn("faster between the powers of two", self.pram("sweep rest.pram -n 4096"))

    def test_exponential_work_is_named_with_or_without_a_list_of_sizes(self):
        self.write("subsets.pram", "param n = 4\nparfor subset in 1 .. 2^n: x := subset\nfor i in 1 .. n: y := i\n")
        for options in ("-n 4,6,8,10,12,14,16,18", "--budget 20000000"):
            result = self.result("sweep subsets.pram " + options)
            self.assertEqual((result["work_class"], result["span_class"]), ("exponential", "n"))
            self.assertAlmostEqual(result["work_base"], 2, places=1)

    def test_tied_sizes_are_named_with_each_class(self):
        self.assertRegex(self.pram("sweep merge -n 1024"), r"span +log n +where m = n: ")

    def test_programs_share_a_table(self):
        text = self.pram("sweep scan doubling-scan -n 1024 --no-native")
        self.assertRegex(text, r"\n +1,024 +2,038 +21 +9,218 +11\n")
        self.assertRegex(text, r"doubling-scan: work-efficient +no")
        self.assertIn("* scan   o doubling-scan", text)

    def test_a_list_of_processors_sweeps_over_them(self):
        result = self.result("sweep scan -n 1024 -P 2..64")
        self.assertEqual([row["processors"] for row in result["rows"]], [1, 2, 4, 8, 16, 32, 64])
        last = result["rows"][-1]
        self.assertAlmostEqual(last["speedup"], last["work"] / last["time"])
        self.assertAlmostEqual(last["brent_bound"], last["work"] / 64 + last["span"])

    def test_crashes_are_averaged_and_live_steps_counted(self):
        result = self.result("sweep write-all -n 64 --adversary half:0.05 --seeds 4")
        self.assertTrue(result["depends_on_seed"])
        self.assertIn("live_processor_steps_class", result)
        last = result["rows"][-1]
        self.assertLess(last["live_processor_steps"], last["cost"])

    def test_a_name_stays_text_in_csv(self):
        self.write('=a,"b.pram', SERIAL_SCAN)
        self.pram("""sweep '=a,"b.pram' -n 64 --csv out.csv""")
        rows = list(csv.DictReader((self.folder / "out.csv").read_text().splitlines()))
        self.assertEqual([rows[-1][key] for key in ("program", "n", "work")], ["'=a,\"b.pram", "64", "63"])

    def test_a_failure_has_its_status_and_spares_the_output_file(self):
        self.write("late.pram", "input A[n]\nif n > 8:\n  parfor i in 1..n: x := A[0]\n")
        self.write("out.csv", "precious")
        self.assertIn("concurrent-read", self.pram("sweep late.pram -o out.csv", 1))
        self.assertEqual((self.folder / "out.csv").read_text(), "precious")
        result = self.result("sweep late.pram", 1)
        self.assertEqual((result["status"], result["failed_at"]["n"]), ("violation", 16))

    def test_refusals(self):
        self.write("own.pram", SERIAL_SCAN)
        for options, cause in [
            ("--set A=1,2,3", "grows with n"),
            ("-n 2,4 -P 2,4", "not both"),
            ("-n 64..8", "too small"),
            ("--serial fast", "not a class"),
            ("--csv -o own.pram", "replace a program"),
            ("--identity 10", "not the operator's identity"),
            ("--op 'fn f(a, b) = a - b'", "not associative"),
        ]:
            self.assertIn(cause, self.pram("sweep own.pram " + options, 2))


class Prove(CommandTest):
    def test_a_right_scan_exits_0(self):
        self.assertIn("from 1 to 20", self.pram("prove three-phase --as scan --up-to 20"))

    def test_a_proof_says_which_sizes_it_covers(self):
        for guard, sizes in [("n & (n - 1) == 0", "each power of two from 1 to 32."), ("n > 5", "each n from 6 to 40."),
                             ("n mod 4 == 0", "each multiple of 4 from 4 to 40."), ("n == 8", "at n = 8.")]:
            self.write("some.pram", SERIAL_SCAN + f"assert {guard}\n")
            self.assertIn(sizes, self.pram("prove some.pram --as scan --up-to 40"))

    def test_a_wrong_scan_exits_1_and_can_be_replayed(self):
        self.write("my scan.pram", SERIAL_SCAN.replace("A[i - 1] ⊕ A[i]", "A[i] ⊕ A[i - 1]"))
        example = self.result("prove 'my scan.pram' --as scan", 1)["counterexample"]
        self.assertEqual((example["n"], example["step"], example["line"]), (2, 1, 3))
        self.assertIn(example["holds"], self.pram(example["replay"].removeprefix("pram ")))

    def test_a_race_is_never_proved(self):
        text = ("input A[n]\noutput A\nproc first(X[m]):\n  if m > 1: X[1] := X[0] ⊕ X[1]\n"
                "spawn first(A)\nfor k in 1 .. 5: idle := k\nsync\nfor i in 2 .. n - 1: A[i] := A[i - 1] ⊕ A[i]\n")
        self.write("synced.pram", text)
        self.write("racy.pram", text.replace("sync\n", ""))
        self.pram("prove synced.pram --as scan --up-to 9")
        for model in ("EREW", "CRCW-arbitrary"):
            result = self.result(f"prove racy.pram --as scan --model {model}", 1)
            self.assertEqual((result["verdict"], result["violations"][0]["kind"]), ("refuted", "race"))
        self.assertRegex(self.pram("prove racy.pram --as scan", 1), r"(?s)has a race, first at n = 3.*`sync`")

    def test_a_program_that_adds_exits_2(self):
        self.write("adds.pram", SERIAL_SCAN.replace("⊕", "+"))
        self.assertIn("cannot decide", self.pram("prove adds.pram --as scan", 2))


unittest.main()
