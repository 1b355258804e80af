"""The programs that generate.py makes and reference.py runs, and their text.

Every variable is known, or else data, throughout its life. So the generator can mark the shared reads itself,
and the reference needs no analysis of its own.
"""
from dataclasses import dataclass, field


@dataclass
class Variable:
    name: str
    shared: bool = False
    cycle: int = 0

    def __str__(self):
        return self.name


@dataclass
class Cell:
    name: str
    index: object
    cycle: int = 0
    shared = True

    def __str__(self):
        return f"{self.name}[{self.index}]"


@dataclass
class Operation:
    sign: str
    operands: list

    def __str__(self):
        if self.sign == "if":
            return "(if {} then {} else {})".format(*self.operands)
        if self.sign in ("min", "max"):
            return f"{self.sign}({listed(self.operands)})"
        return "(" + f" {self.sign} ".join(map(str, self.operands)) + ")"


@dataclass
class Range:
    first: object
    last: object
    stride: int = 1

    def __str__(self):
        return f"{self.first} .. {self.last}" + (f" by {self.stride}" if self.stride != 1 else "")


@dataclass
class Slice:
    name: str
    range: Range

    def __str__(self):
        return f"{self.name}[{self.range}]"


@dataclass
class Assign:
    targets: list
    values: list

    def lines(self):
        return [f"{listed(self.targets)} := {listed(self.values)}"]


@dataclass
class Declare:
    name: str
    length: int

    def lines(self):
        return [f"array {self.name}[{self.length}]"]


@dataclass
class If:
    test: object
    body: list
    otherwise: list

    def lines(self):
        return block(f"if {self.test}", self.body) + (block("else", self.otherwise) if self.otherwise else [])


@dataclass
class While:
    test: object
    body: list

    def lines(self):
        return block(f"while {self.test}", self.body)


@dataclass
class Loop:
    parallel: bool
    index: str
    range: Range  # None for `processors`
    body: list

    def lines(self):
        return block(f"{'parfor' if self.parallel else 'for'} {self.index} in {self.range or 'processors'}", self.body)


@dataclass
class Proc:
    """proc name(X[length], known, data), which returns data."""

    name: str
    length: int
    recursive: bool
    starts_processors: bool
    body: list = field(default_factory=list, repr=False)

    def lines(self):
        return block(f"proc {self.name}(X[length], known, data)", self.body)


@dataclass
class Call:
    proc: Proc
    arguments: list
    target: object = None
    spawned: bool = False

    def lines(self):
        call = f"{'spawn ' if self.spawned else ''}{self.proc.name}({listed(self.arguments)})"
        return [f"{self.target} := {call}" if self.target else call]


@dataclass
class Return:
    value: object

    def lines(self):
        return [f"return {self.value}"]


class Sync:
    def lines(self):
        return ["sync"]


@dataclass
class Program:
    """It has the input A and the outputs A, B and C, all of one length."""

    length: int
    procs: list
    body: list

    def __str__(self):
        header = ["param P = 1", "input A[n]", "output A, B[n], C[n]"]
        return "\n".join(header + [line for part in self.procs + self.body for line in part.lines()]) + "\n"


def listed(items):
    return ", ".join(map(str, items))


def block(header, body):
    return [header + ":"] + ["  " + line for statement in body for line in statement.lines()]


def statements_in(body):
    for statement in body:
        yield statement
        yield from statements_in(getattr(statement, "body", []) + getattr(statement, "otherwise", []))
