"""The one clock: it takes the steps of all tasks together, counts them, and judges their accesses by brute force.

A task is a generator. It yields its next Step, or a list of the tasks that it waits for.
"""
from collections import defaultdict, namedtuple
from dataclasses import dataclass

from nodes import Undecided

WEAK_MODELS = ["EREW", "CREW", "CRCW-common"]
MOST_WORK = 30_000
MOST_PAIRS = 500_000


class Stop(Exception):
    """The run ends early. Each argument is a result that the contract allows."""


@dataclass(eq=False)
class Place:
    """A cell or a variable. A cell's value is None until it is written."""

    name: str
    value: object = None
    home: object = None  # the same for the cells of one array
    index: int = 0


@dataclass(eq=False)
class Task:
    steps: object
    next: object = ()
    done: bool = False


@dataclass(eq=False)
class SpawnedCall:
    line: int
    step: int
    task: Task = None
    synced: float = float("inf")  # the last step before its `sync` completed


# `moves` holds a function for each processor that takes the step.
Step = namedtuple("Step", "moves")
# Cycles sort as they happen: (0, a read's place in the text), then (1, k) for the k-th writes.
# `calls` are the spawned calls that hold the access.
Access = namedtuple("Access", "step cycle line writes value calls")


def add(values):
    return tuple(map(add, zip(*values))) if isinstance(values[0], tuple) else sum(values)


def unordered_by(one, other):
    """The spawned calls that hold one access, and were not yet synced at the other."""
    return [call for inside, outside in [(one, other), (other, one)] for call in inside.calls - outside.calls
            if call.step < outside.step <= call.synced]


def described(access):
    return {"step": access.step, "line": access.line, "access": "write" if access.writes else "read"}


class Clock:
    def __init__(self, model, garbage, processors):
        self.model, self.garbage, self.processors = model, garbage, processors
        self.now = self.work = self.cycles = self.weakest = self.pairs = 0
        self.active, self.tasks, self.spawns = [], [], 0
        self.accesses, self.private = None, None  # of the step that is being taken
        self.past = defaultdict(set)

    def start(self, steps):
        self.tasks.append(Task(steps))
        return self.tasks[-1]

    def run(self):
        while moves := self.next_moves():
            self.take(moves)
        peak = max(self.active, default=0)
        time = sum(-(-active // (self.processors or peak)) for active in self.active)
        return {"work": self.work, "span": self.now, "cycles": self.cycles, "peak": peak, "time": time,
                "cost": time * (self.processors or peak), "weakest_model": (WEAK_MODELS + [self.model])[self.weakest]}

    def next_moves(self):
        while ready := [task for task in self.tasks
                        if not isinstance(task.next, Step) and all(other.done for other in task.next)]:
            for task in ready:
                task.next = next(task.steps, None)
                task.done = task.next is None
            self.tasks = [task for task in self.tasks if not task.done]
        moves = []
        for task in self.tasks:
            if isinstance(task.next, Step):
                moves += task.next.moves
                task.next = ()
        return moves

    # What a move can do

    def read(self, place, position, processor):
        if self.accesses is not None:
            access = Access(self.now, (0, position), position[0], False, None, processor.calls)
            self.accesses[access.cycle, place].append((processor.indices, access))

    def write(self, place, k, line, value, processor):
        access = Access(self.now, (1, k), line, True, value, processor.calls)
        self.accesses[access.cycle, place].append((processor.indices, access))

    def write_privately(self, place, value):
        self.private.append((place, value))

    # A step

    def take(self, moves):
        self.now, self.work = self.now + 1, self.work + len(moves)
        if self.work > MOST_WORK:
            raise Undecided("too much work")
        self.accesses, self.private, errors = defaultdict(list), [], []
        for move in moves:
            try:
                move()
            except Stop as stop:
                errors += stop.args
        if errors:
            raise Stop(*errors)
        groups = {key: [access for _, access in sorted(pairs, key=lambda pair: pair[0])]
                  for key, pairs in sorted(self.accesses.items(), key=lambda item: item[0][0])}
        self.accesses = None
        self.check_garbage_and_conflicts(groups)
        if self.spawns:
            self.check_races(groups)
        self.active.append(len(moves))
        self.cycles += max(1, len({cycle for cycle, _ in groups}))
        for place, value in self.private:
            place.value = value
        for (_, place), group in groups.items():
            if group[0].writes:
                place.value = self.winner([access.value for access in group])

    def winner(self, values):
        """The values are in the order of their writers' indices."""
        if self.model == "CRCW-arbitrary" and len(set(values)) > 1:
            raise Undecided("the seed picks a winner")
        return {"CRCW-sum": add, "CRCW-min": min, "CRCW-max": max}.get(self.model, lambda _: values[0])(values)

    def check_garbage_and_conflicts(self, groups):
        reads = {key: group for key, group in groups.items() if not group[0].writes}
        if self.garbage:
            self.refuse("garbage-read", {key: group for key, group in reads.items() if key[1].value is None})
        needs = {key: self.need(group) for key, group in groups.items() if len(group) > 1}
        refused = [key for key, need in needs.items() if self.model in WEAK_MODELS[:need]]
        self.refuse("concurrent-read", {key: groups[key] for key in refused if key in reads})
        self.refuse("concurrent-write", {key: groups[key] for key in refused})
        self.weakest = max([self.weakest, *needs.values()])

    def need(self, group):
        """How many of the weak models would not give the same run."""
        if not group[0].writes:
            return 1
        values = [access.value for access in group]
        return 2 if len(set(values)) == 1 and self.winner(values) == values[0] else 3

    def refuse(self, kind, groups):
        """The first cycle, and there the first cell. The contract puts no order on two arrays."""
        firsts = {}
        for cycle, place in sorted(groups, key=lambda key: (key[0], key[1].index)):
            if cycle == next(iter(groups))[0]:
                line = min(access.line for access in groups[cycle, place])
                firsts.setdefault(place.home or place, self.violation(kind, place, line))
        if firsts:
            raise Stop(*firsts.values())

    def violation(self, kind, place, line, **more):
        return {"status": "violation",
                "violations": [{"kind": kind, "step": self.now, "line": line, "cell": place.name, **more}]}

    def check_races(self, groups):
        """Every access is set against every one at its cell that is no later."""
        for cycle in sorted({cycle for cycle, _ in groups}):
            found = []
            for (_, place), group in [item for item in groups.items() if item[0][0] == cycle]:
                self.past[place].update(group)
                for later in set(group):
                    found += [race for earlier in self.past[place] for race in self.races(place, earlier, later)]
            if found:
                raise Stop(*found)

    def races(self, place, earlier, later):
        self.pairs += 1
        if self.pairs > MOST_PAIRS:
            raise Undecided("too many pairs of accesses")
        calls = unordered_by(earlier, later) if earlier.writes or later.writes else []
        if calls and earlier.writes and later.writes:
            equal = earlier.value == later.value
            if self.model == "CRCW-arbitrary" or (self.model == "CRCW-common" and equal):
                self.weakest = max(self.weakest, 2 if equal else 3)
                return []
        both = {"earlier": described(earlier), "later": described(later)}
        return [self.violation("race", place, later.line, race={**both, "spawn": {"line": call.line}})
                for call in calls]
