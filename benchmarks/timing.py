"""Time contenders in turns, so that a busy moment slows them all alike, and print Markdown tables."""

import statistics
import time
import tracemalloc

SETTLE = 0.15  # seconds for the last contender's BLAS threads to stop spinning


def in_turns(*contenders, rounds=3):
    """Each one's median seconds for a call."""
    samples = [[] for _ in contenders]
    for _ in range(rounds):
        for call, times in zip(contenders, samples, strict=True):
            time.sleep(SETTLE)
            turn_ends = time.perf_counter() + 0.05
            while True:
                start = time.perf_counter()
                call()
                times.append(time.perf_counter() - start)
                if time.perf_counter() > turn_ends:
                    break
    return [statistics.median(times) for times in samples]


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(seconds):
    value, unit = (seconds, "s") if seconds >= 1 else (1e3 * seconds, "ms")
    return f"{float(f'{value:.3g}'):g} {unit}"


def ratio(value):
    return f"{value:.{1 + (value < 1)}f}×" if value < 20 else f"{value:,.0f}×"


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def compare(work, ours, peer_name, peer, rounds=3):
    mine, theirs = in_turns(ours, peer, rounds=rounds)
    row(work, duration(mine), peer_name, duration(theirs), ratio(theirs / mine))
