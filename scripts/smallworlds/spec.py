"""Settings as frozen, typed objects that are checked when they are made."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NoReturn, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from smallworlds.errors import UserError

Value = TypeVar("Value")
_PRIOR_FORMS = {"normal", "log_uniform", "log_of_uniform"}


class FrozenDict(dict):
    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A spec cannot be changed; use its replace method.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict]]:
        return FrozenDict, (dict(self),)


def _ascending(limits: tuple[float, float]) -> tuple[float, float]:
    require(limits[0] < limits[1], f"{list(limits)}: the lower limit must be below the upper")
    return limits


Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Fraction = Annotated[float, Field(gt=0, le=1)]
Range = Annotated[tuple[Value, Value], AfterValidator(_ascending)]
Keyed = Annotated[dict[str, Value], AfterValidator(FrozenDict)]
Named = Annotated[dict[Name, Value], AfterValidator(FrozenDict)]


def require(holds: object, problem: str) -> None:
    if not holds:
        raise UserError(problem)


def require_known(names: Iterable[object], known: Iterable[str], where: str = "") -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, 1)
            hint = f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(known[:30])}."
            raise UserError(f"{where}{': ' * bool(where)}{name!r} is unknown. {hint}")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A deep copy of `base` with `changes` laid over it. A prior is replaced, never merged."""
    result = {k: merged(v, {}) if isinstance(v, Mapping) else v for k, v in base.items()}
    for key, value in changes.items():
        if isinstance(value, Mapping):
            inherited = result.get(key)
            whole = not isinstance(inherited, dict) or bool(_PRIOR_FORMS & set(value))
            value = merged({} if whole else result[key], value)
        result[key] = value
    return result


class Spec(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,  # a job pays only for the specs that it uses
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        if isinstance(values, Mapping):
            require_known(values, cls.model_fields)
        return values

    @classmethod
    def of(cls, values: Mapping[str, Any], source: str = "") -> Self:
        """From plain values, as a config file holds them. The first fault is a `UserError`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            where = " ".join(filter(None, [source, ".".join(map(str, first["loc"]))]))
            problem = first["msg"].removeprefix("Value error, ")
            if first["type"] not in ("value_error", "missing"):
                problem += f", not {first['input']!r}"
            raise UserError(f"{where or cls.__name__}: {problem}") from None

    def plain(self) -> dict[str, Any]:
        """As JSON or a config file would hold it."""
        return self.model_dump(mode="json")

    def replace(self, **changes: object) -> Self:
        """A checked copy with these keys changed; nested settings need only what differs."""
        return self.of(merged(self.plain(), changes))
