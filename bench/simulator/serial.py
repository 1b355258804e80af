"""Prints the seconds that CPython takes on a benchmark's loop or recursion, run serially.

usage: serial.py NAME N
"""
import random
import sys
import time


def serial_loop(a):
    for i in range(1, len(a)):
        a[i] = a[i - 1] + a[i]


def three_phase(a, processors=4):
    n = len(a)
    chunks = [range(p * n // processors, (p + 1) * n // processors) for p in range(processors)]
    before = [0]
    for chunk in chunks:
        total = 0
        for i in chunk:
            total = total + a[i]
        before.append(before[-1] + total)
    for chunk, total in zip(chunks, before):
        for i in chunk:
            total = total + a[i]
            a[i] = total


def spawned_sum(a):
    def total(low, high):
        if low == high:
            return a[low]
        middle = (low + high) // 2
        left = total(low, middle)
        right = total(middle + 1, high)
        return left + right

    total(0, len(a) - 1)


def spawned_quicksort(a):
    def quicksort(low, high):
        if low < high:
            pivot, place = a[high], low
            for i in range(low, high):
                if a[i] < pivot:
                    a[i], a[place], place = a[place], a[i], place + 1
            a[high], a[place] = a[place], a[high]
            quicksort(low, place - 1)
            quicksort(place + 1, high)

    quicksort(0, len(a) - 1)


def seconds(function, values):
    start = time.perf_counter()
    function(values)
    return time.perf_counter() - start


def main(name, n):
    random.seed(1)
    function = globals()[name.replace("-", "_")]
    values = random.sample(range(n), n) if function is spawned_quicksort else random.choices(range(256), k=n)
    print(min(seconds(function, values.copy()) for _ in range(3)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
