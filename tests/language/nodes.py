"""The tree of a program, which parse.py makes, sharing.py annotates and reference.py runs."""
from dataclasses import dataclass, fields, is_dataclass

node = dataclass(eq=False)


class Undecided(Exception):
    """The reference has no answer: the program is too long, or goes beyond the part of the language that it knows."""


@node
class Name:
    text: str
    variable = None
    cycle = None


@node
class Cell:
    array: Name
    index: object
    cycle = None


@node
class Range:
    first: object
    last: object
    stride: object = 1


@node
class Slice:
    array: Name
    range: Range  # None for all of it


@node
class Operation:
    sign: str
    operands: list


@node
class Call:
    proc: str
    arguments: list


@node
class Assign:
    line: int
    values: list
    targets: list
    let: bool = False


@node
class SliceAssign:
    """A parfor whose body has `names[k][position]` where the text has `slices[k]`."""

    line: int
    slices: list
    names: list
    position: Name
    body: list


@node
class Declare:
    line: int
    ranges: list
    names: list


@node
class If:
    line: int
    test: object
    body: list
    otherwise: list


@node
class While:
    line: int
    test: object
    body: list


@node
class For:
    line: int
    range: Range
    index: Name
    body: list


@node
class Parfor:
    line: int
    ranges: list  # empty for `processors`
    names: list
    body: list


@node
class Phase:
    line: int
    body: list


@node
class Do:
    line: int
    call: Call


@node
class Spawn:
    line: int
    call: Call
    targets: list


@node
class Return:
    line: int
    values: list


@node
class Sync:
    line: int


@node
class Assert:
    """Also stands for `print`, as an assertion that holds."""

    line: int
    test: object


@node
class Parameter:
    """`name`, `name[size]` or `name[first..size]`. Inputs are written in the same way."""

    name: Name
    first: int = None
    size: Name = None


@node
class Proc:
    parameters: list
    body: list
    recursive = False


@node
class Program:
    settings: dict  # "model" and "memory"
    params: list  # of (Name, default)
    inputs: list
    arrays: list  # the Declares among the outputs
    outputs: list  # of texts
    procs: dict
    body: list


def parts(tree):
    if isinstance(tree, list):
        return tree
    return [getattr(tree, field.name) for field in fields(tree)] if is_dataclass(tree) else []


def find(kind, tree):
    """From left to right, and inner ones first."""
    found = [one for part in parts(tree) for one in find(kind, part)]
    return found + [tree] if isinstance(tree, kind) else found
