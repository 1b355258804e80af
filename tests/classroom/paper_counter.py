"""Answers a quiz question as a student would: from the listing, the given values and the rules on the paper.

It shares no code with the simulator. The comments name the paper's rules. A block runs as a generator of steps, and a
step is a list of (processor, action) pairs; an action reads memory and gives the writes to make.
"""
import collections
import math
import re

BUILT_IN = {"lg": lambda x: math.log2(x) if x else 0, "ceil": math.ceil, "floor": math.floor, "min": min, "max": max,
            "nil": -1}
Line = collections.namedtuple("Line", "number text body")


class OpeningTest(list):
    """The step of an `if` that opens an arm."""


class Variable:
    def __init__(self, owner, value, is_data):
        self.owner, self.value, self.is_data = owner, value, is_data


class Processor:
    def __init__(self, starter=None, **indices):
        self.starter, self.has_returned, self.result = starter, False, None
        self.variables = {name: Variable(self, value, False) for name, value in indices.items()}

    def find(self, name):
        return self.variables.get(name) or (self.starter and self.starter.find(name))


def parse(listing):
    stack = [(-1, [])]
    for number, text in enumerate(listing):
        depth = len(text) - len(text.lstrip())
        while depth <= stack[-1][0]:
            stack.pop()
        stack[-1][1].append(Line(number, text.strip(), []))
        stack.append((depth, stack[-1][1][-1].body))
    return stack[0][1]


def split(text):
    """At the commas outside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def side_by_side(runs):
    """Branches: each takes its own next step, and opening tests come first."""
    waiting = {run: step for run in runs if (step := next(run, None))}
    while waiting:
        due = [run for run, step in waiting.items() if isinstance(step, OpeningTest)]
        yield (OpeningTest if due else list)(pair for run in due or waiting for pair in waiting[run])
        for run in due or list(waiting):
            waiting[run] = next(run, None)
            if not waiting[run]:
                del waiting[run]


class Counter:
    def __init__(self, listing, given, model):
        self.model, self.needs = model, 0
        self.arrays = {name: list(value) for name, value in given.items() if isinstance(value, list)}
        self.known = {name: value for name, value in given.items() if name not in self.arrays}
        self.procedures, self.reads, self.saw_data = {}, [], False
        self.work, self.states = 0, []
        for step in self.block(parse(listing), [Processor()]):
            self.take(step)

    def weakest_model(self):
        return ["EREW", "CREW", "CRCW-common", "none"][self.needs]

    def take(self, step):
        """Costs and Conflicts."""
        self.reads, writes = [], collections.defaultdict(list)
        for processor, action in step:
            for cycle, (cell, value) in enumerate(action(processor) or []):
                writes[cycle, cell].append(value)
        if len(set(self.reads)) < len(self.reads):
            self.needs = max(self.needs, 1)
        for (_, cell), values in sorted(writes.items(), key=lambda item: item[0][0]):
            if len(values) > 1:
                self.needs = max(self.needs, 2 if len(set(values)) == 1 else 3)
            value = {"CRCW-sum": sum, "CRCW-min": min, "CRCW-max": max}.get(self.model, lambda all: all[0])(values)
            if isinstance(cell, Variable):
                cell.value = value
            else:
                self.arrays[cell[0]][cell[1]] = value
        self.work += len(step)
        self.states.append({name: list(cells) for name, cells in self.arrays.items()})

    def value(self, text, processor, place):
        """Notation and Shared cells. `place` tells the reads in this text from all others in the program."""
        def read(at, name, index=None):
            variable = processor.find(name)
            if index is None and not variable:
                return self.known[name]
            self.saw_data |= index is not None or variable.is_data
            if index is not None or (variable.is_data and variable.owner is not processor):
                self.reads.append((place, at, variable or (name, index)))
            return variable.value if variable else self.arrays[name][index]

        def mark(found):
            if found[1] in {*BUILT_IN, "if", "then", "else", "and", "or", "not", "div", "mod"}:
                return found[0]
            return f"read({found.start()}, '{found[1]}'" + (", " if found[2] else ")")

        text = re.sub(r"([A-Za-z]\w*)(\[?)", mark, re.sub(r"lg (\w+)", r"lg(\1)", text))
        text = re.sub(r"^if (.*) then (.*) else (.*)", r"(\2) if (\1) else (\3)", text)
        for ours, pythons in [("]", ")"), ("^", "**"), (" div ", " // "), (" mod ", " % ")]:
            text = text.replace(ours, pythons)
        return int(eval(text, {**BUILT_IN, "read": read}))

    def block(self, lines, processors, is_arm=False):
        for at, line in enumerate(lines):
            processors = [processor for processor in processors if not processor.has_returned]
            word, _, rest = line.text.rstrip(":").partition(" ")
            if not processors or word in ("elif", "else", "input", "param", "sync"):
                continue
            if word == "if":
                yield from self.branch(lines[at:], processors, is_arm and at == 0)
            elif "spawn " in line.text:
                yield from self.spawn(lines[at:], processors)
                return
            elif word in ("for", "parfor", "while", "output", "array", "proc", "return"):
                yield from getattr(self, "run_" + word)(line, rest, processors) or []
            elif re.match(r"(\w+ := )?(\w+)\(", line.text) and line.text.split("(")[0].split()[-1] in self.procedures:
                yield from self.call(line, processors)
            else:
                yield from self.assign(line, processors)

    def run_output(self, line, rest, processors):
        for name, size in re.findall(r"(\w+)\[([^\]]*)\]", rest):
            self.arrays[name] = [0] * self.value(size, processors[0], line.number)

    run_array = run_output

    def run_proc(self, line, rest, _):
        name, *parameters = re.findall(r"\w+", rest)
        self.procedures[name] = (parameters, line.body)

    def assign(self, line, processors):
        """Steps."""
        if "[:]" in line.text:
            cells = len(self.arrays[line.text.split("[")[0]])
            processors = [Processor(each, cell=k) for each in processors for k in range(cells)]
        targets, values = (split(side) for side in line.text.replace("[:]", "[cell]").split(":="))

        def action(processor):
            self.saw_data = False
            results = [self.value(text, processor, (line.number, k)) for k, text in enumerate(values)]
            writes = []
            for target, result in zip(targets, results):
                name, _, index = target.partition("[")
                if index:
                    writes.append(((name, self.value(index[:-1], processor, (line.number, target))), result))
                elif (outer := processor.find(name)) and outer.owner is not processor:
                    outer.is_data = True
                    writes.append((outer, result))
                else:
                    processor.variables[name] = Variable(processor, result, self.saw_data)
            return writes

        yield [(processor, action) for processor in processors]

    def test(self, line, processors, kind=list):
        passed, condition = [], line.text.rstrip(":").split(" ", 1)[1]

        def action(processor):
            if self.value(condition, processor, line.number):
                passed.append(processor)

        yield kind((processor, action) for processor in processors)
        return passed

    def branch(self, lines, processors, opens_arm):
        """Branches."""
        passed = yield from self.test(lines[0], processors, OpeningTest if opens_arm else list)
        others = [processor for processor in processors if processor not in passed]
        arms = [self.block(lines[0].body, passed, True)]
        following = lines[1].text if len(lines) > 1 and others else ""
        if following.startswith("elif"):
            arms.append(self.branch(lines[1:], others, True))
        elif following.startswith("else"):
            arms.append(self.block(lines[1].body, others, True))
        for step in side_by_side(arms):
            yield step if opens_arm else list(step)

    def run_while(self, line, _, processors):
        while processors and (processors := (yield from self.test(line, processors))):
            yield from self.block(line.body, processors)

    def header(self, line, rest, processors):
        """Loops: gives each processor's values of the indices, and takes a step only if it reads a shared cell."""
        tuples = {}

        def action(processor):
            tuples[processor] = [{}]
            for k, part in enumerate(split(rest)):
                name, first, way, last, step = re.fullmatch(r"(\w+) in (.*) (\.\.|downto) (.*?)(?: by (.*))?", part).groups()
                first, last, step = (self.value(text, processor, (line.number, k, text)) for text in (first, last, step or "1"))
                values = range(first, last + 1, step) if way == ".." else range(first, last - 1, -step)
                tuples[processor] = [{**outer, name: value} for outer in tuples[processor] for value in values]

        self.reads = []
        for processor in processors:
            action(processor)
        if self.reads:
            yield [(processor, action) for processor in processors]
        return tuples

    def run_parfor(self, line, rest, processors):
        tuples = yield from self.header(line, rest, processors)
        yield from self.block(line.body, [Processor(each, **indices) for each in processors for indices in tuples[each]])

    def run_for(self, line, rest, processors):
        """Loops."""
        tuples = yield from self.header(line, rest, processors)
        for turn in range(max(map(len, tuples.values()))):
            turning = [processor for processor in processors if turn < len(tuples[processor])]
            for processor in turning:
                processor.variables.update({name: Variable(processor, value, False) for name, value in tuples[processor][turn].items()})
            before = len(self.states)
            yield from self.block(line.body, turning)
            if len(self.states) == before:
                yield [(processor, lambda _: None) for processor in turning]

    def enter(self, line, processors):
        """Calls: the step of the call itself."""
        name, arguments = re.search(r"(\w+)\((.*)\)", line.text).groups()
        parameters, body = self.procedures[name]
        callees = []

        def action(processor):
            values = [self.value(text, processor, (line.number, k)) for k, text in enumerate(split(arguments))]
            callees.append(Processor(**dict(zip(parameters, values))))

        yield [(processor, action) for processor in processors]
        return callees, body

    def finish(self, line, processors, callees, body):
        yield from self.block(body, callees)
        if ":=" in line.text:
            for processor, callee in zip(processors, callees):
                processor.variables[line.text.split()[0]] = Variable(processor, callee.result, True)
            yield [(processor, lambda _: None) for processor in processors]

    def call(self, line, processors):
        yield from self.finish(line, processors, *(yield from self.enter(line, processors)))

    def spawn(self, lines, processors):
        """Spawns."""
        call = self.finish(lines[0], processors, *(yield from self.enter(lines[0], processors)))
        sync = next((at for at, line in enumerate(lines) if line.text == "sync"), len(lines))
        yield from side_by_side([call, self.block(lines[1:sync], processors)])
        yield from self.block(lines[sync:], processors)

    def run_return(self, line, rest, processors):
        def action(processor):
            processor.result, processor.has_returned = self.value(rest, processor, line.number), True

        yield [(processor, action) for processor in processors]


def answer(question):
    """The answer to one question of a paper, from its Markdown."""
    listing = re.findall(r"^    [ \d]\d  (.*)$", question, re.M)
    parts = split(re.search(r"runs with `(.*)`", question)[1])
    model = next((part.split()[1] for part in parts if part.startswith("model ")), None)
    given = {name: eval(value) for name, _, value in (part.partition(" = ") for part in parts) if value}
    counter = Counter(listing, given, model)
    if state := re.search(r"What does `(\w+)` hold after step (\d+)", question):
        return str(counter.states[int(state[2]) - 1][state[1]])
    return counter.weakest_model() if "weakest" in question else f"work {counter.work}, span {len(counter.states)}"
