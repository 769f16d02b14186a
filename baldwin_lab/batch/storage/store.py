"""A sweep's runs on disk.

Each finished chunk is a file in chunks/. At the end they are merged into runs.parquet (and
agents.parquet) and removed. If `runs` is raised later, the merged file supplies the first runs.
"""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.execution.chunks import Chunk, split
from baldwin_lab.batch.execution.simulate import simulate
from baldwin_lab.batch.storage import files
from baldwin_lab.errors import InputError

ROWS_PER_BLOCK = 25_000  # what is in memory at one time
_OPTIONS = {"compression": "zstd", "write_page_checksum": True}


def compute(chunk: Chunk) -> dict[str, bytes]:
    """In a worker: a chunk's tables, as the contents of Parquet files."""
    contents = {}
    for kind, table in simulate(chunk).items():
        sink = pa.BufferOutputStream()
        arrow = pa.Table.from_pandas(table, preserve_index=False, nthreads=1)
        pq.write_table(arrow.replace_schema_metadata(), sink, **_OPTIONS)
        contents[kind] = sink.getvalue().to_pybytes()
    return contents


class Store:
    """One kind of table, `runs` or `agents`, in a sweep's folder."""

    def __init__(self, folder: Path, kind: str, design: Design) -> None:
        self.kind, self.design = kind, design
        self.merged = folder / f"{kind}.parquet"
        self.folder = folder / "chunks"
        self.chunks: dict[int, dict[range, Path]] = defaultdict(dict)
        for path in self.folder.glob("*.parquet"):
            if match := re.fullmatch(rf"{kind}-(\d+)-(\d+)-(\d+)", path.stem):
                setting, start, stop = map(int, match.groups())
                self.chunks[setting][range(start, stop)] = path
        self.merged_runs = 0
        self._groups: dict[int, list[int]] = defaultdict(list)  # row groups, by setting
        if self.merged.exists():
            with _reading(self.merged):
                self._metadata = pq.read_metadata(self.merged)
                self.merged_runs = int(self._metadata.metadata[b"runs"])
                for group in range(self._metadata.num_row_groups):
                    setting = self._metadata.row_group(group).column(0).statistics.min
                    self._groups[setting].append(group)

    def holds(self, setting: Setting) -> bool:
        """Whether any run of this setting is stored."""
        return bool(self.merged_runs or self.chunks[setting.number])

    def gaps(self, setting: Setting) -> Iterator[range]:
        """The runs of a setting that are not stored."""
        start, end = self.merged_runs, self.design.runs
        for runs in sorted(self.chunks[setting.number], key=lambda runs: runs.start):
            if gap := range(start, min(runs.start, end)):
                yield gap
            start = max(start, runs.stop)
        if start < end:
            yield range(start, end)

    def save(self, chunk: Chunk, contents: bytes) -> None:
        name = f"{self.kind}-{chunk.setting}-{chunk.runs.start}-{chunk.runs.stop}.parquet"
        files.write(self.folder / name, contents)
        self.chunks[chunk.setting][chunk.runs] = self.folder / name

    def pieces(self, setting: Setting) -> Iterator[pa.Table]:
        """A setting's stored runs, in order, each once."""
        for group in self._groups[setting.number]:
            with _reading(self.merged), _open(self.merged, self._metadata) as file:
                table = file.read_row_group(group, use_threads=False)
            yield table.drop_columns(["setting", *setting.labels])
        start, chunks = self.merged_runs, self.chunks[setting.number]
        for runs in sorted(chunks, key=lambda runs: runs.start):
            stop = min(runs.stop, self.design.runs)
            if stop > max(start, runs.start):
                with _reading(chunks[runs]), _open(chunks[runs]) as file:
                    table = file.read(use_threads=False)
                run = table["run"]
                yield table.filter(pc.and_(pc.greater_equal(run, start), pc.less(run, stop)))
                start = stop

    def merge(self, file: BinaryIO) -> Generator[tuple[Setting, pa.Table]]:
        """Write all the runs to `file`, and yield each block of whole runs as it passes.

        Blocks do not depend on how the runs were cut into chunks, so neither does any byte
        of the file or any digit of a summary.
        """
        columns, settings = self._columns(), self.design.settings
        schema = _labelled(columns.empty_table(), settings[0]).schema
        schema = schema.with_metadata({"runs": str(self.design.runs)})
        with pq.ParquetWriter(file, schema, **_OPTIONS) as writer:
            for setting in settings:
                for block in self._blocks(setting, columns):
                    writer.write_table(_labelled(block, setting), row_group_size=len(block))
                    yield setting, block
        file.flush()

    def remove_merged_chunks(self) -> None:
        for chunks in self.chunks.values():
            for runs, path in chunks.items():
                if runs.stop <= self.design.runs:
                    path.unlink()
        with suppress(OSError):  # it may hold more
            self.folder.rmdir()

    def _columns(self) -> pa.Schema:
        """All that any stored run has. Older runs, and other settings, may lack some."""
        schemas = []
        for setting in self.design.settings:
            schemas += [piece.schema for piece in self.pieces(setting)]
        return pa.unify_schemas(schemas)

    def _blocks(self, setting: Setting, columns: pa.Schema) -> Iterator[pa.Table]:
        p = setting.parameters
        rows_per_run = (p.generations + 1) * (p.population_size if self.kind == "agents" else 1)
        size = rows_per_run * max(1, ROWS_PER_BLOCK // rows_per_run)
        held = columns.empty_table()
        for piece in self.pieces(setting):
            held = pa.concat_tables([held, piece], promote_options="default")
            while len(held) >= size:
                yield held.slice(0, size).combine_chunks()
                held = held.slice(size)
        if held:
            yield held.combine_chunks()


def missing_chunks(stores: list[Store], seed: int) -> list[Chunk]:
    design = stores[0].design
    chunks: list[Chunk] = []
    for setting in design.settings:
        gaps: list[range] = []
        for gap in sorted((g for store in stores for g in store.gaps(setting)), key=lambda g: g[0]):
            if gaps and gap.start <= gaps[-1].stop:  # both tables lack these runs
                earlier = gaps.pop()
                gap = range(earlier.start, max(earlier.stop, gap.stop))
            gaps.append(gap)
        for gap in gaps:
            chunks += split(setting.number, setting.parameters, seed, gap, design.agents)
    return chunks


def _labelled(block: pa.Table, setting: Setting) -> pa.Table:
    for place, (name, value) in enumerate(({"setting": setting.number} | setting.labels).items()):
        block = block.add_column(place, name, pa.repeat(value, len(block)))
    return block


def _open(path: Path, metadata: pq.FileMetaData | None = None) -> pq.ParquetFile:
    return pq.ParquetFile(path, metadata=metadata, page_checksum_verification=True)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is damaged, or was changed by another program. "
            "Move it away, and the same command computes its runs again."
        ) from error
