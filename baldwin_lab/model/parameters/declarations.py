"""The declaration of each parameter, read out for help texts, errors and controls."""

from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from baldwin_lab.model.parameters.schema import MAX_GENERATIONS, RARE, Needs, Parameters


@dataclass(frozen=True)
class Declaration:
    name: str
    kind: Literal["choice", "int", "float", "text"]
    default: Any
    help: str
    choices: tuple[str, ...]
    low: float | None
    high: float | None
    needs: tuple[Needs, ...]
    rare: bool

    @property
    def allowed(self) -> str:
        """The allowed values in words, such as 'a number from 0 to 1'."""
        if self.kind == "choice":
            return f"one of {', '.join(self.choices)}"
        if self.kind == "text":
            return f"generations from 1 to {MAX_GENERATIONS:,}, with commas between them"
        number = "a whole number" if self.kind == "int" else "a number"
        return f"{number} from {self.low:,} to {self.high:,}"

    def applies(self, parameters: Parameters) -> bool:
        """Whether this parameter has any effect beside the others."""
        return all(need.holds(parameters) for need in self.needs)


def _choices(annotation: Any) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(choice for part in get_args(annotation) for choice in _choices(part))


def _declaration(name: str, field: FieldInfo) -> Declaration:
    kinds: dict[Any, Any] = {int: "int", float: "float", str: "text"}
    return Declaration(
        name=name,
        kind=kinds.get(field.annotation, "choice"),
        default=field.default,
        help=field.description or "",
        choices=_choices(field.annotation),
        low=next((item.ge for item in field.metadata if hasattr(item, "ge")), None),
        high=next((item.le for item in field.metadata if hasattr(item, "le")), None),
        needs=tuple(item for item in field.metadata if isinstance(item, Needs)),
        rare=RARE in field.metadata,
    )


DECLARATIONS = {name: _declaration(name, field) for name, field in Parameters.model_fields.items()}
