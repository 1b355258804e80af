"""Reads the plain spelling of the language, with arrays of one dimension. Anything else is Undecided."""
import re

from nodes import (Assert, Assign, Call, Cell, Declare, Do, For, If, Name, Operation, Parameter, Parfor, Phase, Proc,
                   Program, Range, Return, Slice, SliceAssign, Spawn, Sync, Undecided, While, find)

TOKEN = re.compile(r'"[^"]*"|\w+|:=|\.\.|[<>=!]=|<<|>>|#.*|\S')
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
LEVELS = [["or"], ["and"], ["not"], COMPARISONS, ["|"], ["xor"], ["&"], ["<<", ">>"], ["+", "-"],
          ["*", "/", "div", "mod"]]
FUNCTIONS = ["min", "max", "abs", "len", "lg", "floor", "ceil"]
CONSTANTS = {"true": 1, "false": 0, "nil": -1}


class Line:
    def __init__(self, number, text):
        self.number, self.margin = number, len(text) - len(text.lstrip())
        self.tokens = [token for token in TOKEN.findall(text) if not token.startswith("#")]

    def next(self):
        return self.tokens[0] if self.tokens else ""

    def take(self, *choices):
        return self.tokens.pop(0) if self.next() in choices else None

    def expect(self, token):
        if not self.take(token):
            raise Undecided(f"line {self.number} needs `{token}`")

    def name(self):
        if not self.next().isidentifier():
            raise Undecided(f"line {self.number} needs a name")
        return Name(self.tokens.pop(0))

    def several(self, read, closer=None):
        items = [] if self.next() == closer else [read()]
        while self.take(","):
            items.append(read())
        if closer:
            self.expect(closer)
        return items

    def expression(self):
        if not self.take("if"):
            return self.binary(0)
        operands = [self.expression()]
        for word in "then", "else":
            self.expect(word)
            operands.append(self.expression())
        return Operation("if", operands)

    def binary(self, level):
        if level == len(LEVELS):
            return self.power()
        if LEVELS[level] == ["not"] and self.take("not"):
            return Operation("==", [self.binary(level), 0])
        left = self.binary(level + 1)
        while sign := self.take(*LEVELS[level]):
            left = Operation(sign, [left, self.binary(level + 1)])
            if sign in COMPARISONS:
                break
        return left

    def power(self):
        if self.take("-"):
            return Operation("-", [0, self.power()])
        base = self.atom()
        return Operation("^", [base, self.power()]) if self.take("^") else base

    def atom(self):
        if self.next().isdigit():
            return int(self.tokens.pop(0))
        if word := self.take(*CONSTANTS):
            return CONSTANTS[word]
        if self.take("("):
            fields = self.several(self.expression, ")")
            return Operation(",", fields) if len(fields) > 1 else fields[0]
        name = self.name()
        if self.take("("):
            return (Operation if name.text in FUNCTIONS else Call)(name.text, self.several(self.expression, ")"))
        if name.text == "lg":
            return Operation("lg", [self.power()])
        return self.subscript(name) if self.take("[") else name

    def subscript(self, array):
        index = None if self.take(":") else self.range()
        self.expect("]")
        return Slice(array, index) if index is None or isinstance(index, Range) else Cell(array, index)

    def range(self):
        """Or a lone expression."""
        first = self.expression()
        if self.take("downto"):
            return Range(first, self.expression(), -1)
        if not self.take(".."):
            return first
        return Range(first, self.expression(), self.expression() if self.take("by") else 1)

    def index(self):
        name = self.name()
        self.expect("in")
        indices = None if self.take("processors") else self.range()
        if indices is not None and not isinstance(indices, Range):
            raise Undecided("a loop over cells")
        return name, indices

    def parameter(self):
        name = self.name()
        if not self.take("["):
            return Parameter(name)
        first = self.atom() if self.next().isdigit() else None
        self.take("..")
        size = self.name()
        self.expect("]")
        return Parameter(name, first, size)

    def declare(self, arrays):
        ranges = [one.range if isinstance(one, Slice) else Range(0, Operation("-", [one.index, 1])) for one in arrays]
        return Declare(self.number, ranges, [one.array for one in arrays])

    def simple_statement(self):
        if self.take("sync"):
            return Sync(self.number)
        if self.take("print"):
            self.tokens = []
            return Assert(self.number, 1)
        if self.take("assert"):
            return Assert(self.number, self.expression())
        if self.take("return"):
            return Return(self.number, [self.expression()] if self.tokens else [])
        if self.take("array"):
            return self.declare(self.several(self.atom))
        if self.take("spawn"):
            return Spawn(self.number, self.atom(), [])
        let = bool(self.take("let"))
        targets = self.several(self.atom)
        if isinstance(targets[0], Call):
            return Do(self.number, targets[0])
        self.expect(":=")
        if self.take("spawn"):
            return Spawn(self.number, self.atom(), targets)
        assign = Assign(self.number, self.several(self.expression), targets, let)
        return over_slices(assign) if isinstance(targets[0], Slice) else assign


def over_slices(assign):
    if find(Call, assign):
        raise Undecided("a call in an assignment to a slice")
    slices = []

    def by_cell(tree):
        if isinstance(tree, Slice):
            slices.append(tree)
            return Cell(Name(f"slice {len(slices)}"), Name("the position"))
        return Operation(tree.sign, list(map(by_cell, tree.operands))) if isinstance(tree, Operation) else tree

    body = Assign(assign.line, list(map(by_cell, assign.values)), list(map(by_cell, assign.targets)))
    names = [Name(f"slice {k + 1}") for k in range(len(slices))]
    return SliceAssign(assign.line, slices, names, Name("the position"), [body])


class Parser:
    def __init__(self, text):
        lines = [Line(number, line) for number, line in enumerate(text.splitlines(), 1)]
        self.lines = [line for line in lines if line.tokens]
        self.program = Program({}, [], [], [], [], {}, [])

    def top_level(self, line):
        program = self.program
        if word := line.take("model", "memory"):
            program.settings[word], line.tokens = "".join(line.tokens), []
        elif line.take("param"):
            name = line.name()
            line.expect("=")
            program.params.append((name, line.expression()))
        elif line.take("input"):
            program.inputs += line.several(line.parameter)
        elif line.take("output"):
            outputs = line.several(line.atom)
            program.arrays.append(line.declare([one for one in outputs if not isinstance(one, Name)]))
            program.outputs += [getattr(one, "array", one).text for one in outputs]
        elif line.take("proc"):
            name = line.name()
            line.expect("(")
            program.procs[name.text] = Proc(line.several(line.parameter, ")"), self.body(line))
        else:
            return self.statement(line)
        return None

    def block(self, margin, read):
        statements = []
        while self.lines and self.lines[0].margin == margin:
            line = self.lines.pop(0)
            statements.append(read(line))
            if line.tokens:
                raise Undecided(f"line {line.number} goes on")
        return [one for one in statements if one]

    def body(self, line):
        line.expect(":")
        if line.tokens:
            return [self.statement(line)]
        if not self.lines or self.lines[0].margin <= line.margin:
            raise Undecided(f"line {line.number} has no body")
        return self.block(self.lines[0].margin, self.statement)

    def statement(self, line):
        if line.take("if"):
            return self.if_(line)
        if line.take("while"):
            return While(line.number, line.expression(), self.body(line))
        if line.take("for"):
            name, indices = line.index()
            return For(line.number, indices, name, self.body(line))
        if line.take("parfor"):
            return self.parfor(line, line.several(line.index))
        if line.take("phase"):
            line.tokens.pop(0)
            return Phase(line.number, self.body(line))
        return line.simple_statement()

    def if_(self, line):
        node = If(line.number, line.expression(), self.body(line), [])
        if self.lines and self.lines[0].margin == line.margin and (word := self.lines[0].take("elif", "else")):
            line = self.lines.pop(0)
            node.otherwise = [self.if_(line)] if word == "elif" else self.body(line)
        return node

    def parfor(self, line, indices):
        node = Parfor(line.number, [], [], [])
        while indices and not {one.text for one in find(Name, indices[0][1])} & {one.text for one in node.names}:
            name, values = indices.pop(0)
            node.names.append(name)
            node.ranges += [values] if values else []
        node.body = [self.parfor(line, indices)] if indices else self.body(line)
        return node


def parse(text):
    parser = Parser(text)
    parser.program.body = parser.block(0, parser.top_level)
    if parser.lines:
        raise Undecided(f"line {parser.lines[0].number} is oddly indented")
    return parser.program
