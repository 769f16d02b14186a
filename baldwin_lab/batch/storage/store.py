"""A sweep's runs on disk.

Each finished chunk is a file in chunks/. At the end they are merged into runs.parquet (and
agents.parquet) and removed. If `runs` is raised later, the merged file supplies the first runs.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from baldwin_lab.batch.design import Design, Setting
from baldwin_lab.batch.execution.chunks import Chunk, chunk_of, split
from baldwin_lab.batch.execution.simulate import Tables
from baldwin_lab.batch.storage import files, integrity
from baldwin_lab.batch.storage.manifest import Manifest
from baldwin_lab.batch.storage.upgrades import with_share_of_rivals
from baldwin_lab.batch.tables import PARQUET_OPTIONS
from baldwin_lab.model.seeds import run_seed

ROWS_PER_BLOCK = 25_000  # what is in memory at one time


def as_parquet(chunk: Chunk, tables: Tables) -> dict[str, bytes]:
    """The contents of a chunk's files."""
    contents = {}
    for kind, table in tables.items():
        sink = pa.BufferOutputStream()
        pq.write_table(table, sink, **PARQUET_OPTIONS)
        contents[kind] = sink.getvalue().to_pybytes()
    return contents


class Store:
    """One kind of table, `runs` or `agents`, in a sweep's folder."""

    def __init__(self, folder: Path, kind: str, design: Design, record: Manifest) -> None:
        """`record` is the manifest that the folder holds, or is about to."""
        self.kind, self.design, self.seed = kind, design, record.seed
        self._record = record
        self.merged = folder / f"{kind}.parquet"
        self.folder = folder / "chunks"
        self.chunks: dict[int, dict[range, Path]] = defaultdict(dict)
        for path in self.folder.glob("*.parquet"):
            # The setting, its first run and the one after its last, and (from format 2) a checksum.
            if match := re.fullmatch(rf"{kind}-(\d+)-(\d+)-(\d+)(-[0-9a-f]{{8}})?", path.stem):
                with integrity.reading(path) as file:
                    if match[4] and match[4] != f"-{zlib.crc32(file.read()):08x}":
                        raise integrity.damaged(path)
                self.chunks[int(match[1])][range(int(match[2]), int(match[3]))] = path
        self.merged_runs, self.checksum = 0, ""
        self._groups: dict[int, list[int]] = defaultdict(list)  # row groups, by setting
        if self.merged.exists():
            self.checksum = integrity.verify(self.merged, record)
            with integrity.reading(self.merged) as file:
                self._metadata = pq.read_metadata(file)
            self.merged_runs = int(self._metadata.metadata[b"runs"])
            for group in range(self._metadata.num_row_groups):
                setting = self._metadata.row_group(group).column(0).statistics.min
                self._groups[setting].append(group)

    def stored_chunks(self) -> list[Chunk]:
        """Every stored run once, even those past the number that the design asks for."""
        found = []
        for setting in self.design.settings:
            start = 0
            in_files = sorted(self.chunks[setting.number], key=lambda runs: runs.start)
            for runs in [range(self.merged_runs), *in_files]:
                if new := range(max(start, runs.start), runs.stop):
                    found.append(self.chunk(setting, new))
                    start = new.stop
        return found

    def count(self) -> int:
        return sum(len(chunk.runs) for chunk in self.stored_chunks())

    def read_runs(
        self, setting: Setting, runs: Collection[int]
    ) -> Iterator[tuple[Chunk, pa.Table]]:
        """These stored runs, each as the chunk that computes it and as its rows."""
        whole = replace(self.chunk(setting, range(0)), agents=self.kind == "agents")
        last = max(runs)
        for piece in self._pieces(setting, end=last + 1):
            numbers = piece["run"].to_numpy()
            for run in np.unique(numbers).tolist():
                if run in runs:
                    yield whole.only(run), piece.filter(numbers == run)
            if len(numbers) and numbers[-1] >= last:
                return

    def gaps(self, setting: Setting) -> Iterator[range]:
        """The runs of a setting that are not stored."""
        start, end = self.merged_runs, self.design.runs
        for runs in sorted(self.chunks[setting.number], key=lambda runs: runs.start):
            if gap := range(start, min(runs.start, end)):
                yield gap
            start = max(start, runs.stop)
        if start < end:
            yield range(start, end)

    def chunk(self, setting: Setting, runs: range) -> Chunk:
        return chunk_of(self.design, setting, self.seed, runs)

    def save(self, chunk: Chunk, contents: bytes) -> None:
        name = f"{self.kind}-{chunk.setting}-{chunk.runs.start}-{chunk.runs.stop}"
        path = self.folder / f"{name}-{zlib.crc32(contents):08x}.parquet"
        files.write(path, contents)
        earlier = self.chunks[chunk.setting].get(chunk.runs, path)
        if earlier != path:
            earlier.unlink()
        self.chunks[chunk.setting][chunk.runs] = path

    def blocks(self, setting: Setting) -> Iterator[pa.Table]:
        """A setting's stored runs, in order, a few whole runs at a time.

        Blocks do not depend on how the runs were cut into chunks, so neither does any byte
        of the merged file or any digit of a summary.
        """
        p = setting.parameters
        rows_per_run = (p.generations + 1) * (p.population_size if self.kind == "agents" else 1)
        size = max(1, ROWS_PER_BLOCK // rows_per_run)
        held: list[pa.Table] = []
        current = 0
        for piece in self._pieces(setting, end=self.design.runs):
            numbers = piece["run"].to_numpy() // size
            for number, start, rows in zip(
                *np.unique(numbers, return_index=True, return_counts=True), strict=True
            ):
                if held and number != current:
                    yield _joined(held)
                    held = []
                held.append(piece.slice(start, rows))
                current = number
        if held:
            yield _joined(held)

    def _pieces(self, setting: Setting, end: int) -> Iterator[pa.Table]:
        """A setting's stored runs, in order, each once."""
        p = setting.parameters
        for piece in self._stored_pieces(setting, end):
            yield with_share_of_rivals(piece, p) if p.rivals and self.kind == "runs" else piece

    def _stored_pieces(self, setting: Setting, end: int) -> Iterator[pa.Table]:
        for group in self._groups[setting.number]:
            with integrity.reading(self.merged) as file:
                merged = pq.ParquetFile(file, metadata=self._metadata)
                table = merged.read_row_group(group, use_threads=False)
            yield self._renamed(table).drop_columns(["setting", *setting.labels])
        start, chunks = self.merged_runs, self.chunks[setting.number]
        for runs in sorted(chunks, key=lambda runs: runs.start):
            stop = min(runs.stop, end)
            if stop > max(start, runs.start):
                table = self._renamed(self._read_chunk(setting, runs))
                first, after = np.searchsorted(table["run"].to_numpy(), [start, stop])
                yield table.slice(first, after - first)
                start = stop

    def _renamed(self, table: pa.Table) -> pa.Table:
        return table.rename_columns(self._record.column_names(table.column_names))

    def merge(self, file: BinaryIO) -> None:
        """Write all the runs to one file. A column is empty where a run did not record it."""
        settings = self.design.settings
        labels = _label_table(settings)
        schemas = [self._metadata.schema.to_arrow_schema()] if self.merged_runs else []
        for setting in settings:
            for path in self.chunks[setting.number].values():
                with integrity.reading(path) as chunk:
                    if (found := pq.read_schema(chunk)) not in schemas:
                        schemas.append(found)
        schemas = [self._renamed(schema.empty_table()).schema for schema in schemas]
        columns = [f for f in pa.unify_schemas(schemas) if f.name not in labels.column_names]
        schema = pa.schema([*labels.schema, *columns], {"runs": str(self.design.runs)})
        with pq.ParquetWriter(file, schema, **PARQUET_OPTIONS) as writer:
            for setting in settings:
                for block in self.blocks(setting):
                    rows, names = len(block), set(block.column_names)
                    arrays = [pa.repeat(column[setting.number], rows) for column in labels.columns]
                    arrays += [
                        block[f.name] if f.name in names else pa.nulls(rows, f.type)
                        for f in columns
                    ]
                    writer.write_table(pa.table(arrays, schema=schema), row_group_size=rows)

    def remove_merged_chunks(self) -> None:
        for chunks in self.chunks.values():
            for runs, path in chunks.items():
                if runs.stop <= self.design.runs:
                    path.unlink()
        with suppress(OSError):  # it may hold more
            self.folder.rmdir()

    def _read_chunk(self, setting: Setting, runs: range) -> pa.Table:
        path, seed = self.chunks[setting.number][runs], self.design.seed_of(setting, self.seed)
        with integrity.reading(path) as file:
            table = pq.ParquetFile(file, page_checksum_verification=True).read(use_threads=False)
            seeds = table["seed"].unique().to_pylist()
        if self.kind == "runs" and seeds != [run_seed(seed, run) for run in runs]:
            raise integrity.damaged(path)
        return table


def missing_chunks(stores: list[Store]) -> list[Chunk]:
    chunks: list[Chunk] = []
    for setting in stores[0].design.settings:
        gaps: list[range] = []
        for gap in sorted((g for store in stores for g in store.gaps(setting)), key=lambda g: g[0]):
            if gaps and gap.start <= gaps[-1].stop:  # both tables lack these runs
                earlier = gaps.pop()
                gap = range(earlier.start, max(earlier.stop, gap.stop))
            gaps.append(gap)
        for gap in gaps:
            chunks += split(stores[0].chunk(setting, gap))
    return chunks


def _joined(pieces: list[pa.Table]) -> pa.Table:
    return pa.concat_tables(pieces, promote_options="default").combine_chunks()


def _label_table(settings: list[Setting]) -> pa.Table:
    """A row for each setting. A number that was left empty, as rival_share can be, is null."""
    columns: dict[str, list[object]] = {"setting": [setting.number for setting in settings]}
    for name in settings[0].labels:
        values = [setting.labels[name] for setting in settings]
        is_text = all(isinstance(value, str) for value in values)
        columns[name] = [None if value == "" and not is_text else value for value in values]
    return pa.table(columns)
