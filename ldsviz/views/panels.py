"""The HTML and SVG of the explorer and the review page. Written directly, because a redraw must take milliseconds."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from ..analysis import inside
from ..analysis.blocks import Block, blocks
from ..analysis.why import Reason, reasons, verdict
from ..errors import count
from ..labels import demangle
from ..lowering.plan import Plan
from ..model import Module
from ..occupancy import Occupancy, staircase
from . import theme
from .scene import Scene, arrowhead, subtitle


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _swatch(block: Block, tag: str = "i", inner: str = "", style: str = "", more: str = "") -> str:
    fill = theme.fill(block)
    return f'<{tag} class="lv-{block.kind}{more}" style="--c:{fill};--ink:{theme.ink(fill)};{style}"{inner}</{tag}>'


def _block(block: Block, dim: bool) -> str:
    hover = f"{block.label}\noffset {block.offset}, {count(block.size, 'byte')}\n{block.cause}"
    inner = f' title="{escape(hover)}"><span>{"" if block.kind == "padding" else escape(block.label)}</span>'
    return _swatch(block, "div", inner, f"flex-grow:{block.size}", " lv-dim" * dim)


def row(
    plan: Plan,
    kernel: str,
    o: Occupancy | None,
    lit: str | None = None,
    label: str | None = None,
    versus: int | None = None,
) -> str:
    """A kernel's label, bar and figures. The bar's scale is the CSS variable --scale of an ancestor."""
    shown, size = theme.condense(blocks(plan, kernel, o.run.dynamic if o else 0)), plan.frames[kernel].size
    total = size + (o.run.dynamic if o else 0)
    bar = "".join(_block(block, lit is not None and block.name != lit) for block in shown)
    limit = f'<div class="lv-limit" style="left:calc(100%*{o.run.gpu.limit}/var(--scale))"></div>' if o else ""
    waves = "" if o is None else count(o.waves_per_simd, "wave") if o.fits else "too big"
    delta = f" <small>({size - versus:+})</small>" if versus is not None and versus != size else ""
    name = escape(plan.module.label(kernel) if label is None else label)
    return (
        f'<div class="lv-name" title="{escape(theme.clip(demangle(kernel), 300))}">{name}</div>'
        f'<div class="lv-track"><div class="lv-bar" style="width:calc(100%*{total}/var(--scale))">{bar}</div>{limit}</div>'
        f'<div class="lv-bytes">{"≈" * bool(plan.frames[kernel].bounds)}{size} B{delta}</div>'
        f'<div class="lv-waves{" lv-bad" * bool(o and not o.fits)}">{waves}</div>'
    )


def scale(sizes: Iterable[int], limit: int) -> int:
    """The bytes that a bar's track stands for: up to the limit, once any kernel comes near it."""
    largest = max([1, *sizes])
    return round(max(largest, limit) * 1.02) + 1 if largest > 0.45 * limit else largest


def legend(span: int, limit: int) -> str:
    keys = "".join(
        f"<span>{_swatch(Block(kind, 0, 0, '', '', 'x' * (kind == 'needed')), inner='>')}{name}</span>"
        for kind, name in theme.KINDS.items()
        if kind != "total"
    )
    where = (
        f'<b class="lv-bad">┆</b> limit {limit} B'
        if limit < span
        else f"full width is {span} B; the limit is {limit} B"
    )
    return f'<div class="lv-legend">{keys}<span>{where if limit else ""}</span></div>'


def _reason(plan: Plan, reason: Reason) -> str:
    number = plan.code.variables[reason.variable].number if reason.variable in plan.code.variables else 0
    swatch = _swatch(Block(reason.kind, 0, 0, "", "", reason.variable, number), inner=">")
    small = "".join(f"<br><small>{escape(text)}</small>" for text in [reason.calls] if text)
    source = f"<br><small>{escape(reason.source)}</small>" if reason.source else ""
    return (
        f'<tr><td class="lv-n">{"at launch" if reason.kind == "dynamic" else reason.bytes}</td><td class="lv-n">{reason.offset}</td>'
        f"<td>{swatch}{escape(reason.label)}{source}</td><td>{escape(reason.cause)}{small}</td></tr>"
    )


def why(plan: Plan, kernel: str, o: Occupancy | None, most: int = 14) -> str:
    """Every needed variable has a row, however small. Beyond `most` rows, the idle bytes are summed by kind."""
    found = reasons(plan, kernel)
    rest = (
        [reason for reason in found[most // 2 :] if reason.kind in ("unreached", "padding", "overhead")]
        if len(found) > most
        else []
    )
    rows = [_reason(plan, reason) for reason in found if reason not in rest]
    for kind in dict.fromkeys(reason.kind for reason in rest):
        sizes = [reason.bytes for reason in rest if reason.kind == kind]
        rows.append(
            f'<tr><td class="lv-n">{sum(sizes)}</td><td></td><td colspan="2">{len(sizes)} more: {kind}</td></tr>'
        )
    head = '<tr><th class="lv-n">bytes</th><th class="lv-n">offset</th><th>what</th><th>why</th></tr>'
    sentence = f"<b>{escape(plan.module.label(kernel))}</b> takes {plan.frames[kernel].size} bytes. {escape(verdict(o)) if o else ''}"
    return f"<p>{sentence}</p>" + (f'<table class="lv-table">{head}{"".join(rows)}</table>' if rows else "")


def members(module: Module, variable: str) -> str:
    """The inside of a variable, or nothing if it has no members."""
    parts, source = inside.parts(module, variable, 2)
    size, number = max(parts[0].size, 1), module.variables[variable].number
    rows = []
    for part in parts[:24]:
        block = Block("padding" if part.kind == "padding" else "needed", 0, 0, "", "", variable, number)
        bar = _swatch(
            block,
            inner=">",
            style=f"margin-left:{98 * part.offset / size:.1f}%;width:max(3px,{98 * part.size / size:.1f}%)",
        )
        what = f"{escape(part.name)} <small>{escape(theme.clip('union' if part.kind == 'union' else part.type, 40))}</small>"
        rows.append(
            f'<tr><td class="lv-n">{part.size}</td><td class="lv-n">{part.offset}</td><td style="padding-left:{6 + 16 * part.depth}px">{what}</td><td class="lv-span">{bar}</td></tr>'
        )
    more = f" The first 24 of {len(parts)} parts." if len(parts) > 24 else ""
    heading = f"<p>Inside <b>{escape(module.label(variable))}</b>: {escape(source)}.{more}</p>"
    return f'{heading}<table class="lv-table">{"".join(rows)}</table>' if len(parts) > 1 else ""


def largest_variable(plan: Plan, kernel: str) -> str | None:
    needed = [block for block in blocks(plan, kernel) if block.kind == "needed" and block.name in plan.module.variables]
    return max(needed, key=lambda block: block.size).name if needed else None


def stairs(o: Occupancy) -> str:
    steps, total = staircase(o.run), o.lds_bytes + o.run.dynamic
    span, top = max(o.run.gpu.limit, total) * 1.04, o.run.gpu.waves

    def x(size: float) -> int:
        return round(28 + 264 * size / span)

    def y(waves: int) -> int:
        return round(140 - 118 * waves / top)

    line = f"M28 {y(steps[0][1])}" + "".join(f"V{y(waves)}H{x(most)}" for most, waves in steps) + "V140"
    ticks = "".join(
        f'<text x="22" y="{y(w) + 4}" text-anchor="end">{w}</text>' for w in range(0, top + 1, 2 if top <= 10 else 4)
    )
    ticks += "".join(
        f'<text x="{x(b)}" y="154" text-anchor="middle">{b // 1024}</text>'
        for b in range(0, o.run.gpu.limit + 1, o.run.gpu.limit // 4)
    )
    return (
        f'<svg class="lv-stairs" viewBox="0 0 300 172" role="img" aria-label="occupancy staircase">{ticks}'
        '<text x="4" y="11">waves per SIMD</text><text x="160" y="169" text-anchor="middle">LDS per workgroup (KiB)</text>'
        f'<path d="M28 18V140H296" class="lv-axis"/><path d="{line}" class="lv-steps"/>'
        f'<circle cx="{x(total)}" cy="{y(o.waves_per_simd)}" r="5" fill="{theme.ALERT}"><title>{total} bytes</title></circle></svg>'
    )


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def graph(
    module: Module, scene: Scene, focus: str | None, homes: Mapping[str, str] | None = None, fade_calls: bool = False
) -> str:
    lit, parts = scene.lit(focus), []
    for edge in scene.edges:
        on = edge.source in lit and edge.target in lit and not (fade_calls and edge.kind != "use")
        shade = theme.colour(module.variables[edge.target].number) if edge.kind == "use" else "currentColor"
        parts.append(
            f'<g class="lv-{edge.kind}{"" if on else " lv-dim"}"><path d="M{_points(edge.curve[:1])}C{_points(edge.curve[1:])}" '
            f'stroke="{shade}"/><polygon points="{_points(arrowhead(edge))}" fill="{shade}"/></g>'
        )
    for node in scene.nodes:
        variable, style, below = node.kind == "variable", "", ""
        if variable:
            fill = theme.colour(module.variables[node.name].number)
            style = f' style="--c:{fill};--ink:{theme.ink(fill)}"'
            below = f'<text y="11" font-size="9">{subtitle(module, node.name, (homes or {}).get(node.name))}</text>'
        parts.append(
            f'<g class="lv-node lv-is-{node.kind}{"" if node.name in lit else " lv-dim"}" transform="translate({node.x:.0f} {node.y:.0f})"{style}>'
            f"<title>{escape(theme.clip(demangle(node.name), 300))}</title>"
            f'<rect x="{-node.width / 2:.0f}" y="{-node.height / 2:.0f}" width="{node.width:.0f}" height="{node.height:.0f}" rx="{0 if variable else 8}"/>'
            f'<text y="{-2 if variable else 4}">{escape(node.label)}</text>{below}</g>'
        )
    width, height = scene.width + 8, scene.height + 8
    return (
        f'<div class="lv-graph"><svg viewBox="-4 -4 {width:.0f} {height:.0f}" style="max-width:{width * 1.1:.0f}px" role="img" '
        f'aria-label="call and use graph">{"".join(parts)}</svg><small>{scene.caption}</small></div>'
    )


def notes(sentences: Iterable[str], bad: bool = False) -> str:
    return "".join(f'<p class="lv-note{" lv-error" * bad}">{escape(sentence)}</p>' for sentence in sentences)


def name_width(plan: Plan) -> str:
    """A CSS width for the column of kernel labels."""
    return f"min(36%,{max([7, *map(len, plan.module.kernel_labels.values())]) + 1}ch)"
