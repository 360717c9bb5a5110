"""Answers that read well in a terminal, a notebook and a review comment."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from markupsafe import Markup

from . import formats
from .formats import tag


@dataclass(repr=False, eq=False)
class Result:
    """A sentence, a table and notes. `table` has every column; displays show those in `columns`."""

    headline: str
    table: pd.DataFrame
    notes: Sequence[str] = ()
    columns: Sequence[str] = ()
    prose: Sequence[str] = ()  # long columns, which plain text puts under each row
    more_keys: Mapping[str, object] = field(default_factory=dict, kw_only=True)  # for the JSON

    def _shown(self) -> pd.DataFrame:
        return self.table[[*self.columns, *self.prose]] if self.columns else self.table

    def __repr__(self) -> str:
        shown = self._shown()
        body = formats.text(shown, self.prose) if len(shown) else ""
        return "\n\n".join(filter(None, [self.headline, body, "\n".join(self.notes)]))

    def _repr_html_(self) -> str:
        return str(self.markup())

    def markup(self, most_rows: int | None = 40) -> Markup:
        shown = self._shown()
        shown = shown.drop(columns=[name for name in self.prose if not shown[name].fillna("").any()])
        body = formats.html(shown, most_rows) if len(shown) else ""
        headline = tag("p", tag("b", self.headline))
        return tag("div", headline, body, formats.paragraphs(self.notes), cls=formats.NO_MATH)

    def to_markdown(self) -> str:
        shown = self._shown()
        parts = [formats.markdown_text(self.headline), formats.markdown(shown) if len(shown) else ""]
        return "\n\n".join(filter(None, [*parts, *map(formats.markdown_text, self.notes)])) + "\n"

    def to_csv(self) -> str:
        return formats.csv(self.table)

    def _record(self) -> dict[str, object]:
        return {"headline": self.headline, "rows": records(self.table), "notes": list(self.notes), **self.more_keys}

    def to_json(self) -> str:
        return json.dumps({"schema": 1, **self._record()}, indent=1, default=lambda number: number.tolist())  # numpy's


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows, with None for whatever is missing."""
    cells = table.reset_index(drop=table.index.name is None).astype(object)
    return list(cells.where(cells.notna(), None).to_dict("records"))


@dataclass(repr=False, eq=False, kw_only=True)
class Digest(Result):
    """Displays show `digest`, which is `table` grouped or reordered for reading."""

    digest: pd.DataFrame
    analysis: Any = None  # the plain data that pictures are drawn from

    def _shown(self) -> pd.DataFrame:
        return self.digest[[*self.columns, *self.prose]]


class Table(pd.DataFrame):
    """A DataFrame that displays as its `result` does. Whatever is made from it is a plain DataFrame."""

    _metadata = ["result"]  # noqa: RUF012
    result: Any  # a `Result`

    @classmethod
    def of(cls, result: Result) -> "Table":
        table = cls(result.table.copy())
        table.attrs = {**result.table.attrs, "notes": list(result.notes)}
        table.result = result
        return table

    @property
    def table(self) -> pd.DataFrame:
        return self.copy()

    @property
    def headline(self) -> str:
        return self.result.headline

    @property
    def notes(self) -> Sequence[str]:
        return self.result.notes

    def __repr__(self) -> str:
        return repr(self.result) if self.equals(self.result.table) else repr(self.table)

    def _repr_html_(self) -> str:
        shown = self.result if self.equals(self.result.table) else self.table
        return str(shown._repr_html_())
