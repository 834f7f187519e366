#!/usr/bin/env python3
"""Prints a tool's man page, made from its --help and that of each of its commands."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ENDING = r""".SH ENVIRONMENT
.TP
.B GPUCORE_DEVICE
The device to use where no option names one.
.SH EXIT STATUS
0 on success, 1 after a failure, and 2 for a command line that makes no sense.
.SH SEE ALSO
The manual, in \fI{docs}\fR."""


def ask(*command: str) -> str:
    environment = os.environ | {"LC_ALL": "C.UTF-8", "ASAN_OPTIONS": "detect_leaks=0"}
    return subprocess.check_output(command, env=environment, encoding="utf-8")


def escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-").replace("\u2026", "...")


def split_help(text: str) -> tuple[str, list[str], list[list[str]]]:
    """The usage line, the paragraphs, and the rows of the lists of options or commands."""
    usage, *blocks = text.strip().split("\n\n")
    paragraphs, rows = [], []
    for block in blocks:
        heading, _, body = block.partition("\n")
        if re.fullmatch(r"(.* )?(Options|Commands):", heading):
            rows += [re.split(r"(?<!,) +", line.strip(), maxsplit=1) for line in body.splitlines()]
        else:
            paragraphs.append(block)
    return usage.splitlines()[-1].strip(), paragraphs, rows


def format_body(paragraphs: list[str], rows: list[list[str]]) -> Iterator[str]:
    for paragraph in paragraphs:
        lines = [escape(line) for line in paragraph.splitlines()]
        yield from [".PP", ".nf", *lines, ".fi"] if "\n " in paragraph else [".PP", *lines]
    for term, *meaning in rows:
        yield from (".TP", rf"\fB{escape(term)}\fR", escape(" ".join(meaning)))


def format_page(tool: str, docs: str) -> Iterator[str]:
    name, version = Path(tool).name, ask(tool, "--version").split()[-1]
    usage, paragraphs, rows = split_help(ask(tool, "--help"))
    summary = " ".join(paragraphs[0].split()).split(". ")[0].rstrip(".")
    yield f'.TH {name.upper()} 1 "" "gpucore {version}" "User Commands"'
    yield from (".SH NAME", rf"{name} \- {summary[0].lower()}{summary[1:]}")
    yield from (".SH SYNOPSIS", escape(usage), ".SH DESCRIPTION")
    yield from format_body(paragraphs, [])
    if " COMMAND " not in usage:
        yield from (".SH OPTIONS", *format_body([], rows))
    else:
        yield ".SH COMMANDS"
        for command, _ in rows:
            usage, paragraphs, options = split_help(ask(tool, command, "--help"))
            yield from (f".SS {escape(usage)}", *format_body(paragraphs, options))
    yield ENDING.format(docs=escape(docs))


if __name__ == "__main__":
    sys.stdout.buffer.write("\n".join([*format_page(*sys.argv[1:]), ""]).encode())
