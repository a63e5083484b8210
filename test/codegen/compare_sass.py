"""Compares the machine code of each function ours_NAME with that of peer_NAME. Other functions are only counted."""

import argparse
import re
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    instructions: int
    registers: int
    local_bytes: int


def count_instructions(listing: str) -> int:
    """Leaves out the NOPs that pad a function."""
    return len(re.findall(r"^\s+/\*[0-9a-f]{4,}\*/\s+(?!NOP\b)\S", listing, re.MULTILINE))


def costs(cuobjdump: str, cubin: str) -> dict[str, Cost]:
    dump = subprocess.run([cuobjdump, "-sass", "-res-usage", cubin], capture_output=True, text=True, check=True).stdout
    listings = dict(re.findall(r"Function : (\w+)\n(.*?)\.{10}", dump, re.DOTALL))
    usages = re.findall(r"Function (\w+):\s+REG:(\d+) STACK:(\d+) SHARED:\d+ LOCAL:(\d+)", dump)
    return {
        name: Cost(count_instructions(listings[name]), int(registers), int(stack) + int(local))
        for name, registers, stack, local in usages
    }


def allocated(registers: int) -> int:
    """The hardware gives a thread its registers eight at a time."""
    return -(-registers // 8) * 8


def compare(ours: Cost, peer: Cost, slack_percent: int) -> str:
    excess = {
        "instructions": not 0 < ours.instructions * 100 <= peer.instructions * (100 + slack_percent),
        "registers": allocated(ours.registers) > allocated(peer.registers),
        "local memory": ours.local_bytes != 0,
    }
    costly = [what for what, exceeds in excess.items() if exceeds]
    return (
        f"{ours.instructions} against {peer.instructions} instructions, {ours.registers} against {peer.registers} "
        f"registers, {ours.local_bytes} bytes of stack and spills: {'costs ' + ', '.join(costly) if costly else 'free'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuobjdump")
    parser.add_argument("cubin")
    parser.add_argument("--slack", type=int, required=True, help="the instructions that ours may add, in percent")
    arguments = parser.parse_args()
    found = costs(arguments.cuobjdump, arguments.cubin)
    for function, cost in sorted(found.items()):
        side, _, name = function.partition("_")
        if side == "ours":
            print(f"{name}: {compare(cost, found['peer_' + name], arguments.slack)}")
        elif side != "peer":
            print(f"{function}: {cost.instructions} instructions, {cost.registers} registers")


if __name__ == "__main__":
    main()
