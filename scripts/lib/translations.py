"""Refreshes and checks the Qt Linguist files. scripts/translations runs it."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
RESOURCES = ROOT / "resources"
SOURCES = ["core", "ui", "app/window"]
PLACEHOLDER = re.compile(r"%\d+|\{\w+\}")
JAVA_COMMENT = re.compile(r"// (.+?)(?: @|$)", re.MULTILINE)
MNEMONIC = re.compile(r"&\w")


class Message(NamedTuple):
    context: str
    source: str
    comment: str


def texts_in(value: object, keys: set[str], is_text: bool = False) -> Iterator[str]:
    """The strings under any of these keys, at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from texts_in(inner, keys, is_text or key in keys)
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item, keys, is_text)
    elif isinstance(value, str) and is_text:
        yield value


def resource_texts() -> Iterator[tuple[str, str]]:
    """What the code looks up as it shows it, each with its context."""
    def read(pattern: str) -> list[dict[str, object]]:
        return [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(RESOURCES.glob(pattern))]

    lesson_keys = {"title", "question", "intro", "fault", "counter", "captions"}
    yield from (("lessons", text) for text in texts_in(read("lessons/*.toml"), lesson_keys))
    for java in texts_in(read("lessons/recipes.toml"), {"java"}):
        yield from (("lessons", comment) for comment in JAVA_COMMENT.findall(java))
    yield from (("lock-rules", text) for text in texts_in(read("lock-rules.toml"), {"name", "warning"}))
    yield from (("scenarios", str(scenario["name"])) for scenario in read("scenarios/**/*.toml"))


def refresh(lupdate: str, catalogue: Path, scratch: Path) -> list[str]:
    """Returns lupdate's warnings of texts whose context it cannot tell, and which would stay English."""
    stub = scratch / "resources.cpp"
    lines = [f'QT_TRANSLATE_NOOP("{context}", {json.dumps(text, ensure_ascii=False)});'
             for context, text in resource_texts()]
    stub.write_text("\n".join(lines), encoding="utf-8")
    # The context of a call is declared in a header, and core/ is included as lockscope/.
    (scratch / "lockscope").symlink_to(ROOT / "core")
    options = ["-silent", "-locations", "none", "-no-obsolete", "-extensions", "cpp,h", f"-I{ROOT}", f"-I{scratch}"]
    command = [lupdate, *options, *SOURCES, str(stub), "-ts", str(catalogue)]
    warnings = subprocess.run(command, cwd=ROOT, check=True, stderr=subprocess.PIPE, text=True).stderr
    return [line for line in warnings.splitlines() if "Ignoring definition" not in line]


def messages_of(catalogue: Path) -> dict[Message, ElementTree.Element]:
    return {
        Message(context.findtext("name", ""), entry.findtext("source", ""), entry.findtext("comment", "")): entry
        for context in ElementTree.parse(catalogue).iter("context")
        for entry in context.iter("message")
    }


def flaw_of(source: str, entry: ElementTree.Element) -> str | None:
    translation = entry.findtext("translation", "")
    if entry.get("numerus") == "yes":
        return "has %n, for which English has no catalogue: write the sentence for one and for many"
    if not translation or entry.find("translation[@type]") is not None:
        return "is unfinished"
    if set(PLACEHOLDER.findall(source)) != set(PLACEHOLDER.findall(translation)):
        return "has other placeholders than its translation"
    if len(MNEMONIC.findall(source)) != len(MNEMONIC.findall(translation)):
        return "and its translation do not both have a mnemonic"
    return None


def problems_of(catalogue: Path, lupdate: str, may_write: bool) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        refreshed = catalogue if may_write else Path(shutil.copy(catalogue, scratch))
        yield from refresh(lupdate, refreshed, Path(scratch))
        wanted, present = messages_of(refreshed), messages_of(catalogue)
    for message in wanted | present:
        if message not in present:
            flaw: str | None = "is missing: run scripts/translations"
        elif message not in wanted:
            flaw = "is no longer in the sources: run scripts/translations"
        else:
            flaw = flaw_of(message.source, present[message])
        if flaw:
            yield f"{catalogue.name}: {message.context}: {message.source!r} {flaw}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/translations")
    parser.add_argument("--check", action="store_true", help="change nothing")
    parser.add_argument("--lupdate", required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    problems = [problem for catalogue in sorted(RESOURCES.glob("translations/*.ts"))
                for problem in problems_of(catalogue, arguments.lupdate, not arguments.check)]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
