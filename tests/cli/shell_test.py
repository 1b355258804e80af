"""The man page, and completion in each shell."""
import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

from command import PRAM, CommandTest

SCRIPTS = Path(__file__).resolve().parents[2] / "cli/shell"

# zsh completes only in its line editor. This types the line there, has Tab insert every match, and echoes it.
ZSH_TYPIST = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($PWD/.zsh \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell "zstyle ':completion:*' completer _all_matches _complete; zstyle '*:all-matches:*' insert true"
zpty -w shell "$1"$'\t \C-aecho \C-e fini$((1))shed'
zpty -r shell screen '*fini1shed*'
print -r -- $screen
"""


class Described(CommandTest):
    def commands(self, *words):
        """Each command's words, and the options in its --help."""
        text = self.pram(*words, "--help").stdout.split("Examples:")[0]
        options, _, subcommands = text.partition("Subcommands:")
        yield words, set(re.findall(r"^  (?:-\w,)?(-[-\w]+)", options, re.M)) - {"--help"}
        for name in re.findall(r"^  (\w+)  ", subcommands, re.M):
            yield from self.commands(*words, name)

    def offer(self, line):
        kind, *words = self.pram("complete", line).stdout.splitlines()
        return kind, [word.split("\t")[0] for word in words]

    def test_the_man_page_has_every_command_and_option(self):
        shown = subprocess.run(["man", "--warnings", "-l", "-"], input=self.pram("manual").stdout, encoding="utf-8",
                               capture_output=True, env={**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"})
        self.assertEqual(shown.stderr, "")
        self.assertIn("What ⊕ is", shown.stdout)
        first, *rest = re.split(r"^   pram((?: [a-z]+)+) .*\n", shown.stdout, flags=re.M)
        sections = {(): first, **{tuple(name.split()): text for name, text in zip(rest[::2], rest[1::2])}}
        commands = dict(self.commands())
        self.assertEqual(sections.keys(), commands.keys())
        self.assertIn("--gradescope", commands["exercise", "export"])
        for words, options in commands.items():
            self.assertLessEqual(options, set(re.findall(r"-[-\w]+", sections[words])), words)

    def test_every_command_and_option_is_completed(self):
        for words, options in self.commands():
            line = " ".join(["pram", *words])
            self.assertLessEqual(options, set(self.offer(line + " -")[1]), words)
            self.assertTrue(not words or words[-1] in self.offer(line)[1], words)

    def test_values_are_completed(self):
        for line, offer in [
            ("pram run list-rank-op", ("files", ["list-rank-optimal"])),
            ("pram run  -n 8 --json list-rank-op", ("files", ["list-rank-optimal"])),
            ("pram sweep scan list-rank-op", ("files", ["list-rank-optimal"])),
            ("pram run scan ", ("words", [])),
            ("pram run scan --memory ", ("words", ["zero", "garbage"])),
            ("pram run scan --model CRCW-m", ("words", ["CRCW-min", "CRCW-max"])),
            ("pram run scan --trace ", ("files", [])),
            ("pram run scan -n ", ("words", [])),
            ("pram exercise start carr", ("files", ["carries"])),
            ("pram explain overf", ("files", ["overflow"])),
            ("pram man", ("words", [])),
            ("", ("words", self.offer("pram ")[1])),
        ]:
            self.assertEqual(self.offer(line), offer, line)


class InEachShell(CommandTest):
    def check(self, complete):
        self.write("three.pram", "")
        self.write("sweets", "")
        self.assertLessEqual({"three-phase", "three.pram"}, complete("pram run thr"))
        self.assertLessEqual({"--model", "--memory"}, complete("pram run --m"))
        self.assertEqual(complete("pram s") & {"show", "sweep", "sweets"}, {"show", "sweep"})
        self.assertLessEqual({"zero", "garbage"}, complete("pram run --memory "))

    def words(self, *command):
        path = os.path.dirname(PRAM) + os.pathsep + os.environ["PATH"]
        done = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, timeout=120, encoding="utf-8",
                              env={"PATH": path, "HOME": str(self.folder), "TERM": "dumb", "LC_ALL": "C.UTF-8"})
        return set(done.stdout.split())

    def test_bash(self):
        script = f"""source {shlex.quote(str(SCRIPTS))}/pram.bash; COMP_LINE=$0 COMP_POINT=${{#0}}
                     _pram pram "${{0##* }}"; echo "${{COMPREPLY[@]}}" """
        self.check(lambda line: self.words("bash", "-c", script, line))

    def test_zsh(self):
        self.write(".zsh/_pram", (SCRIPTS / "pram.zsh").read_text())
        self.check(lambda line: self.words("zsh", "-f", "-c", ZSH_TYPIST, "zsh", line))

    def test_fish(self):
        script = "source $argv[1]; complete -C $argv[2]"
        self.check(lambda line: self.words("fish", "--no-config", "-c", script, SCRIPTS / "pram.fish", line))


if __name__ == "__main__":
    unittest.main()
