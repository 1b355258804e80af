"""Random programs that always end, and mostly stay within their arrays.

Each processor and each spawned call is given cells of its own. A program's habits say how often it strays from them,
so some programs are free of conflicts and races, some miss that narrowly, and some are wild.
"""
import itertools
from dataclasses import dataclass, field, replace

COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass(frozen=True)
class Name:
    text: str
    level: int  # the number of parfors around its owner
    most: int = None  # for an index, which is never negative and never assigned
    by_let: bool = False  # the contract does not say whether a second `let` hides such a variable


@dataclass(frozen=True)
class Region:
    array: str
    first: str
    length: int

    def part(self, offset, length):
        return Region(self.array, f"{self.first} + {offset}", length)

    def __str__(self):
        return f"{self.array}[{self.first} .. {self.first} + {self.length - 1}]"


@dataclass
class Proc:
    """proc name(X[m], left, given). A recursive one either halves X, or counts `left` down."""

    name: str
    cells: int  # the fewest that X may have
    recursion: str
    starts_processors: bool


@dataclass
class Scope:
    own: list  # the regions that nobody else should touch
    arrays: list  # regions that cover all arrays in sight
    width: int  # the most processors that a parfor here should start
    indices: list = field(default_factory=list)
    variables: list = field(default_factory=list)  # one list for all the blocks of a parfor or procedure
    level: int = 0
    depth: int = 0
    proc: Proc = None
    may_start: bool = True

    def inner(self, **changes):
        return replace(self, **{"own": list(self.own), "arrays": list(self.arrays), "indices": list(self.indices),
                                "depth": self.depth + 1, **changes})


def under(header, body):
    return [header + ":"] + ["  " + line for line in body]


class Generator:
    def __init__(self, random, processors):
        self.random, self.pick, self.processors = random, random.choice, processors
        self.serial = itertools.count()
        self.procs = []
        self.width = self.pick([2, 3, 4, 5, 8, 8, 8, 20, 20, 70, 600])
        self.length = self.width * (2 if self.width > 100 else self.pick([3, 6, 12])) + 8
        self.spawning = self.chance(0.55)
        self.stray_reads = self.pick([0, 0, 0, 0.03, 0.3] if self.spawning else [0, 0.1, 0.5, 1])
        self.stray_writes = self.pick([0, 0, 0, 0, 0.03, 0.2] if self.spawning else [0, 0, 0.1, 1])
        self.shared_reads = self.pick([0, 0.3, 0.3])
        self.flags, self.pairs, self.scalar = self.chance(0.2), self.chance(0.15), self.chance(0.15)
        self.crashing = self.chance(0.15)  # it begins with the machine's own processors, and they branch at once
        self.arrays = [Region(name, "0", self.length) for name in "ABC"]

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self, letter):
        return f"{letter}{next(self.serial)}"

    def program(self):
        """It has the inputs A and B. Only a stray write changes A."""
        header = ["param P = 1", "input A[n], B[n]", "output A, B, C[n], Flag[2]"]
        start = []
        if self.pairs:
            header, start = header + ["output W[4]"], ["W[:] := (A[0 .. 3], 1)"]
        if self.scalar:
            header, start = header + ["output total"], start + ["total := A[0]"]
        procs = [line for _ in range(self.random.randint(self.spawning, 3)) for line in self.proc()]
        scope = Scope(self.arrays[1:], list(self.arrays), self.width)
        heart = self.pick([self.parfor, self.lend]) if self.spawning else self.parfor
        start += self.parfor(scope, own_processors=True) if self.crashing else self.block(scope, 1) + heart(scope)
        body = start + self.block(scope, 2)
        return "\n".join(header + (procs + body if self.chance(0.7) else body + procs)) + "\n"

    # Expressions

    def number(self, scope, depth=1):
        """It reads no cell, though a variable in it may hold data."""
        if depth > 0 and self.chance(0.4):
            return self.arithmetic(lambda: self.number(scope, depth - 1))
        names = scope.indices * 2 + [one for one in scope.variables if one.level == scope.level or self.shared_reads]
        return self.pick(names).text if names and self.chance(0.8) else str(self.random.randint(-2, 6))

    def arithmetic(self, operand):
        if self.chance(0.3):
            return f"({operand()} {self.pick(['div', 'mod', '*', '>>'])} {self.random.randint(1, 4)})"
        if self.chance(0.25):
            return f"{self.pick(['min', 'max'])}({operand()}, {operand()})"
        return f"({operand()} {self.pick(['+', '+', '-', 'xor', '&'])} {operand()})"

    def data(self, scope, depth=1):
        if self.scalar and self.chance(0.1):
            return "total"
        read = self.cell(scope, self.stray_reads, self.shared_reads, depth)
        if depth == 0 or self.chance(0.4):
            return read
        if self.chance(0.25):
            return f"(if {self.condition(scope, depth - 1)} then {read} else {self.value(scope, depth - 1)})"
        return f"({read} {self.pick('+-')} {self.value(scope, depth)})"

    def value(self, scope, depth=1):
        return self.data(scope, depth) if self.chance(0.6) else self.number(scope)

    def pair(self, scope):
        if self.chance(0.25):
            return f"W[{self.number(scope)} mod 4]"
        if self.chance(0.2):
            return f"{self.pick(['min', 'max'])}({self.pair(scope)}, {self.pair(scope)})"
        return f"({self.value(scope, 0)} mod 3, {self.value(scope, 0)})"

    def condition(self, scope, depth=1):
        if depth > 0 and self.chance(0.15):
            return f"({self.condition(scope, 0)} {self.pick(['and', 'or'])} {self.condition(scope, 0)})"
        if self.pairs and self.chance(0.3):
            return f"{self.pair(scope)} {self.pick(COMPARISONS)} {self.pair(scope)}"
        if scope.indices and self.chance(0.35):
            return f"{self.pick(scope.indices).text} mod {self.random.randint(2, 4)} == {self.random.randint(0, 1)}"
        if self.chance(0.5):
            return f"{self.data(scope, depth)} {self.pick(COMPARISONS)} {self.random.randint(0, 6)}"
        return f"{self.number(scope)} {self.pick(COMPARISONS)} {self.random.randint(0, min(scope.width, 4))}"

    def offset(self, scope, length, depth=0):
        """Mostly affine in the loops' indices, as in real programs."""
        if length > 1 and self.chance(0.15):
            return f"{self.value(scope, depth - 1) if depth > 0 else self.number(scope)} mod {length}"
        terms, low, high = [], 0, 0
        for name in reversed([name for name in scope.indices if name.most is not None]):
            factor = self.pick([1, 1, 1, 2, -1, 0] + [high - low + 1] * 3)
            if factor and high - low + abs(factor) * name.most < length:
                terms.append(name.text if factor == 1 else f"{factor} * {name.text}")
                low, high = low + min(factor, 0) * name.most, high + max(factor, 0) * name.most
        start = self.random.randint(0, min(2, length - 1 - high + low)) - low - self.chance(0.002)
        return " + ".join(terms + [str(start)])

    def cell(self, scope, strays, shares=0, depth=1):
        regions = scope.arrays if self.chance(strays) else self.arrays[:1] if self.chance(shares) else scope.own
        region = self.pick(regions)
        return f"{region.array}[{region.first} + {self.offset(scope, region.length, depth)}]".replace("[0 + ", "[")

    # Statements: each is a list of lines

    def block(self, scope, most=None):
        makers = [self.assignment] * 4 + [self.new_variable] * 2
        if scope.depth < 4:
            makers += [self.if_] * (4 if scope.level or scope.proc else 1) + [self.some_call] * 2
            makers += [self.for_, self.while_, self.declare, self.rarity]
            makers += [self.parfor] * (2 - scope.level) * scope.may_start
            makers += [self.lend] * 2 * (self.spawning and scope.may_start)
        count = self.random.randint(1, most or (3 if scope.depth < 2 else 2))
        return [line for _ in range(count) for line in self.pick(makers)(scope)]

    def target(self, scope):
        outer = self.chance(self.stray_writes)
        names = [name.text for name in scope.variables if name.level == scope.level or outer]
        return self.pick(names) if names and self.chance(0.3) else self.cell(scope, self.stray_writes)

    def assignment(self, scope):
        if self.flags and self.chance(0.25):
            return [f"Flag[{self.number(scope)} mod 2] := {self.pick('1111112')}"]
        if self.pairs and self.chance(0.3):
            return [f"W[{self.number(scope)} mod 4] := {self.pair(scope)}"]
        if self.scalar and self.chance(0.15):
            return [f"total := {self.data(scope)}"]
        targets = [self.target(scope)] + [self.cell(scope, self.stray_writes) for _ in range(self.chance(0.25))]
        self.random.shuffle(targets)
        return [f"{', '.join(targets)} := {', '.join(self.value(scope) for _ in targets)}"]

    def new_variable(self, scope):
        """It stays in sight after its block, where the paths that miss it find it 0."""
        value, name = self.value(scope), Name(self.fresh("v"), scope.level, by_let=self.chance(0.25))
        scope.variables.append(name)
        return [f"{'let ' * name.by_let}{name.text} := {value}"]

    def new_array(self, scope, length):
        region = Region(self.fresh("T"), "0", length)
        scope.own.append(region)
        scope.arrays.append(region)
        return [f"array {region.array}[{length}]"]

    def declare(self, scope):
        return self.new_array(scope, self.random.randint(1, 8)) + self.assignment(scope)

    def rarity(self, scope):
        inner, region = scope.inner(), self.pick(scope.own)
        match self.pick(["let", "sync", "slices", "idle", "pair"]):
            case "let" if names := [name.text for name in scope.variables if not name.by_let]:
                hiding = [f"let {self.pick(names)} := {self.value(scope)}"]
                return under(f"if {self.condition(scope)}", hiding + self.block(inner))
            case "sync" if self.spawning:
                return under(f"if {self.condition(scope)}", ["sync"])
            case "slices" if scope.may_start:
                return [f"{region} := {region} + {self.number(scope)}"]
            case "pair" if self.pairs:
                return [f"{self.target(scope)}, {self.cell(scope, self.stray_writes)} := {self.pair(scope)}"]
        header = f"for {self.fresh('i')} in 0 .. {self.number(scope)} mod 3"
        return under(header, self.for_(inner) if self.chance(0.4) else [self.pick(["assert 1", "sync"])])

    def arm(self, scope):
        inner = scope.inner()
        opening = self.if_(inner) if inner.depth < 5 and self.chance(0.3) else []
        if opening and self.chance(0.3):
            opening = self.pick([["assert 1"] + opening, ["print 1"] + opening, under('phase "p"', opening)])
        body = opening + (self.block(inner) if not opening or self.chance(0.5) else [])
        if scope.proc and scope.level == 0 and self.chance(0.15):
            body.append(f"return {self.value(inner)}")
        return body

    def if_(self, scope):
        procs = self.callable(scope)
        test = self.call(scope, self.pick(procs)) + " > 3" if procs and self.chance(0.07) else self.condition(scope)
        lines = under(f"if {test}", self.arm(scope))
        while self.chance(0.5 if self.crashing and scope.depth < 2 else 0.2):
            lines += under(f"elif {self.condition(scope)}", self.arm(scope))
        return lines + (under("else", self.arm(scope)) if self.chance(0.65) else [])

    def while_(self, scope):
        left = self.fresh("w")
        start = f"{left} := {self.value(scope)} mod 3"
        return [start] + under(f"while {left} > 0", self.block(scope.inner()) + [f"{left} := {left} - 1"])

    def index(self, scope, inner, most):
        first = f"{self.number(scope)} mod 3" if self.chance(0.25) else 0
        last = f"{self.value(scope, 0)} mod {most + 1}" if self.chance(0.25) else most
        inner.indices.append(Name(self.fresh("i"), inner.level, most))
        indices = f"{first} .. {last} by {self.pick('111123')}" if self.chance(0.85) else f"{most} downto {first}"
        return f"{inner.indices[-1].text} in {indices}"

    def for_(self, scope):
        inner = scope.inner()
        return under("for " + self.index(scope, inner, 2), self.block(inner))

    @staticmethod
    def share_out(inner, count):
        """Each value of the newest index gets a part of each region."""
        inner.own = [one.part(f"{one.length // count} * {inner.indices[-1].text}", one.length // count)
                     for one in inner.own if one.length >= count]

    def parfor(self, scope, own_processors=False):
        inner = scope.inner(level=scope.level + 1, width=3, variables=list(scope.variables))
        if own_processors or (scope.level == 0 and not scope.proc and self.chance(0.1)):
            inner.indices.append(Name(self.fresh("p"), 1, self.processors - 1))
            inner.may_start, headers = False, [f"{inner.indices[-1].text} in processors"]
            self.share_out(inner, self.processors)
        else:
            headers = []
            for count in [scope.width] + [2] * self.chance(0.1):
                headers.append(self.index(scope, inner, count - 1))
                self.share_out(inner, count)
        body = [] if inner.own else self.new_array(inner, self.random.randint(1, 6))
        body += self.if_(inner) if own_processors or self.chance(0.3) else []
        return under("parfor " + ", ".join(headers), body + self.block(inner))

    # Procedures

    def proc(self):
        proc = Proc(self.fresh("f"), self.pick([1, 1, 2, 3]), self.pick([None, None, "halves", "halves", "counts"]),
                    self.chance(0.7))
        own = Region("X", "0", proc.cells)
        scope = Scope([own], self.arrays + [own], 3, [Name("left", 0, 2), Name("m", 0)], [Name("given", 0)], depth=2,
                      proc=proc, may_start=proc.starts_processors)
        body = self.block(scope)
        if proc.recursion == "halves":
            body += under(f"if m >= {2 * proc.cells}", self.halves(scope.inner())) + self.block(scope.inner())
        elif proc.recursion == "counts":
            body += under("if left > 0", self.again(scope, "X", "left - 1") * self.random.randint(1, 2))
        self.procs.append(proc)
        return under(f"proc {proc.name}(X[m], left, given)", body + [f"return {self.value(scope)}"])

    def again(self, scope, cells, left="left"):
        return [f"{scope.proc.name}({cells}, {left}, {self.value(scope, 0)})"]

    def halves(self, scope):
        low = self.again(scope, "X[0 .. m div 2 - 1]")
        scope.own = [Region("X", f"m - {scope.proc.cells}", scope.proc.cells)]
        high = self.again(scope, f"X[m div 2 - {int(self.chance(self.stray_writes))} .. m - 1]"
                          if scope.proc.cells > 1 else "X[m div 2 .. m - 1]")
        if not scope.may_start:
            return low + high
        if not self.spawning or self.chance(0.3):
            side = self.fresh("i")
            return under(f"parfor {side} in 0 .. 1", under(f"if {side} == 0", low) + under("else", high))
        result = self.fresh("r")
        match self.pick(["results", "results", "both", "no sync"]):
            case "results":
                return [f"{result} := spawn {low[0]}", f"X[m - 1] := {high[0]}", "sync", f"X[0] := X[0] + {result}"]
            case "both":
                return ["spawn " + low[0], "spawn " + high[0], "sync"]
        return ["spawn " + low[0]] + high + self.pick([["return 1"], ["return 1"], []])

    def callable(self, scope):
        room = max(region.length for region in scope.own)
        return [proc for proc in self.procs if (scope.may_start or not proc.starts_processors) and proc.cells <= room]

    def call(self, scope, proc, region=None):
        if not region:
            regions = scope.arrays if self.chance(self.stray_writes) else scope.own
            region = self.pick([one for one in regions + scope.own if one.length >= proc.cells])
        length = self.random.randint(proc.cells, min(region.length, proc.cells * (8 if scope.depth < 2 else 3)))
        stride = 2 if 2 * length <= region.length and self.chance(0.3) else 1
        first = f"{region.first} + {self.offset(scope, region.length - (length - 1) * stride)}"
        cells = f"{region.array}[{first} .. {first} + {(length - 1) * stride} by {stride}]"
        return f"{proc.name}({cells}, {self.number(scope)} mod 3, {self.value(scope)})"

    def some_call(self, scope):
        if not (procs := self.callable(scope)):
            return self.assignment(scope)
        call = self.call(scope, self.pick(procs))
        if self.chance(0.4):
            return [call]
        if self.chance(0.2):
            call += f" + {self.call(scope, self.pick(procs)) if self.chance(0.5) else self.value(scope)}"
        return [f"{self.target(scope)} := {call}"]

    def lend(self, scope):
        """Spawns on some of the scope's cells, goes on with the others, and mostly syncs."""
        if not self.procs:
            return self.assignment(scope)
        proc, turns = self.pick(self.procs), self.pick([1, 1, 2, 3])
        need = turns * (proc.cells + 1)
        lines = [] if any(one.length > need for one in scope.own) else self.new_array(scope, 2 * need)
        region = self.pick([one for one in scope.own if one.length > need])
        length = self.random.randint(need, max(need, region.length // 2))
        kept = [one for one in scope.own if one != region] + [region.part(length, region.length - length)]
        meanwhile = scope.inner(own=kept)
        result = self.fresh("r") if self.chance(0.4 if turns == 1 else 0.05) else None
        lines += self.spawns(meanwhile, proc, region.part(0, length), turns, result)
        twice = result and self.chance(0.05)
        lines += [f"{result} := 1"] if twice else []
        lines += self.block(meanwhile) if self.chance(0.8) else []
        if self.chance(0.3):
            scope.own = kept  # for this block alone: the next relies on an implied sync
            return lines
        if result and turns == 1 and not twice:
            scope.variables.append(Name(result, scope.level))
        return lines + ["sync"] + ([f"{self.cell(scope, 0)} := {result}"] if result else [])

    def spawns(self, scope, proc, lent, turns, result):
        turn = self.fresh("i")
        cells = lent.part(f"{lent.length // turns} * {turn}", lent.length // turns) if turns > 1 else lent
        test = self.condition(scope) if self.chance(0.25) else None
        target = result or (f"{cells.array}[{cells.first}]" if self.chance(0.3) else None)
        spawn = "spawn " + self.call(scope, proc, cells.part(1, cells.length - 1))
        lines = [f"{target} := {spawn}" if target else spawn]
        lines = under(f"if {test}", lines) if test else lines
        return under(f"for {turn} in 0 .. {turns - 1}", lines) if turns > 1 else lines
