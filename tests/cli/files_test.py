"""Files that the command reads and writes."""
import json
import os
import resource
import signal
import subprocess
import time
import unittest

from command import CONFLICT, ENDLESS, PRAM, CommandTest


class Reading(CommandTest):
    def scan(self, value, *words, **settings):
        return self.result("scan", "--set", "A=" + value, *words, **settings)["outputs"]["A"]

    def test_files_columns_and_standard_input(self):
        self.write("at 9:30.csv", "name,time:min\nA,3\nB,4\n")
        self.assertEqual(self.scan("@at 9:30.csv:time:min"), [3, 7])
        self.assertEqual(self.scan("@~/at 9:30.csv:2", env={**os.environ, "HOME": str(self.folder)}), [3, 7])
        self.assertEqual(self.scan("@-", input="1\n2\n"), [1, 3])
        self.assertEqual(self.scan("@-", "--decimal-comma", input="1,5\n2\n"), [1.5, 3.5])

    def test_two_inputs_from_one_pipe(self):
        result = self.result("segmented-scan", "--set", "A=@-:x", "--set", "F=@-:f", input="x,f\n1,1\n2,0\n3,1\n")
        self.assertIn([1, 3, 3], result["outputs"].values())

    def test_a_fault_names_file_line_and_cause(self):
        self.write("marks.txt", "1\n2\nabsent\n")
        self.assertIn("marks.txt: line 3: `absent`", self.refusal("scan", "--set", "A=@marks.txt"))
        self.assertIn("gone.txt: No such file", self.refusal("scan", "--set", "A=@gone.txt"))
        self.assertIn("Is a directory", self.refusal("scan", "--set", "A=@."))

    def test_the_size_of_a_data_file_is_limited(self):
        text = "1" + " " * (2**20 - 1)
        words = "scan", "--max-file-size", "1", "--set"
        self.result(*words, "A=@" + self.write("fits.txt", text))
        self.assertIn("--max-file-size", self.refusal(*words, "A=@" + self.write("big.txt", text + " "), status="limit"))
        self.assertIn("--max-file-size", self.refusal(*words, "A=@-", input=text + " ", status="limit"))

    def test_use_looks_beside_the_program_and_then_in_the_library(self):
        self.write("work/reduce.pram", "fn answer(k) = 42 * k\n")
        program = self.write("work/scan.pram", """
            use reduce
            use scan
            output A[2]
            A[:] := answer(1)
            scan(A, op)
        """)
        self.assertEqual(self.result(program)["outputs"]["A"], [42, 84])


class Encodings(CommandTest):
    def save(self, name, text, encoding):
        (self.folder / name).write_bytes(("\ufeff" * encoding.startswith("utf-16") + text).encode(encoding))
        return name

    def test_utf16_reads_like_utf8(self):
        for encoding in "utf-16-le", "utf-16-be":
            self.save("part.pram", "fn twice(k) = 2 × k\r\n", encoding)
            program = self.save("p.pram", "use part\r\ninput A[n]\r\noutput x\r\nx ← twice(A[1]) # 😀\r\n", encoding)
            data = self.save("d.txt", "name\tGröße\r\nA\t3\r\nB\t4\r\n", encoding)
            self.assertEqual(self.result(program, "--set", f"A=@{data}:Größe", "--trace", "t")["outputs"], {"x": 8})
            self.save("t", (self.folder / "t").read_text("utf-8"), encoding)
            self.assertEqual(self.pram("view", "t", "-o", "t.html").returncode, 0)

    def test_an_exercise_and_its_answer_may_be_utf16(self):
        self.pram("exercise", "new", "ex")
        for path in (self.folder / "ex").glob("*.*"):
            self.save(path, path.read_text("utf-8"), "utf-16-le")
        done = self.pram("check", "ex", "ex/solution.pram")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_utf16_that_is_cut_or_too_long_is_refused(self):
        (self.folder / "cut.txt").write_bytes("12\n34".encode("utf-16")[:-1])
        self.assertIn("UTF-16", self.refusal("scan", "--set", "A=@cut.txt"))
        long = self.save("long.txt", "1\n" * 2**18 + "2\n", "utf-16-le")
        self.refusal("scan", "--set", "A=@" + long, "--max-file-size", "1", status="limit")

    def test_a_comment_may_hold_any_byte(self):
        program = self.save("p.pram", "# résumé\ninput A[n]\noutput A\nA[0] := 7 # é\n", "latin-1")
        self.assertEqual(self.result(program, "--set", "A=1", "--trace", "t.json")["outputs"], {"A": [7]})
        # The places in a trace count bytes, so its copy of the program must keep them.
        self.assertIn("# r?sum?", (self.folder / "t.json").read_text("utf-8"))
        self.pram("exercise", "new", "ex")
        solution = self.folder / "ex/solution.pram"
        solution.write_bytes(b"# r\xe9sum\xe9\n" + solution.read_bytes())
        self.assertEqual(self.pram("check", "ex", "ex/solution.pram", "--json").returncode, 0)


class Writing(CommandTest):
    def setUp(self):
        super().setUp()
        self.trace = self.folder / self.write("trace.json", "old")
        self.endless = self.write("endless.pram", ENDLESS)

    def assert_untouched(self):
        self.assertEqual(self.trace.read_text(), "old")
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_trace_is_written_for_good_and_failed_runs(self):
        result = self.result("scan", "--trace", "trace.json")
        self.assertEqual(len(json.loads(self.trace.read_text())["steps"]), result["span"])
        self.result(self.write("conflict.pram", CONFLICT), "-n", "2", "--trace", "trace.json", status="violation")
        self.assertEqual(json.loads(self.trace.read_text())["result"]["status"], "violation")
        self.result("scan", "--trace", "trace.json", "--trace-format", "perfetto")
        self.assertTrue(json.loads(self.trace.read_text())["traceEvents"])

    def test_a_link_and_permissions_are_kept(self):
        self.trace.chmod(0o600)
        (self.folder / "link.json").symlink_to("trace.json")
        self.result("scan", "--trace", "link.json")
        self.assertIn("steps", json.loads(self.trace.read_text()))
        self.assertEqual(self.trace.stat().st_mode & 0o777, 0o600)

    def test_a_refused_run_keeps_the_old_file(self):
        self.refusal("scan", "--set", "A=x", "--trace", "trace.json")
        self.refusal(self.write("wrong.pram", "x := y\n"), "--trace", "trace.json")
        self.assert_untouched()

    def test_a_missing_folder_is_named(self):
        self.assertIn("gone/trace.json", self.refusal("scan", "--trace", "gone/trace.json"))

    def test_a_full_disk_keeps_the_old_file(self):
        def shrink_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.assertIn("cannot write", self.refusal("scan", "-n", "999", "--trace", "trace.json", preexec_fn=shrink_disk))
        self.assert_untouched()

    def test_a_signal_keeps_the_old_file(self):
        for sent in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen([PRAM, "run", self.endless, "--trace", "trace.json"], cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                while process.poll() is None and not list(self.folder.glob(".*")):
                    time.sleep(0.01)
                process.send_signal(sent)
            self.assertEqual(process.returncode, -sent)
            self.assert_untouched()

    def test_a_closed_pipe_ends_the_command_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = self.pram("run", "scan", "-n", "999", "--steps", "--trace", "trace.json", stdout=writer)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, ""))
        self.assert_untouched()

    def test_output_that_is_lost_is_no_success(self):
        for words in (["scan"], ["scan", "-n", "1e5", "--json"]):
            with open("/dev/full", "w") as full:
                done = self.pram("run", *words, stdout=full)
            self.assertEqual(done.returncode, 2)
            self.assertIn("No space left", done.stderr)


if __name__ == "__main__":
    unittest.main()
