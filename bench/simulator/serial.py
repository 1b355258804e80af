"""Prints the seconds that CPython takes on a benchmark's loop or recursion, run serially.

usage: serial.py NAME N
"""
import cmath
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


def spawned_merge_sort(keys):
    def merge(x, a, b, c, d, y, at):
        if b - a < d - c:
            a, b, c, d = c, d, a, b
        if a <= b:
            middle = (a + b) // 2
            key, low, high = x[middle], c, d + 1
            while low < high:
                probe = (low + high) // 2
                if x[probe] < key:
                    low = probe + 1
                else:
                    high = probe
            place = at + middle - a + low - c
            y[place] = key
            merge(x, a, middle - 1, c, low - 1, y, at)
            merge(x, middle + 1, b, low, d, y, place + 1)

    def sort(x, y, low, high):
        if low < high:
            middle = (low + high) // 2
            sort(y, x, low, middle)
            sort(y, x, middle + 1, high)
            merge(x, low, middle, middle + 1, high, y, low)

    sort(keys.copy(), keys, 0, len(keys) - 1)


def spawned_fft(a):
    def fft(x):
        n = len(x)
        if n == 1:
            return [complex(x[0])]
        half = n // 2
        y = fft(x[0::2]) + fft(x[1::2])
        for k in range(half):
            turned = cmath.rect(1, -2 * cmath.pi * k / n) * y[k + half]
            y[k], y[k + half] = y[k] + turned, y[k] - turned
        return y

    fft(a)


def seconds(function, values):
    start = time.perf_counter()
    function(values)
    return time.perf_counter() - start


def main(name, n):
    random.seed(1)
    function = globals()[name.replace("-", "_")]
    values = random.sample(range(n), n) if name.endswith("sort") else random.choices(range(256), k=n)
    times = []
    while len(times) < 3 and sum(times) < 5:
        times.append(seconds(function, values.copy()))
    print(min(times))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
