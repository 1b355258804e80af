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

    def test_variables(self):
        self.check(lambda count: lines("x{k} := 1", count), 10_000, 10_001, "10000 variables")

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
