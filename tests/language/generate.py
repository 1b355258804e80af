"""Random programs that always end, and mostly stay within their arrays."""
import itertools
from dataclasses import dataclass, field, replace

from nodes import (Assign, Call, Cell, Declare, If, Loop, Operation, Proc, Program, Range, Return, Slice, Sync,
                   Variable, While)

COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass
class Name:
    text: str
    level: int  # the number of parfors around its owner
    data: bool
    most: int = None  # for an index, which is never negative and never assigned


@dataclass
class Scope:
    arrays: dict  # their lengths
    width: int  # the most processors that a parfor here should start
    names: list = field(default_factory=list)
    level: int = 0
    depth: int = 0
    proc: Proc = None
    may_start: bool = True

    def inner(self, **changes):
        return replace(self, arrays=dict(self.arrays), names=list(self.names), depth=self.depth + 1, **changes)


def op(sign, *operands):
    return Operation(sign, list(operands))


class Generator:
    def __init__(self, random, processors):
        self.random, self.processors = random, processors
        self.serial = itertools.count()
        self.procs = []
        self.width = random.choice([2, 3, 5, 8, 8, 20, 70, 600])
        self.arrays = dict.fromkeys("ABC", 3 * self.width + 8)

    def chance(self, probability):
        return self.random.random() < probability

    def program(self):
        for _ in range(self.random.randint(0, 3)):
            self.procs.append(self.proc())
        scope = Scope(dict(self.arrays), self.width)
        return Program(self.arrays["A"], self.procs, self.block(scope) + [self.parfor(scope)] + self.block(scope))

    def proc(self):
        proc = Proc(f"f{next(self.serial)}", self.random.randint(1, 4), self.chance(0.4), self.chance(0.5))
        names = [Name("known", 0, False, 3), Name("data", 0, True)]
        scope = Scope({**self.arrays, "X": proc.length}, 3, names, depth=1, proc=proc, may_start=proc.starts_processors)
        proc.body = self.block(scope)
        if proc.recursive:
            again = [self.call(scope, proc) for _ in range(self.random.randint(1, 2))]
            proc.body += [If(op(">", Variable("known"), 0), again, [])] + self.block(scope.inner())
        proc.body.append(Return(self.data(scope)))
        return proc

    # Expressions

    def use(self, name, scope):
        return Variable(name.text, name.data and name.level < scope.level)

    def known(self, scope, depth=1):
        names = [name for name in scope.names if not name.data]
        if depth > 0 and self.chance(0.4):
            return self.arithmetic(lambda: self.known(scope, depth - 1))
        return self.use(self.random.choice(names), scope) if names and self.chance(0.75) else self.random.randint(-2, 6)

    def arithmetic(self, operand):
        if self.chance(0.3):
            return op(self.random.choice(["div", "mod", "*", ">>"]), operand(), self.random.randint(1, 4))
        return op(self.random.choice(["+", "+", "-", "min", "max", "xor", "&"]), operand(), operand())

    def data(self, scope, depth=1):
        names = [name for name in scope.names if name.data]
        read = self.use(self.random.choice(names), scope) if names and self.chance(0.3) else self.cell(scope, depth)
        if depth == 0 or self.chance(0.4):
            return read
        if self.chance(0.25):
            return op("if", self.condition(scope, depth - 1), read, self.value(scope, depth - 1))
        return op(self.random.choice("+-"), read, self.value(scope, depth))

    def value(self, scope, depth=1):
        return self.data(scope, depth) if self.chance(0.6) else self.known(scope)

    def condition(self, scope, depth=1):
        if depth > 0 and self.chance(0.2):
            return op(self.random.choice(["and", "or"]), self.condition(scope, 0), self.condition(scope, 0))
        if self.chance(0.3):
            return op(self.random.choice(COMPARISONS), self.data(scope, depth), self.random.randint(0, 6))
        return op(self.random.choice(COMPARISONS), self.known(scope), self.random.randint(0, min(scope.width, 4)))

    def index(self, scope, length, depth=0):
        """Mostly affine in the loops' indices, as in real programs."""
        if self.chance(0.15):
            return op("mod", self.value(scope, depth - 1) if depth > 0 else self.known(scope), length)
        terms, low, high = [], 0, 0
        for name in reversed([name for name in scope.names if name.most is not None]):
            factor = self.random.choice([1, 1, 1, 2, -1, 0] + [high - low + 1] * 3)
            if factor and high - low + abs(factor) * name.most < length:
                terms.append(self.use(name, scope) if factor == 1 else op("*", factor, self.use(name, scope)))
                low, high = low + min(factor, 0) * name.most, high + max(factor, 0) * name.most
        index = self.random.randint(0, min(2, length - 1 - high + low)) - low - self.chance(0.005)
        for term in terms:
            index = op("+", term, index)
        return index

    def cell(self, scope, depth=1):
        name = self.random.choice(list(scope.arrays) + ["A"])
        return Cell(name, self.index(scope, scope.arrays[name], depth))

    # Statements

    def block(self, scope):
        makers = [self.assignment] * 4 + [self.new_variable]
        if scope.depth < 4:
            makers += [self.if_, self.if_, self.for_, self.while_, self.some_call, self.some_call, self.declare]
            makers += [self.parfor] * (3 - scope.level) * scope.may_start
        body = []
        for _ in range(self.random.randint(1, 3 if scope.depth < 2 else 2)):
            made = self.random.choice(makers)(scope)
            body += made if isinstance(made, list) else [made]
        return body

    def target(self, scope):
        names = [name for name in scope.names if name.data and name.most is None]
        return self.use(self.random.choice(names), scope) if names and self.chance(0.25) else self.cell(scope)

    def assignment(self, scope):
        targets = [self.target(scope)] + [self.cell(scope) for _ in range(self.chance(0.25))]
        return Assign(targets, [self.value(scope) if isinstance(one, Cell) else self.data(scope) for one in targets])

    def new_variable(self, scope):
        name = Name(f"v{next(self.serial)}", scope.level, self.chance(0.6))
        value = self.data(scope) if name.data else self.known(scope)
        scope.names.append(name)
        return Assign([Variable(name.text)], [value])

    def declare(self, scope):
        array = Declare(f"T{next(self.serial)}", self.random.randint(1, 6))
        scope.arrays[array.name] = array.length
        return [array, self.assignment(scope)]

    def if_(self, scope):
        inner = scope.inner()
        test, body = self.condition(scope), self.block(inner)
        if scope.proc and scope.level == 0 and self.chance(0.3):
            body.append(Return(self.data(inner)))
        return If(test, body, self.block(scope.inner()) if self.chance(0.6) else [])

    def while_(self, scope):
        left = f"w{next(self.serial)}"
        body = self.block(scope.inner()) + [Assign([Variable(left)], [op("-", Variable(left), 1)])]
        return [Assign([Variable(left)], [op("mod", self.value(scope), 3)]), While(op(">", Variable(left), 0), body)]

    def loop(self, scope, inner, most):
        first = op("mod", self.known(scope), 3) if self.chance(0.3) else 0
        last = op("mod", self.value(scope, 0), most + 1) if self.chance(0.35) else most
        indices = Range(first, last, self.random.choice([1, 1, 1, 2, 3])) if self.chance(0.85) else Range(most, first, -1)
        index = Name(f"i{next(self.serial)}", inner.level, False, most)
        inner.names.append(index)
        return Loop(inner.level > scope.level, index.text, indices, self.block(inner))

    def for_(self, scope):
        return self.loop(scope, scope.inner(), 2)

    def parfor(self, scope):
        inner = scope.inner(level=scope.level + 1, width=3)
        if scope.level > 0 or scope.proc or self.chance(0.85):
            return self.loop(scope, inner, scope.width - 1)
        index = Name(f"p{next(self.serial)}", inner.level, False, self.processors - 1)
        inner.names.append(index)
        inner.may_start = False
        return Loop(True, index.text, None, self.block(inner))

    def some_call(self, scope):
        procs = [proc for proc in self.procs if scope.may_start or not proc.starts_processors]
        if not procs:
            return self.assignment(scope)
        call = self.call(scope, self.random.choice(procs))
        return [call, self.assignment(scope), Sync()] if call.spawned and self.chance(0.5) else call

    def call(self, scope, proc):
        stride = self.random.choice([1, 1, 2])
        reach = (proc.length - 1) * stride
        name = self.random.choice([name for name, length in scope.arrays.items() if length > reach])
        state = self.random.getstate()
        first = self.index(scope, scope.arrays[name] - reach)
        self.random.setstate(state)  # the same index again, in nodes of its own
        cells = Slice(name, Range(first, op("+", self.index(scope, scope.arrays[name] - reach), reach), stride))
        known = op("-", Variable("known"), 1) if proc is scope.proc else op("mod", self.known(scope), 3)
        call = Call(proc, [cells, known, self.data(scope)], spawned=scope.may_start and self.chance(0.3))
        if not call.spawned and self.chance(0.5):
            call.target = self.target(scope)
        return call
