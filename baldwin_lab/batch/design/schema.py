"""What a sweep file may hold. The parameters in it are checked by the model."""

import itertools
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from baldwin_lab.errors import InputError, quote, suggest
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.seeds import check_seed

FORMAT = 1
MAX_RUNS = 1_000_000  # of one setting
MAX_SETTINGS = 10_000


def _from_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(value, "dtype") else value


def _parameter(name: str) -> str:
    if name in SweepFile.model_fields and name != "preset":
        raise ValueError("move it to the top of the file, above every [table].")
    return name


def _treatment(name: str) -> str:
    # The first character keeps a spreadsheet from taking the name for a formula.
    if not (name[:1].isalnum() and name.isprintable() and len(name) <= 40):
        raise ValueError("start a name with a letter or a digit, and use at most 40 characters.")
    return name


def _values(given: Any) -> list[Any]:
    values = _range(given) if isinstance(given, Mapping) else given
    if isinstance(values, str | set) or not isinstance(values, Iterable):
        example = "{from = 1, to = 9, step = 2}"
        raise ValueError(f"give a list such as [1, 2] or a range such as {example}.")
    listed = list(itertools.islice(values, MAX_SETTINGS + 1))
    if not 0 < len(listed) <= MAX_SETTINGS:
        problem = f"has over {MAX_SETTINGS:,} values, the limit" if listed else "is empty"
        raise ValueError(f"the list {problem}.")
    return listed


def _range(table: Mapping[str, Any]) -> Iterable[int | float]:
    """Both ends are included. Decimals keep 0.1 + 0.2 at 0.3."""
    numbers = all(type(value) in (int, float) and abs(value) < 1e18 for value in table.values())
    if set(table) != {"from", "to", "step"} or not numbers:
        raise ValueError("a range is three numbers, as {from = 1, to = 9, step = 2}.")
    first, last, step = (Decimal(str(table[key])) for key in ("from", "to", "step"))
    if step == 0 or (last - first) / step < 0:
        raise ValueError(f"steps of {step} never lead from {first} to {last}.")
    number = int if first == int(first) and step == int(step) else float
    return (number(first + i * step) for i in range(int((last - first) / step) + 1))


Given = Annotated[Any, BeforeValidator(_from_numpy)]
Name = Annotated[str, AfterValidator(_parameter)]


class SweepFile(BaseModel, extra="forbid"):
    """Each description completes the error 'KEY must be ...'."""

    format: int = FORMAT
    title: str = Field("A sweep", description="text in quotes")
    preset: Any = None
    runs: Annotated[int, BeforeValidator(_from_numpy)] = Field(
        30, ge=1, le=MAX_RUNS, strict=True, description=f"a whole number from 1 to {MAX_RUNS:,}"
    )
    seed: Annotated[int | None, BeforeValidator(check_seed)] = None
    agents: bool = Field(False, strict=True, description="true or false")
    plot: list[str] = Field(
        ["mean_fitness", "diversity"], min_length=1, description='a list, such as ["diversity"]'
    )
    set: dict[Name, Given] = Field({}, description="a table of parameters")
    vary: dict[Name, Annotated[list[Given], BeforeValidator(_values)]] = Field(
        {}, description="a table of parameters"
    )
    treatments: dict[Annotated[str, AfterValidator(_treatment)], dict[Name, Given]] = Field(
        {}, min_length=1, description="tables of parameters, each written as [treatments.NAME]"
    )


def parse(contents: Mapping[str, Any]) -> SweepFile:
    check_format(contents.get("format", FORMAT), FORMAT)
    try:
        return SweepFile.model_validate(contents)
    except ValidationError as error:
        fault = error.errors()[0]
    key, *within = (str(part) for part in fault["loc"] if part != "[key]")
    if key in DECLARATIONS:
        raise InputError(f"{key} is a parameter. Put it under [set] or [vary].")
    if key not in SweepFile.model_fields:
        raise InputError(f"There is no key {quote(key)}. {suggest(key, SweepFile.model_fields)}")
    if fault["type"] == "value_error":
        place = f"[{'.'.join([key, *within[:-1]])}] {within[-1]}: " if within else ""
        raise InputError(f"{place}{fault['ctx']['error']}")
    wanted = SweepFile.model_fields[key].description
    raise InputError(f"{key} must be {wanted}, not {quote(fault['input'])}.")


def check_format(found: object, newest: int) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"format must be {newest}, not {quote(found)}.")
    if found > newest:
        raise InputError(f"Its format, {found}, is newer than this Baldwin Lab reads. Upgrade it.")
