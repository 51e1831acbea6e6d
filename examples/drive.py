"""Drives `houserule --json` from Python: one line in, one line of JSON out."""

import json
import subprocess
from typing import Any


class Table:
    def __init__(self, *flags: str) -> None:
        command = ["houserule", "--json", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def run(self, line: str) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        # A newline would make two commands of it, and put the answers out of step.
        print(" ".join(line.splitlines()), file=self.process.stdin, flush=True)
        answer: dict[str, Any] = json.loads(self.process.stdout.readline())
        if not answer["ok"]:
            raise ValueError(answer["error"]["message"])
        return answer


if __name__ == "__main__":
    table = Table("-r", "liberi-gothica", "--seed", "7")
    print("Lynn runs", table.run("lynn run")["results"]["feet"], "feet.")
    print("On average she runs", round(table.run("odds lynn run")["fields"]["feet"]["mean"], 1))
