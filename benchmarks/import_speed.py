"""Times `bot import` against the standard library's parser, each as a whole process.

python benchmarks/import_speed.py [--megabytes 35] [--formats json,jsonl,csv,photos]
"""

import argparse
import csv
import json
import os
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

SENTENCES = (Path(__file__).parents[1] / "bot/demo/model-written-confessions.txt").read_text("utf-8").splitlines()
PARSERS = {
    "json": "import json, sys; json.load(open(sys.argv[1], 'rb'))",
    "jsonl": "import json, sys; [json.loads(line) for line in open(sys.argv[1], encoding='utf-8')]",
    "csv": "import csv, sys; list(csv.reader(open(sys.argv[1], encoding='utf-8', newline='')))",
    "photos": "import sys, zipfile; zipfile.ZipFile(sys.argv[1])",
}
PHOTOS, PHOTO_BYTES, POSTS_AMONG_PHOTOS = 10_000, 300_000, 5_000
RECORD_BYTES = 345


def records(count: int) -> Iterator[dict[str, str]]:
    rng = Random(0)
    for number in range(count):
        text = " ".join(rng.choices(SENTENCES, k=rng.choice([2, 2, 3])))
        yield {"created_time": "2026-10-05T08:14:03+0000", "message": f"#{number} {text}", "id": f"{number:032}"}


def write(path: Path, kind: str, count: int) -> None:
    if kind == "photos":
        posts = [{"timestamp": 1791188043, "data": [{"post": each["message"]}]} for each in records(POSTS_AMONG_PHOTOS)]
        with zipfile.ZipFile(path, "w") as archive:
            for number in range(PHOTOS):
                archive.writestr(f"posts/media/{number}.jpg", bytes(PHOTO_BYTES))
            archive.writestr("posts/profile_posts_1.json", json.dumps(posts))
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if kind == "csv":
            writer = csv.DictWriter(file, ["created_time", "message", "id"])
            writer.writeheader()
            writer.writerows(records(count))
        elif kind == "jsonl":
            file.writelines(json.dumps(each) + "\n" for each in records(count))
        else:
            file.writelines(("," if n else "[") + json.dumps(each) for n, each in enumerate(records(count)))
            file.write("]")


def measure(*arguments: object) -> tuple[float, float, int]:
    """CPU seconds, wall seconds and peak MB."""
    start, quiet = time.perf_counter(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawn(sys.executable, [sys.executable, *map(str, arguments)], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(process, 0)
    if status:
        sys.exit(f"Failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss // 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=35)
    parser.add_argument("--formats", default="json,jsonl,csv")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    for kind in options.formats.split(","):
        with tempfile.TemporaryDirectory() as folder:
            path, home = Path(folder, f"posts.{kind}"), Path(folder, "home")
            write(path, kind, options.megabytes * 10**6 // RECORD_BYTES)
            measure("-m", "bot", "--home", home, "init")
            parses, imports = [], []
            for _ in range(options.runs):
                (home / "corpus.jsonl").unlink(missing_ok=True)
                parses.append(measure("-c", PARSERS[kind], path))
                imports.append(measure("-m", "bot", "--home", home, "import", path))
            (parse, _, parse_mb), (cpu, wall, mb) = min(parses), min(imports)
            print(
                f"{kind}, {path.stat().st_size / 1e6:,.0f} MB: parse {parse:.2f} s CPU, {parse_mb} MB; "
                f"import {cpu:.2f} s CPU ({wall:.2f} s wall), {mb} MB; {cpu / parse:.1f} times"
            )


if __name__ == "__main__":
    main()
