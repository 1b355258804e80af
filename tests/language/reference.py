"""A slow, plain PRAM, one processor at a time, that shares no code or method with the engine.

Processors in lock step are a list. What runs side by side is a task: a generator that yields its next step, or
the tasks that it waits for.
"""
import operator
from collections import defaultdict
from dataclasses import dataclass, field

from nodes import (Assign, Call, Cell, Declare, If, Loop, Operation, Range, Return, Slice, Sync, Variable, While,
                   statements_in)

OPERATIONS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "div": operator.floordiv, "mod": operator.mod,
    "&": operator.and_, "xor": operator.xor, ">>": operator.rshift, "min": min, "max": max,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}
WEAK_MODELS = ["EREW", "CREW", "CRCW-common"]
MOST_WORK = 30_000


class Stop(Exception):
    """The run ends early, with this status and kind, at one of these cells."""


class TooLong(Exception):
    pass


@dataclass(eq=False)
class Place:
    """A cell or a variable. Its value is None until it is written."""

    name: str
    value: int = None


@dataclass(eq=False)
class Processor:
    indices: tuple  # of the parfors around it
    names: dict  # to a Place, or a list of them
    fails_at: float = float("inf")
    spawned: list = field(default_factory=list)
    returned: bool = False
    result: object = None

    def in_new_scope(self, names):
        return Processor(self.indices, names, self.fails_at)


@dataclass(eq=False)
class Task:
    steps: object
    next: object = ()  # a Step, or the tasks that it waits for
    taken: int = 0
    done: bool = False


@dataclass
class Step:
    processors: list
    act: object  # evaluates for one processor, and returns its writes as (target, place, value)


def shared_reads(node):
    """In the order of their cycles."""
    if isinstance(node, Operation):
        return [read for operand in node.operands for read in shared_reads(operand)]
    if isinstance(node, Range):
        return shared_reads(node.first) + shared_reads(node.last)
    if isinstance(node, Slice):
        return shared_reads(node.range)
    if isinstance(node, Cell):
        return shared_reads(node.index) + [node]
    return [node] if isinstance(node, Variable) and node.shared else []


def number_cycles(values, targets=()):
    indices = [target.index for target in targets if isinstance(target, Cell)]
    reads = [read for node in [*values, *indices] for read in shared_reads(node)]
    for accesses in reads, [target for target in targets if target.shared]:
        for cycle, access in enumerate(accesses):
            access.cycle = cycle


def new_array(name, values):
    return [Place(f"{name}[{index}]", value) for index, value in enumerate(values)]


def holds_call(body):
    return any(isinstance(statement, Call) for statement in statements_in(body))


class Machine:
    def __init__(self, model, garbage, processors, fails_at):
        """`fails_at` has the step of failure for each processor that is present."""
        self.model, self.garbage, self.processors, self.fails_at = model, garbage, processors, fails_at
        self.costs = dict.fromkeys(["work", "span", "cycles", "peak", "time"], 0)
        self.weakest = 0
        self.tasks, self.task, self.arrays, self.reads = [], None, {}, {}

    def run(self, program, values):
        self.arrays = {"A": new_array("A", values), **{name: new_array(name, [None] * len(values)) for name in "BC"}}
        self.start(self.scope(program.body, [Processor((), dict(self.arrays))]))
        while steps := self.next_steps():
            self.take(steps)
        blank = None if self.garbage else 0
        outputs = {name: [blank if cell.value is None else cell.value for cell in cells]
                   for name, cells in self.arrays.items()}
        weakest = (WEAK_MODELS + [self.model])[self.weakest]
        return {"status": "ok", **self.costs, "weakest_model": weakest, "outputs": outputs}

    # The clock

    def start(self, steps):
        self.tasks.append(Task(steps))
        return self.tasks[-1]

    def next_steps(self):
        while ready := [task for task in self.tasks
                        if not isinstance(task.next, Step) and all(other.done for other in task.next)]:
            for self.task in ready:
                self.task.next = next(self.task.steps, None)
                self.task.done = self.task.next is None
            self.tasks = [task for task in self.tasks if not task.done]
        stepping = [task for task in self.tasks if isinstance(task.next, Step)]
        steps = [task.next for task in stepping]
        for task in stepping:
            task.next, task.taken = (), task.taken + 1
        return steps

    def take(self, steps):
        self.costs["span"] += 1
        self.reads, writes = defaultdict(list), defaultdict(list)
        own = []
        for step in steps:
            for processor in step.processors:
                for target, place, value in step.act(processor) or []:
                    if target.shared:
                        writes[target.cycle, place].append((processor.indices, value))
                    else:
                        own.append((place, value))
        self.check(writes)
        self.count(sum(len(step.processors) for step in steps), writes)
        for place, value in own:
            place.value = value
        for (_, place), writers in sorted(writes.items(), key=lambda item: item[0][0]):
            combine = {"CRCW-sum": sum, "CRCW-min": min, "CRCW-max": max}.get(self.model)
            place.value = combine(value for _, value in writers) if combine else min(writers)[1]

    def count(self, active, writes):
        self.costs["work"] += active
        self.costs["peak"] = max(self.costs["peak"], active)
        self.costs["time"] += -(-active // self.processors)
        self.costs["cycles"] += max(1, len({cycle for cycle, _ in self.reads}) + len({cycle for cycle, _ in writes}))
        if self.costs["work"] > MOST_WORK:
            raise TooLong

    def check(self, writes):
        if self.garbage:
            self.refuse("garbage-read", [key for key in self.reads if key[1].value is None])
        self.need(1, "concurrent-read", [key for key, readers in self.reads.items() if len(readers) > 1])
        crowded = {key: [value for _, value in writers] for key, writers in writes.items() if len(writers) > 1}
        self.need(2, "concurrent-write", list(crowded))
        adds = self.model == "CRCW-sum"
        self.need(3, "concurrent-write", [key for key, values in crowded.items()
                                          if len(set(values)) > 1 or (adds and values[0] != 0)])

    def need(self, strength, kind, accesses):
        if self.model in WEAK_MODELS[:strength]:
            self.refuse(kind, accesses)
        if accesses:
            self.weakest = max(self.weakest, strength)

    @staticmethod
    def refuse(kind, accesses):
        if accesses:
            first = min(cycle for cycle, _ in accesses)
            raise Stop("violation", kind, {place.name for cycle, place in accesses if cycle == first})

    # Expressions

    def value(self, node, processor):
        if isinstance(node, int):
            return node
        if isinstance(node, Operation):
            return self.operate(node, lambda k: self.value(node.operands[k], processor))
        if isinstance(node, Range):
            beyond = self.value(node.last, processor) + (1 if node.stride > 0 else -1)
            return range(self.value(node.first, processor), beyond, node.stride)
        if isinstance(node, Slice):
            return [self.cell(node.name, index, processor) for index in self.value(node.range, processor)]
        place = self.place(node, processor)
        if node.shared:
            self.reads[node.cycle, place].append(processor)
        return place.value or 0

    @staticmethod
    def operate(node, operand):
        if node.sign == "if":
            return operand(1) if operand(0) else operand(2)
        if node.sign == "and":
            return int(bool(operand(0) and operand(1)))
        if node.sign == "or":
            return int(bool(operand(0) or operand(1)))
        value = int(OPERATIONS[node.sign](operand(0), operand(1)))
        if abs(value) > 2**40:  # overflow has cases of its own
            raise TooLong
        return value

    def place(self, node, processor):
        if isinstance(node, Cell):
            return self.cell(node.name, self.value(node.index, processor), processor)
        return processor.names.setdefault(node.name, Place(node.name))

    @staticmethod
    def cell(name, index, processor):
        if not 0 <= index < len(processor.names[name]):
            raise Stop("error", "out-of-bounds", set())
        return processor.names[name][index]

    # Statements

    def alive(self, group):
        return [one for one in group if not one.returned and one.fails_at > self.costs["span"] + 1]

    def step(self, group, act=lambda processor: None):
        if group := self.alive(group):
            yield Step(group, act)

    def evaluate(self, nodes, group, free=False):
        """Gives each processor's values, in a step unless it is free."""
        values = {}
        number_cycles(nodes)

        def act(processor):
            values[processor] = [self.value(node, processor) for node in nodes]

        if free:
            for processor in self.alive(group):
                act(processor)
        else:
            yield from self.step(group, act)
        return values

    def store(self, targets, group, values_of):
        def act(processor):
            values = values_of(processor)
            return [(target, self.place(target, processor), value) for target, value in zip(targets, values)]

        yield from self.step(group, act)

    def block(self, body, group):
        for statement in body:
            if group := self.alive(group):
                yield from self.RULES[type(statement)](self, statement, group)

    def scope(self, body, group):
        yield from self.block(body, group)
        yield from self.sync(None, group)

    def sync(self, _, group):
        yield [task for processor in group for task in processor.spawned]

    def assign(self, node, group):
        number_cycles(node.values, node.targets)
        yield from self.store(node.targets, group, lambda one: [self.value(value, one) for value in node.values])

    def declare(self, node, group):
        for processor in group:
            processor.names[node.name] = new_array(node.name, [None] * node.length)
        yield ()

    def test(self, node, group):
        values = yield from self.evaluate([node.test], group)
        return [one for one in values if values[one][0]], [one for one in values if not values[one][0]]

    def if_(self, node, group):
        arms = zip([node.body, node.otherwise], (yield from self.test(node, group)))
        if holds_call(node.body) and holds_call(node.otherwise):
            yield [self.start(self.arm(body, takers)) for body, takers in arms]
        else:
            for body, takers in arms:
                yield from self.block(body, takers)

    def arm(self, body, group):
        earlier = {task for processor in group for task in processor.spawned}
        yield from self.block(body, group)
        yield [task for processor in group for task in processor.spawned if task not in earlier]

    def while_(self, node, group):
        while group := (yield from self.test(node, group))[0]:
            yield from self.block(node.body, group)

    def loop(self, node, group):
        if not node.range:
            names = group[0].names
            started = [Processor((index,), {**names, node.index: Place(node.index, index)}, step)
                       for index, step in self.fails_at.items()]
            return (yield from self.scope(node.body, started))
        ranges = yield from self.evaluate([node.range], group, free=not shared_reads(node.range))
        ranges = {processor: values[0] for processor, values in ranges.items()}
        yield from (self.parfor if node.parallel else self.for_)(node, ranges)

    def parfor(self, node, ranges):
        started = [Processor((*starter.indices, index), {**starter.names, node.index: Place(node.index, index)})
                   for starter, indices in ranges.items() for index in indices]
        if len(started) > MOST_WORK:
            raise TooLong
        yield from self.scope(node.body, started)

    def for_(self, node, ranges):
        task, turn = self.task, 0
        while group := self.alive([one for one in ranges if turn < len(ranges[one])]):
            for processor in group:
                processor.names[node.index] = Place(node.index, ranges[processor][turn])
            before = task.taken
            yield from self.block(node.body, group)
            if task.taken == before:
                yield from self.step(group)
            turn += 1

    def call(self, node, group):
        arguments = yield from self.evaluate(node.arguments, group)
        if not node.spawned:
            return (yield from self.enter(node, arguments))
        for processor, values in arguments.items():
            child = processor.in_new_scope(processor.names)
            processor.spawned.append(self.start(self.enter(node, {child: values})))

    def enter(self, node, arguments):
        frames = {caller: caller.in_new_scope({**self.arrays, "X": cells, "known": Place("known", known),
                                               "data": Place("data", data)})
                  for caller, (cells, known, data) in arguments.items()}
        if node.proc.recursive:
            yield [self.start(self.scope(node.proc.body, [frame])) for frame in frames.values()]
        else:
            yield from self.scope(node.proc.body, list(frames.values()))
        if node.target:
            number_cycles([], [node.target])
            yield from self.store([node.target], list(frames), lambda caller: frames[caller].result)

    def return_(self, node, group):
        for processor, values in (yield from self.evaluate([node.value], group)).items():
            processor.returned, processor.result = True, values

    RULES = {Assign: assign, Declare: declare, If: if_, While: while_, Loop: loop, Call: call, Return: return_,
             Sync: sync}
