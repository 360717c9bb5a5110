"""The HTML and SVG of the explorer and the review page. Written directly, because a redraw must take milliseconds."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from ..analysis import inside
from ..analysis.accounting import Block, Ledger, Use
from ..analysis.waves import verdict
from ..analysis.why import Reason, reasons
from ..errors import count
from ..labels import demangle
from ..lowering.plan import Plan
from ..model import Module
from ..occupancy import Occupancy, staircase
from . import theme
from .scene import Scene, arrowhead, subtitle


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _tag(tag: str, content: str = "", classes: str = "", **attributes: object) -> str:
    """An element around `content`, which is markup. Attribute values are escaped here."""
    pairs = {"class": classes, **attributes}.items()
    spelled = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in pairs if value != "")
    return f"<{tag}{spelled}>{content}</{tag}>"


def _paint(fill: str) -> str:
    return f"--c:{fill};--ink:{theme.ink(fill)};"


def _swatch(module: Module, kind: str, name: str = "", style: str = "") -> str:
    return _tag("i", "", f"lv-{kind}", style=_paint(theme.fill(module, Block(Use(kind), 0, 0, "", "", name))) + style)


def _block(module: Module, block: Block, dim: bool) -> str:
    return _tag(
        "div",
        "" if block.use == "padding" else _tag("span", escape(block.label)),
        f"lv-{block.use}{' lv-dim' * dim}",
        style=f"{_paint(theme.fill(module, block))}flex-grow:{block.size}",
        title=f"{block.label}\noffset {block.offset}, {count(block.size, 'byte')}\n{block.cause}",
    )


def row(
    plan: Plan, kernel: str, o: Occupancy | None, lit: str | None = None, label: str = "", versus: int | None = None
) -> str:
    """A kernel's label, bar and figures. The bar's scale is the CSS variable --scale of an ancestor."""
    frame, dynamic = plan.frames[kernel], o.run.dynamic if o else 0
    shown = theme.condense(Ledger(plan).blocks(kernel, dynamic))
    bar = "".join(_block(plan.module, block, lit is not None and block.variable != lit) for block in shown)
    track = _tag("div", bar, "lv-bar", style=f"width:calc(100%*{frame.size + dynamic}/var(--scale))")
    track += _tag("div", "", "lv-limit", style=f"left:calc(100%*{o.run.gpu.limit}/var(--scale))") if o else ""
    waves = "" if o is None else count(o.waves_per_simd, "wave") if o.fits else "too big"
    delta = f" <small>({frame.size - versus:+})</small>" if versus is not None and versus != frame.size else ""
    return (
        _tag("div", escape(label or plan.module.label(kernel)), "lv-name", title=theme.clip(demangle(kernel), 300))
        + _tag("div", track, "lv-track")
        + _tag("div", f"{'≈' * bool(frame.bounds)}{frame.size} B{delta}", "lv-bytes")
        + _tag("div", waves, "lv-waves" + " lv-bad" * bool(o and not o.fits))
    )


def scale(sizes: Iterable[int], limit: int) -> int:
    """The bytes that a bar's track stands for: up to the limit, once any kernel comes near it."""
    largest = max([1, *sizes])
    return round(max(largest, limit) * 1.02) + 1 if largest > 0.45 * limit else largest


def legend(module: Module, span: int, limit: int) -> str:
    keys = [_swatch(module, kind) + name for kind, name in theme.KINDS.items() if (kind == "total") == module.binary]
    if limit:
        keys.append(
            f'<b class="lv-bad">┆</b> limit {limit} B' if limit < span else f"the limit, {limit} B, is off scale"
        )
    return _tag("div", "".join(_tag("span", key) for key in keys), "lv-legend")


def _cells(size: object, offset: object, *others: str, tag: str = "td") -> str:
    numbers = "".join(_tag(tag, str(number), "lv-n") for number in (size, offset))
    return _tag("tr", numbers + "".join(_tag(tag, other) for other in others))


def _reason(module: Module, reason: Reason) -> str:
    source, calls = (f"<br><small>{escape(text)}</small>" if text else "" for text in (reason.source, reason.calls))
    what = _swatch(module, reason.kind, reason.variable) + escape(reason.label) + source
    return _cells("–" if reason.kind == "dynamic" else reason.bytes, reason.offset, what, escape(reason.cause) + calls)


def why(plan: Plan, kernel: str, o: Occupancy | None, most: int = 14) -> str:
    """Every needed variable has a row, however small. Beyond `most` rows, the idle bytes are summed by kind."""
    found, rows = reasons(plan, kernel), []
    rest: dict[str, list[int]] = {}
    for index, reason in enumerate(found):
        if len(found) > most and index >= 4 and reason.kind in ("unreached", "padding", "overhead"):
            rest.setdefault(reason.kind, []).append(reason.bytes)
        else:
            rows.append(_reason(plan.module, reason))
    rows += [_cells(sum(sizes), "", f"{len(sizes)} more: {kind}", "") for kind, sizes in rest.items()]
    sentence = f"<b>{escape(plan.module.label(kernel))}</b> takes {plan.frames[kernel].size} bytes."
    table = _tag("table", _cells("bytes", "offset", "what", "why", tag="th") + "".join(rows), "lv-table")
    return _tag("p", f"{sentence} {escape(verdict(o)) if o else ''}") + table * bool(rows)


def members(module: Module, variable: str, most: int = 24) -> str:
    """The inside of a variable, or nothing if it has no members."""
    parts, source = inside.parts(module, variable, 2)
    percent, rows = 98 / max(parts[0].size, 1), []
    for part in parts[:most]:
        place = f"margin-left:{part.offset * percent:.1f}%;width:max(3px,{part.size * percent:.1f}%)"
        bar = _swatch(module, "padding" if part.kind == "padding" else "needed", variable, place)
        type = theme.clip("union" if part.kind == "union" else part.type, 40)
        what = _tag("span", f"{escape(part.name)} <small>{escape(type)}</small>", style=f"margin-left:{part.depth}em")
        rows.append(_cells(part.size, part.offset, what, bar))
    more = f" The first {most} of {len(parts)} parts." if len(parts) > most else ""
    heading = f"<p>Inside <b>{escape(module.label(variable))}</b>: {escape(source)}.{more}</p>"
    return heading + _tag("table", "".join(rows), "lv-table lv-members") if len(parts) > 1 else ""


def largest_variable(plan: Plan, kernel: str) -> str | None:
    needed = [
        block
        for block in Ledger(plan).blocks(kernel)
        if block.use == "needed" and block.variable in plan.module.variables
    ]
    return max(needed, key=lambda block: block.size).variable if needed else None


def stairs(o: Occupancy) -> str:
    steps, total = staircase(o.run), o.lds_bytes + o.run.dynamic
    span, top = max(o.run.gpu.limit, total) * 1.04, o.run.gpu.waves

    def x(size: float) -> int:
        return round(28 + 264 * size / span)

    def y(waves: int) -> int:
        return round(140 - 118 * waves / top)

    line = f"M28 {y(steps[0][1])}" + "".join(f"V{y(waves)}H{x(most)}" for most, waves in steps) + "V140"
    tick = o.run.gpu.limit // 4 * round(span / o.run.gpu.limit + 0.3)  # further apart for a kernel far over the limit
    marks = [
        *((22, y(waves) + 4, "end", waves) for waves in range(0, top + 1, 2 if top <= 10 else 4)),
        *((x(size), 154, "middle", size // 1024) for size in range(0, int(span), tick)),
        (4, 11, "start", "waves per SIMD"),
        (160, 169, "middle", "LDS per workgroup (KiB)"),
    ]
    parts = [
        *(_tag("text", str(words), x=at, y=height, text_anchor=anchor) for at, height, anchor, words in marks),
        _tag("path", "", "lv-axis", d="M28 18V140H296"),
        _tag("path", "", "lv-steps", d=line),
        _tag("circle", f"<title>{total} bytes</title>", cx=x(total), cy=y(o.waves_per_simd), r=5, fill=theme.ALERT),
    ]
    return _tag("svg", "".join(parts), "lv-stairs", viewBox="0 0 300 172", role="img", aria_label="occupancy staircase")


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def graph(
    module: Module, scene: Scene, focus: str | None, homes: Mapping[str, str] | None = None, fade_calls: bool = False
) -> str:
    lit, parts = scene.lit(focus), []
    for edge in scene.edges:
        on = edge.source in lit and edge.target in lit and not (fade_calls and edge.kind != "use")
        shade = theme.colour(module, edge.target) if edge.kind == "use" else "currentColor"
        line = _tag("path", d=f"M{_points(edge.curve[:1])}C{_points(edge.curve[1:])}", stroke=shade)
        head = _tag("polygon", points=_points(arrowhead(edge)), fill=shade)
        parts.append(_tag("g", line + head, f"lv-{edge.kind}{' lv-dim' * (not on)}"))
    for node in scene.nodes:
        variable, width, height = node.kind == "variable", round(node.width), round(node.height)
        content = [
            _tag("title", escape(theme.clip(demangle(node.name), 300))),
            _tag("rect", x=-width // 2, y=-height // 2, width=width, height=height, rx=0 if variable else 8),
            _tag("text", escape(node.label), y=-2 if variable else 4),
        ]
        if variable:
            content.append(_tag("text", subtitle(module, node.name, (homes or {}).get(node.name)), y=11, font_size=9))
        classes = f"lv-node lv-is-{node.kind}{' lv-dim' * (node.name not in lit)}"
        paint = _paint(theme.colour(module, node.name)) if variable else ""
        parts.append(
            _tag("g", "".join(content), classes, transform=f"translate({node.x:.0f} {node.y:.0f})", style=paint)
        )
    box, widest = f"-4 -4 {scene.width + 8:.0f} {scene.height + 8:.0f}", f"max-width:{scene.width * 1.1 + 8:.0f}px"
    picture = _tag("svg", "".join(parts), viewBox=box, style=widest, role="img", aria_label="call and use graph")
    natural = f"flex-basis:{scene.width * 0.9:.0f}px"  # a wide graph pushes the staircase to the next line
    return _tag("div", picture + _tag("small", scene.caption), "lv-graph", style=natural)


def notes(sentences: Iterable[str], bad: bool = False) -> str:
    return "".join(f'<p class="lv-note{" lv-error" * bad}">{escape(sentence)}</p>' for sentence in sentences)


def name_width(plan: Plan) -> str:
    """A CSS width for the column of kernel labels."""
    return f"min(36%,{max([7, *map(len, plan.module.kernel_labels.values())]) + 1}ch)"
