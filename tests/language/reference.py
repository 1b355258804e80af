"""A slow, plain PRAM, one processor at a time, that shares no code or method with the engine.

Processors in lock step are a list, called a group. Whatever runs side by side is a task of the clock.
"""
import itertools
import math
import operator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from clock import MOST_WORK, Clock, Place, SpawnedCall, Step, Stop
from nodes import (Assert, Assign, Call, Cell, Declare, Do, For, If, Name, Operation, Parfor, Range, Return, Slice,
                   SliceAssign, Spawn, Sync, Undecided, While, find, parts)
from parse import parse
from sharing import analyse


class Fault(Exception):
    """A run-time error of this kind."""


def small(number):
    if abs(number) > 2**40:
        raise Undecided("a large number: overflow has cases of its own")
    return number


def whole(value):
    if value != int(value):
        raise Fault("not-whole")
    return int(value)


def power(base, exponent):
    if exponent < 0:
        raise Fault("domain")
    return base ** min(exponent, 64 + exponent % 2)  # small() refuses whatever this changes


def of_integers(operation):
    return lambda a, b: operation(whole(a), whole(b))


OPERATIONS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction, "^": power, ",": lambda *fields: fields,
    "div": of_integers(operator.floordiv), "mod": of_integers(operator.mod),
    "&": of_integers(operator.and_), "|": of_integers(operator.or_), "xor": of_integers(operator.xor),
    "<<": of_integers(operator.lshift), ">>": of_integers(operator.rshift),
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
    "min": min, "max": max, "abs": abs, "floor": math.floor, "ceil": math.ceil,
    "lg": lambda x: Fraction(math.log2(x or 1)), "len": lambda array: len(array.cells),
}


@dataclass(eq=False)
class Array:
    first: int
    cells: list

    def cell(self, index):
        if not 0 <= whole(index) - self.first < len(self.cells):
            raise Fault("out-of-bounds")
        return self.cells[int(index) - self.first]


def new_array(name, first, values):
    array = Array(first, [])
    array.cells = [Place(f"{name}[{index}]", value, array, index) for index, value in enumerate(values, first)]
    return array


@dataclass(eq=False)
class Processor:
    """One for each procedure call and each parfor body."""

    version: object
    levels: list  # the Places of the Variables that it sees
    indices: tuple = ()  # of the parfors around it
    calls: frozenset = frozenset()  # the spawned calls that it is inside
    fails_at: float = float("inf")
    spawned: list = field(default_factory=list)  # and not yet synced
    results: dict = field(default_factory=dict)  # of the Calls in its statement
    returned: list = None

    def place(self, name):
        return self.levels[name.variable.level].setdefault(name.variable, Place(name.text, 0))

    def bind(self, parameter, value):
        if parameter.size:
            value = Array(parameter.first or 0, value.cells)
            self.place(parameter.size).value = len(value.cells) + (0 if parameter.first is None else value.first - 1)
        self.place(parameter.name).value = value

    def start(self, names, values, index, fails_at=float("inf")):
        started = Processor(self.version, self.levels + [{}], self.indices + index, self.calls, fails_at)
        for name, value in zip(names, values):
            started.place(name).value = value
        return started


@dataclass(eq=False)
class Branching:
    """An `if`, the group that came to it, and once its test is taken, the arms that have takers."""

    node: If
    group: list
    arms: list = field(default_factory=list)  # of (takers, the Branching that opens the arm, the rest of the arm)


def outside_calls(tree):
    """The Names and Cells of an expression, without those in a call's arguments."""
    if isinstance(tree, Call):
        return []
    return [one for part in parts(tree) for one in outside_calls(part)] + [tree] * isinstance(tree, (Name, Cell))


def only_checks(body):
    return all(isinstance(one, Assert) or (isinstance(one, (For, Parfor)) and only_checks(one.body)) for one in body)


class Machine:
    def __init__(self, program, clock, fails_at):
        self.program, self.clock, self.fails_at = program, clock, fails_at

    # Expressions

    def value(self, node, processor):
        match node:
            case int():
                return small(node)
            case Name() | Cell():
                place = self.place(node, processor)
                if processor.version.is_shared(node):
                    self.clock.read(place, node.cycle, processor)
                return place.value or 0
            case Operation():
                return self.operate(node, lambda k: self.value(node.operands[k], processor))
            case Call():
                return processor.results[node]
            case Range():
                first, last, stride = [whole(self.value(part, processor)) for part in parts(node)]
                if stride == 0:
                    raise Fault("domain")
                if (last - first) // stride > MOST_WORK:
                    raise Undecided("a long range")
                return range(first, last + (1 if stride > 0 else -1), stride)
            case Slice():
                array = self.array(node, processor)
                if not node.range:
                    return Array(0, array.cells)
                return Array(0, [array.cell(index) for index in self.value(node.range, processor)])

    @staticmethod
    def operate(node, operand):
        if node.sign == "if":
            return operand(1) if operand(0) else operand(2)
        if node.sign == "and":
            return int(bool(operand(0) and operand(1)))
        if node.sign == "or":
            return int(bool(operand(0) or operand(1)))
        try:
            value = OPERATIONS[node.sign](*map(operand, range(len(node.operands))))
        except ZeroDivisionError:
            raise Fault("division-by-zero") from None
        return value if isinstance(value, tuple) else small(int(value) if isinstance(value, bool) else value)

    @staticmethod
    def array(node, processor):
        return processor.place(node.array).value or Array(0, [])

    def place(self, node, processor):
        if isinstance(node, Cell):
            return self.array(node, processor).cell(self.value(node.index, processor))
        return processor.place(node)

    # Steps

    def alive(self, group):
        return [one for one in group if one.returned is None and one.fails_at > self.clock.now + 1]

    def moves(self, line, group, act):
        def move(processor):
            try:
                act(processor)
            except Fault as fault:
                raise Stop({"status": "error", "error": {"kind": fault.args[0], "line": line}}) from None
            except TypeError:
                raise Undecided("an array or a tuple where the reference knows only numbers") from None

        return [partial(move, processor) for processor in self.alive(group)]

    @staticmethod
    def step(moves):
        if moves:
            yield Step(moves)

    def evaluating(self, line, nodes, group, values):
        """The moves that put each processor's values of the nodes into `values`."""
        return self.moves(line, group, lambda one: values.update({one: [self.value(node, one) for node in nodes]}))

    def evaluate(self, line, nodes, group, free=False):
        yield from self.run_calls(line, nodes, group)
        values = {}
        moves = self.evaluating(line, nodes, group, values)
        if free:
            for move in moves:
                move()
        else:
            yield from self.step(moves)
        return values

    def header(self, line, nodes, group):
        shared = list(filter(group[0].version.is_shared, outside_calls(nodes)))
        if shared and all(isinstance(one, Name) and one.variable.is_cell for one in shared):
            raise Undecided("the contract does not say whether this header takes a step")
        return (yield from self.evaluate(line, nodes, group, free=not shared))

    def store(self, line, targets, values, processor, places=None):
        shared = itertools.count()
        values = values if len(values) == len(targets) else values[0]
        for target, value, place in zip(targets, values, places or [self.place(one, processor) for one in targets]):
            if isinstance(value, Array) and place.value:
                raise Undecided("an assignment to a whole array")
            if processor.version.is_shared(target):
                self.clock.write(place, next(shared), line, value, processor)
            else:
                self.clock.write_privately(place, value)

    # Statements

    def block(self, body, group):
        for statement in body:
            if group := self.alive(group):
                yield from self.RULES[type(statement)](self, statement, group)

    def scope(self, body, group):
        if len(group) > MOST_WORK:
            raise Undecided("too many processors")
        yield from self.block(body, group)
        yield from self.sync(None, group)

    def sync(self, _, group, keeping=()):
        calls = [call for one in group for call in one.spawned if call not in keeping]
        yield [call.task for call in calls]
        for call in calls:
            call.synced = self.clock.now
        for one in group:
            one.spawned = [call for call in one.spawned if call in keeping]

    def assign(self, node, group):
        def act(processor):
            self.store(node.line, node.targets, [self.value(value, processor) for value in node.values], processor)

        yield from self.run_calls(node.line, node.values + node.targets, group)
        yield from self.step(self.moves(node.line, group, act))

    def slice_assign(self, node, group):
        started = []
        for starter, slices in (yield from self.header(node.line, node.slices, group)).items():
            if len({len(one.cells) for one in slices}) > 1:
                raise Stop({"status": "error", "error": {"kind": "length-mismatch", "line": node.line}})
            started += [starter.start(node.names + [node.position], slices + [k], (k,))
                        for k in range(len(slices[0].cells))]
        yield from self.scope(node.body, started)

    def declare(self, node, group):
        for processor, ranges in (yield from self.header(node.line, node.ranges, group)).items():
            for name, indices in zip(node.names, ranges):
                processor.place(name).value = new_array(name.text, indices.start, [None] * len(indices))

    def assert_(self, node, group):
        values = yield from self.evaluate(node.line, [node.test], group, free=True)
        if not all(holds for holds, in values.values()):
            raise Stop({"status": "error", "error": {"kind": "assertion", "line": node.line}})

    def if_(self, node, group):
        yield from self.run_calls(node.line, [node.test], group)
        depth = [root := Branching(node, group)]
        while depth:
            values = {}
            yield from self.step([move for one in depth
                                  for move in self.evaluating(one.node.line, [one.node.test], one.group, values)])
            for one in depth:
                yield from self.divide(one, values)
            depth = [opening for one in depth for _, opening, _ in one.arms if opening]
        yield from self.arms(root)

    def divide(self, branching, values):
        for body, passed in (branching.node.body, True), (branching.node.otherwise, False):
            takers = [one for one in branching.group if one in values and bool(values[one][0]) == passed]
            if not takers:
                continue
            remarks = list(itertools.takewhile(lambda statement: isinstance(statement, Assert), body))
            yield from self.block(remarks, takers)
            rest = body[len(remarks):]
            opens = rest and isinstance(rest[0], If) and not find(Call, rest[0].test)
            branching.arms.append((takers, Branching(rest[0], takers), rest[1:]) if opens else (takers, None, rest))

    def arms(self, branching):
        if len(branching.arms) == 2:
            yield [self.clock.start(self.arm_beside_another(*arm)) for arm in branching.arms]
        elif branching.arms:
            yield from self.arm(*branching.arms[0])

    def arm(self, takers, opening, rest):
        if opening:
            yield from self.arms(opening)
        yield from self.block(rest, takers)

    def arm_beside_another(self, takers, opening, rest):
        earlier = {call for one in takers for call in one.spawned}
        yield from self.arm(takers, opening, rest)
        yield from self.sync(None, takers, keeping=earlier)

    def while_(self, node, group):
        while group:
            values = yield from self.evaluate(node.line, [node.test], group)
            group = [one for one in values if values[one][0]]
            yield from self.block(node.body, group)

    def for_(self, node, group):
        ranges = yield from self.header(node.line, [node.range], group)
        turn = 0
        while group := self.alive([one for one in ranges if turn < len(ranges[one][0])]):
            for processor in group:
                processor.place(node.index).value = ranges[processor][0][turn]
            before = self.clock.now
            yield from self.block(node.body, group)
            if self.clock.now == before and not only_checks(node.body):
                yield from self.step(self.moves(node.line, group, lambda processor: None))
            turn += 1

    def parfor(self, node, group):
        if node.ranges:
            ranges = yield from self.header(node.line, node.ranges, group)
            started = [starter.start(node.names, index, index)
                       for starter in ranges for index in itertools.product(*ranges[starter])]
        else:
            started = [group[0].start(node.names, [index], (index,), step) for index, step in self.fails_at.items()]
        yield from self.scope(node.body, started)

    def return_(self, node, group):
        values = yield from self.evaluate(node.line, node.values, group, free=not node.values)
        for processor in values:
            processor.returned = values[processor]

    # Calls

    def do(self, node, group):
        yield from self.run_calls(node.line, [node.call], group)

    def run_calls(self, line, nodes, group):
        for call in find(Call, nodes):
            arguments = {}
            yield from self.step(self.evaluating(line, call.arguments, group, arguments))
            frames = {caller: self.frame(call, caller, values, caller.calls) for caller, values in arguments.items()}
            proc = self.program.procs[call.proc]
            if proc.recursive:
                yield [self.clock.start(self.scope(proc.body, [frame])) for frame in frames.values()]
            else:
                yield from self.scope(proc.body, list(frames.values()))
            for caller, frame in frames.items():
                caller.results[call] = frame.returned[0] if frame.returned else 0

    def frame(self, call, caller, values, calls):
        frame = Processor(caller.version.callees[call], [caller.levels[0], {}], caller.indices, calls, caller.fails_at)
        for parameter, value in zip(self.program.procs[call.proc].parameters, values):
            frame.bind(parameter, value)
        return frame

    def spawn(self, node, group):
        if any(isinstance(one, Cell) and any(map(group[0].version.is_shared, outside_calls(one.index)))
               for one in node.targets):
            raise Undecided("the contract does not say when this target's index is read")
        for parent, values in (yield from self.evaluate(node.line, node.call.arguments, group)).items():
            call = SpawnedCall(node.line, self.clock.now)
            frame = self.frame(node.call, parent, values, parent.calls | {call})
            receiver = Processor(parent.version, parent.levels, parent.indices, frame.calls)
            try:
                places = [self.place(target, parent) for target in node.targets]
            except Fault:
                raise Undecided("the contract does not say when this target's index is checked") from None
            call.task = self.clock.start(self.spawned_call(node, frame, receiver, places))
            parent.spawned.append(call)
            self.clock.spawns += 1

    def spawned_call(self, node, frame, receiver, places):
        yield from self.scope(self.program.procs[node.call.proc].body, [frame])
        if places:
            yield Step([lambda: self.store(node.line, node.targets, frame.returned or [0], receiver, places)])

    RULES = {Assign: assign, SliceAssign: slice_assign, Declare: declare, Assert: assert_, If: if_, While: while_,
             For: for_, Parfor: parfor, Return: return_, Do: do, Spawn: spawn, Sync: sync}


def as_output(value, blank):
    if isinstance(value, Array):
        return [as_output(cell.value, blank) for cell in value.cells]
    if isinstance(value, tuple):
        return [as_output(part, blank) for part in value]
    return blank if value is None else float(value) if isinstance(value, Fraction) else value


def run(text, values, model=None, memory=None, present=None, failures=None):
    """Gives the results that the contract allows. `values` has the inputs and parameters, by name."""
    program = parse(text)
    top, outputs = analyse(program)
    processor = Processor(top, [{}])
    clock = Clock(model or program.settings.get("model", "EREW"),
                  (memory or program.settings.get("memory")) == "garbage", values.get("P"))
    machine = Machine(program, clock, {})
    for one in program.inputs:
        if one.name.text not in values:
            raise Undecided("a generated input")
        value = values[one.name.text]
        processor.bind(one, new_array(one.name.text, one.first or 0, value) if one.size else value)
    for name, default in program.params:
        processor.place(name).value = values.get(name.text, machine.value(default, processor))
        if name.text == "P":
            clock.processors = processor.place(name).value
    for index in present or range(clock.processors or 0):
        machine.fails_at[index] = (failures or {}).get(index, float("inf"))
    clock.start(machine.scope(program.arrays + program.body, [processor]))
    try:
        costs = clock.run()
    except Stop as stop:
        return list(stop.args)
    if any(name.variable.is_cell for name in find(Name, [program.body, *program.procs.values()])):
        del costs["cycles"]  # such a variable can race, but the contract does not say where it takes a cycle
    places = {text: processor.levels[0].get(variable, Place(text, 0)) for text, variable in outputs.items()}
    shown = {text: as_output(place.value, None if clock.garbage else 0) for text, place in places.items()}
    return [{"status": "ok", **costs, "outputs": shown}]
