"""What the text alone decides: the variable that a name means, each read's cycle, and which accesses are shared."""
import itertools
from collections import ChainMap
from dataclasses import dataclass

from nodes import (Assert, Assign, Call, Cell, Declare, Do, For, If, Name, Parfor, Phase, Range, Return, Slice,
                   SliceAssign, Spawn, Sync, Undecided, While, find, parts)


@dataclass(eq=False)
class Variable:
    """It holds a value or an array. The top level is level 0, a procedure 1, and each parfor is one deeper."""

    text: str
    level: int
    is_cell: bool = False  # shared wherever it is used


class Resolver:
    def __init__(self, program):
        self.program, self.serial = program, itertools.count()
        self.names = ChainMap()
        self.own = self.names.maps[0]  # of the innermost parfor or procedure
        self.level, self.line, self.in_proc = 0, 0, False
        for name, default in program.params:
            self.read(default)
            self.new(name)
        for name in find(Name, program.inputs):
            self.assigned(name)
        header = dict(self.own)
        program.arrays = self.block(program.arrays)
        self.scalars = {text: Variable(text, 0) for text in program.outputs if text not in self.own}
        self.own.update(self.scalars)
        arrays = [name for one in program.arrays + program.body if isinstance(one, Declare) for name in one.names]
        program.body = self.block(program.body)
        self.outputs = {text: self.own[text] for text in program.outputs}
        self.names, self.in_proc = ChainMap({name.text: name.variable for name in arrays}, self.scalars, header), True
        for name, proc in program.procs.items():
            proc.body = self.deeper(find(Name, proc.parameters), proc.body)
            proc.recursive = name in self.called_from(proc)

    def called_from(self, proc):
        reached, waiting = set(), [proc]
        while waiting:
            names = {call.proc for call in find(Call, waiting.pop())} - reached
            reached |= names
            waiting += [self.program.procs[name] for name in names & self.program.procs.keys()]
        return reached

    def new(self, name, names=None):
        name.variable = (self.own if names is None else names)[name.text] = Variable(name.text, self.level)

    def mean(self, name):
        if name.text not in self.names:
            raise Undecided(f"`{name.text}` is unknown")
        name.variable = self.names[name.text]
        name.variable.is_cell |= self.in_proc and name.variable is self.scalars.get(name.text)

    def assigned(self, target, let=False):
        if isinstance(target, Cell):
            self.read(parts(target))
        elif target.text not in self.names:
            self.new(target)
        elif let:
            self.new(target, self.names.maps[0])
        else:
            self.mean(target)

    def read(self, tree):
        for one in find((Name, Cell, Call), tree):
            if isinstance(one, Name):
                self.mean(one)
            if isinstance(one, Call) and one.proc not in self.program.procs:
                raise Undecided(f"`{one.proc}` is unknown")
            one.cycle = self.line, next(self.serial)

    def block(self, body, indices=()):
        """Gives the statements without their `phase` headers, which change no result."""
        self.names = self.names.new_child()
        for index in indices:
            self.new(index, self.names.maps[0])
        for statement in body:
            self.statement(statement)
        self.names = self.names.parents
        return [part for one in body for part in (one.body if isinstance(one, Phase) else [one])]

    def deeper(self, names, body):
        outside = self.names, self.own, self.level
        self.own, self.level = {}, self.level + 1
        self.names = self.names.new_child(self.own)
        body = self.block(body, names)
        self.names, self.own, self.level = outside
        return body

    def statement(self, node):
        self.line = node.line
        match node:
            case Assign() | Spawn():
                self.read(node.call if isinstance(node, Spawn) else node.values)
                for target in node.targets:
                    self.assigned(target, isinstance(node, Assign) and node.let)
            case Declare():
                self.read(node.ranges)
                for name in node.names:
                    self.new(name)
            case If():
                self.read(node.test)
                node.body, node.otherwise = self.block(node.body), self.block(node.otherwise)
            case While() | Phase():
                self.read(getattr(node, "test", 0))
                node.body = self.block(node.body)
            case For():
                self.read(node.range)
                node.body = self.block(node.body, [node.index])
            case Parfor():
                self.read(node.ranges)
                node.body = self.deeper(node.names, node.body)
            case SliceAssign():
                self.read(node.slices)
                node.body = self.deeper(node.names + [node.position], node.body)
            case _:
                self.read(node)


@dataclass(frozen=True)
class Awaited:
    """The fact that a spawned call may still assign the variable."""

    variable: Variable


class Version:
    """The top level, or a procedure for one combination of known and data arguments.

    The facts at a line are a set: the variables that some path to it makes data, and the Awaited ones.
    """

    def __init__(self, program, versions, level):
        self.program, self.versions, self.level = program, versions, level
        self.shared = set()  # of Names
        self.callees = {}  # the Version for each Call
        self.returns_data = False

    def is_shared(self, node):
        return isinstance(node, Cell) or node in self.shared or node.variable.is_cell

    def is_data(self, tree, facts):
        match tree:
            case Name():
                if tree.variable in facts and tree.variable.level < self.level:
                    self.shared.add(tree)
                return tree.variable in facts or tree.variable.is_cell
            case Call():
                key = tree.proc, tuple(self.is_data(one, facts) for one in tree.arguments)
                self.callees[tree] = self.versions.setdefault(key, Version(self.program, self.versions, 1))
                return self.callees[tree].returns_data
            case Range():
                return [self.is_data(one, facts) for one in (tree.first, tree.stride, tree.last)][:2] != [False] * 2
        found = [self.is_data(part, facts) for part in parts(tree)]
        return isinstance(tree, Cell) or (any(found) and not isinstance(tree, Slice))

    def block(self, body, facts):
        for statement in body:
            facts = self.statement(statement, facts)
        return facts

    def statement(self, node, facts):
        match node:
            case Assign():
                data = [self.is_data(value, facts) for value in node.values]
                return self.assign(node.targets, data * len(node.targets), facts)
            case Spawn():
                facts = self.assign(node.targets, [self.is_data(node.call, facts)], facts)
                return facts | {Awaited(one.variable) for one in node.targets if isinstance(one, Name)}
            case Sync():
                return {one for one in facts if not isinstance(one, Awaited) or one.variable.level < self.level}
            case If():
                self.is_data(node.test, facts)
                return self.block(node.body, facts) | self.block(node.otherwise, facts)
            case While():
                return self.loop(node.test, node.body, facts)
            case For():
                index = node.index.variable
                return self.loop(0, node.body, facts | {index} if self.is_data(node.range, facts) else facts)
            case Parfor():
                data = [name.variable for name, one in zip(node.names, node.ranges) if self.is_data(one, facts)]
                return self.parfor(node.body, set(data), facts)
            case SliceAssign():
                self.is_data(node.slices, facts)
                return self.parfor(node.body, set(), facts)
            case Return():
                self.returns_data |= self.is_data(node.values, facts)
                return set()
            case Assert() | Declare() | Do():
                self.is_data(node, facts)
        return facts

    def assign(self, targets, data, facts):
        self.is_data([one for one in targets if isinstance(one, Cell)], facts)
        for target, is_data in zip(targets, data):
            if isinstance(target, Name):
                variable = target.variable
                variable.is_cell |= Awaited(variable) in facts
                if variable.level < self.level:
                    self.shared.add(target)
                else:
                    facts = facts | {variable} if is_data else facts - {variable}
        return facts

    def loop(self, test, body, facts):
        while True:
            self.is_data(test, facts)
            after = self.block(body, facts)
            if after <= facts:
                return facts
            facts = facts | after

    def parfor(self, body, indices, facts):
        targets = [one for statement in find((Assign, Spawn), body) for one in statement.targets]
        facts = facts | {one.variable for one in targets if isinstance(one, Name) and one.variable.level <= self.level}
        self.level += 1
        self.block(body, facts | indices)
        self.level -= 1
        return facts


def analyse(program):
    """Gives the top level's Version, and the outputs' Variables."""
    outputs, versions = Resolver(program).outputs, {}
    top = Version(program, versions, 0)
    names = find(Name, [program.body, list(program.procs.values())])

    def findings():
        return [one.returns_data for one in versions.values()], [name.variable.is_cell for name in names]

    before = None
    while before != (before := findings()):
        top.block(program.body, {one.name.variable for one in program.inputs if not one.size})
        for (name, data), version in list(versions.items()):
            proc = program.procs[name]
            version.block(proc.body, {one.name.variable for one, is_data in zip(proc.parameters, data) if is_data})
    return top, outputs
