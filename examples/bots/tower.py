#!/usr/bin/env python3
"""Walks a few steps, builds a tower and says so.

    terraced bot localhost --name mason --brain 'python3 examples/bots/tower.py'
"""
import itertools
import json
import math
import sys

observations = map(json.loads, sys.stdin)
ids = itertools.count()


def do(cmd, **fields):
    """Sends one command, and returns the observation that answers it."""
    asked = next(ids)
    print(json.dumps([{"id": asked, "cmd": cmd, **fields}]), flush=True)
    for seen in observations:
        for event in seen["events"]:
            if event.get("id") == asked:
                if event["type"] == "rejected":
                    print(cmd, "was rejected:", event["reason"], file=sys.stderr)
                return seen


start = next(seen for seen in observations if seen["self"]["on_ground"])["self"]["pos"]
x, y, z = map(math.floor, do("goto", to=[start[0] + 5, start[2]])["self"]["pos"])
for height, block in enumerate(["brick", "brick", "glass", "lamp"]):
    do("place", at=[x + 2, y + height, z], block=block)
do("chat", text=f"I have built a tower at {x + 2},{y},{z}")
