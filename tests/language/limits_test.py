"""Both sides of the compiler's limits, whose programs are too long to keep as cases: limits_test.py PRAM"""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PRAM = sys.argv.pop(1)


def lines(template, count):
    return "".join(template.format(k=k, next=k + 1) + "\n" for k in range(count))


def run(text, files_beside=0):
    with tempfile.TemporaryDirectory() as folder:
        for k in range(files_beside):
            Path(folder, f"file{k}.pram").touch()
        program = Path(folder, "main.pram")
        program.write_text(text, encoding="utf-8")
        return json.loads(subprocess.run([PRAM, "run", program, "--json"], capture_output=True, check=False).stdout)


class Limits(unittest.TestCase):
    def check(self, program_of, within, beyond, wording, status="limit", files_beside=0):
        self.assertEqual(run(program_of(within), files_beside)["status"], "ok")
        result = run(program_of(beyond), files_beside)
        self.assertEqual(result["status"], status)
        self.assertIn(wording, result["error"]["message"])

    def test_files(self):
        self.check(lambda count: lines("use file{k}", count - 1), 256, 257, "256 files", files_beside=256)

    def test_definitions(self):
        self.check(lambda count: lines("fn f{k}() = 1", count), 4096, 4097, "4096 procedures")

    def test_a_long_chain_of_variables_has_no_limit(self):
        """Its type and its data travel one variable a turn, from the last to the first."""
        chain = lines("  v{k} := v{next}", 12_000) + "  v12000 := A[0] + 0.5\n"
        result = run("array A[1]\n" + lines("v{k} := 0", 12_001) + "for turn in 1..2:\n" + chain
                     + "parfor i in 0..1: x := v0")
        self.assertEqual(result["violations"][0]["cell"], "v0")

    def test_mixes_of_known_and_data_arguments(self):
        def program_of(count):
            names = [f"a{k}" for k in range(count)]
            calls = [", ".join(names[:k] + ["A[0]"] + names[k + 1:]) for k in range(count)]
            return (f"array A[1]\nproc f({', '.join(names)}):\n  if a0 > 0:\n"
                    + "".join(f"    f({call})\n" for call in calls) + f"f({','.join('0' * count)})")

        self.check(program_of, 6, 20, "each mix of known and data")

    def test_facts(self):
        def program_of(depth):
            loops = "".join(" " * k + "while 0:\n" for k in range(depth))
            return loops + " " * depth + lines("x{k} := 1;", 23_000).replace("\n", " ") + "x := 1"

        self.check(program_of, 1, 190, "4000000 facts")

    def test_tuple_width(self):
        self.check(lambda count: f"x := ({','.join('1' * count)})", 256, 257, "256 numbers")

    def test_dimensions(self):
        self.check(lambda count: f"array A[{','.join('1' * count)}]", 4, 5, "4 dimensions", "invalid")

    def test_depth_with_calls_written_out(self):
        self.check(lambda count: lines("fn f{k}() = f{next}()", count) + f"fn f{count}() = 1\nx := f0()",
                   1190, 1200, "1200 deep")

    def test_size_with_calls_written_out(self):
        self.check(lambda count: lines("fn f{k}() = f{next}() + f{next}()", count) + f"fn f{count}() = 1\nx := f0()",
                   17, 18, "1000000 parts")


if __name__ == "__main__":
    unittest.main()
