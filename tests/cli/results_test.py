"""The JSON result and the exit codes."""
import json
import unittest

from command import CONFLICT, ENDLESS, CommandTest


class Results(CommandTest):
    def test_a_scan_has_every_key(self):
        result = self.result("scan", "--set", "A=3,1,7,0,4,1,6,3", "-P", "2")
        self.assertEqual(result["outputs"], {"A": [3, 4, 11, 11, 15, 16, 22, 25]})
        self.assertEqual((result["model"], result["weakest_model"], result["violations"]), ("EREW", "EREW", []))
        # Seven sums up the tree, four down, and two calls.
        self.assertEqual([result[key] for key in ("work", "peak", "processors")], [7 + 4 + 2, 4, 2])
        self.assertEqual(result["cost"], 2 * result["time"])
        self.assertEqual([phase["name"] for phase in result["phases"]], ["up-sweep", "down-sweep"])
        for key in ("work", "span", "cycles", "time", "cost"):
            self.assertEqual(sum(phase[key] for phase in result["phases"]), result[key], key)
        self.assertGreater(result["seconds"], 0)
        self.assertLessEqual({"kernel", "target", "seconds", "matches"}, result["native"].keys())

    def test_the_core_programs_match_their_kernels(self):
        for name in ("scan", "three-phase", "enumerate", "zero-before-use", "bootstrap"):
            self.assertTrue(self.result(name)["native"]["matches"], name)

    def test_outputs_and_kernel_can_be_left_out(self):
        result = self.result("scan", "--no-outputs")
        self.assertNotIn("outputs", result)
        self.assertTrue(result["native"]["matches"])
        self.assertNotIn("native", self.result("scan", "--no-native"))

    def test_a_run_with_no_kernel_says_why(self):
        result = self.result("scan", "--op", "symbolic", "-n", "3")
        self.assertEqual(result["outputs"]["A"], ["a0", "a0..a1", "a0..a2"])
        self.assertIsNone(result["native"])
        self.assertTrue(result["native_skipped"])

    def test_every_kind_of_value(self):
        program = self.write("values.pram", """
            memory garbage
            input M[r, c]
            output M, G[2], pair, big, low
            G[1] := 0.5
            pair, big, low := (1, (2, 3)), 9007199254740993, -inf
        """)
        self.assertEqual(self.result(program, "--set", "M=[[1,2],[3,4]]")["outputs"],
                         {"M": [[1, 2], [3, 4]], "G": [None, 0.5], "pair": [1, [2, 3]],
                          "big": 9007199254740993, "low": "-inf"})

    def test_long_outputs_are_whole_and_follow_the_seed(self):
        first, again, other = (self.result("scan", "-n", "50000", "--seed", seed)["outputs"]["A"] for seed in "112")
        self.assertEqual(len(first), 50000)
        self.assertTrue(first == again and first != other)

    def test_a_violation_stops_the_run_unless_it_keeps_going(self):
        words = self.write("conflict.pram", CONFLICT), "--set", "A=5,6,7"
        result = self.result(*words, status="violation")
        self.assertNotIn("outputs", result)
        found = [result["violations"][0][key] for key in ("kind", "step", "line", "cell", "processors")]
        self.assertEqual(found, ["concurrent-read", 1, 4, "A[0]", [0, 1, 2]])
        self.assertEqual(self.result(*words, "--keep-going", status="violation")["outputs"]["A"], [6, 6, 6])
        self.assertEqual(self.result(*words, "--model", "crcw-max")["weakest_model"], "CREW")

    def test_errors_have_kind_and_line(self):
        error = self.result(self.write("a.pram", "array A[2]\nA[2] := 1\n"), status="error")["error"]
        self.assertEqual((error["kind"], error["line"]), ("out-of-bounds", 2))
        errors = self.result(self.write("b.pram", "x := 2d\ny := 1\nz := 3 +* 4\n"), status="invalid")["errors"]
        self.assertEqual([each["line"] for each in errors], [1, 3])

    def test_wrong_options_give_a_result_too(self):
        for words, cause in [
            (["scan", "--modle", "CREW"], "`--model`"),
            (["scan", "--model", "QRQW"], "CRCW-common"),
            (["scan", "--memory", "dirty"], "garbage"),
            (["scan", "-P", "0"], "-P"),
            (["scan", "-n", "-3"], "-n"),
            (["scan", "--op", "plsu"], "plsu"),
            (["scan", "--set", "B=1"], "`B`"),
            (["scan", "--set", "A=1", "2"], "quotes"),
            (["scan", "--set", "A=marks.csv"], "A=@marks.csv"),
            (["scan", "--trace-format", "xml"], "perfetto"),
            (["enumerate", "-P", "4", "--present", "4"], "4"),
            (["scna"], "`scan`"),
            (["."], "folder"),
            (["scan", "--set", "A=1", "B=2"], "needs a --set"),
            ([], "PROGRAM"),
        ]:
            self.assertIn(cause, self.refusal(*words), words)

    def test_an_option_that_lacks_its_value_does_not_hide_json(self):
        self.assertIn("--model", self.refusal("scan", "--model"))
        self.assertIn("--model needs a value", self.pram("run", "scan", "--model").stderr)

    def test_each_limit_names_its_option_and_can_be_raised(self):
        program = self.write("all.pram", """
            proc down(k):
              if k > 0:
                spawn down(k - 1)
                spawn down(k - 1)
            array A[100]
            parfor i in 0 .. 99:
              for turn in 1 .. 10:
                A[i] := A[i] + 1
            down(6)
        """)
        for limit in ("cells", "processors", "work", "loop-turns", "call-depth", "live-calls"):
            option = "--max-" + limit
            self.assertIn(option, self.result(program, option, "4", status="limit")["error"]["message"])
            self.result(program, option, "1e5")

    def test_an_endless_loop_ends_at_its_line(self):
        result = self.result(self.write("endless.pram", ENDLESS), "--max-loop-turns", "1000", status="limit")
        self.assertEqual(result["error"]["line"], 2)

    def test_a_huge_size_is_refused_before_it_is_generated(self):
        self.assertIn("--max-cells", self.refusal("scan", "-n", "1e13", status="limit"))

    def test_own_operators(self):
        words = "scan", "--set", "A=5,3,8", "--op"
        self.assertEqual(self.result(*words, "fn low(a, b) = min(a, b)")["outputs"]["A"], [5, 3, 3])
        self.assertIn("not-associative", self.refusal(*words, "fn minus(a, b) = a - b"))
        result = self.result("prescan", *words[1:], "fn times(a, b) = a * b", "--identity", "1")
        self.assertEqual(result["outputs"]["A"], [1, 5, 15])

    def test_cost_models_change_the_span_and_not_the_outputs(self):
        plain, scan, forks = (self.result("compact", "-n", "64", "--cost-model", model)
                              for model in ("pram", "scan", "fork-join"))
        self.assertTrue(scan["span"] < plain["span"] < forks["span"])
        self.assertTrue(scan["outputs"] == plain["outputs"] == forks["outputs"])

    def test_crashes_are_reported(self):
        calm = self.result("write-all", "-n", "64", "-P", "8")
        attacked = self.result("write-all", "-n", "64", "-P", "8", "--adversary", "leaders:0.5")
        self.assertEqual(calm["failures"], [])
        self.assertEqual(attacked["failures"][0]["processor"], 0)
        self.assertEqual(attacked["outputs"], calm["outputs"])
        self.assertNotEqual(attacked["live_processor_steps"], calm["live_processor_steps"])

    def test_lines_add_up_to_the_work(self):
        result = self.result("three-phase", "--by-line")
        self.assertEqual(sum(line["work"] for line in result["lines"]), result["work"])

    def test_list_and_show(self):
        programs = {each["name"]: each for each in json.loads(self.pram("list", "--json").stdout)["programs"]}
        self.assertEqual((programs["scan"]["model"], programs["scan"]["span"]), ("EREW", "log n"))
        source = self.pram("show", "scan").stdout
        self.assertEqual(json.loads(self.pram("show", "scan", "--json").stdout)["source"], source)
        self.assertEqual(self.result("-", input=source)["outputs"], self.result("scan")["outputs"])
        self.assertEqual(self.pram("show", "nothing").returncode, 2)


if __name__ == "__main__":
    unittest.main()
