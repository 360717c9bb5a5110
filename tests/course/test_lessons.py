"""What the lessons say is true. Their numbers were worked out by hand, and each must be checked here."""

import re

import oracle
import pytest
from conftest import DATA, offsets, sizes, sweep

import ldsviz
import notebooks
from ldsviz import example, exercises

LISTINGS = {
    1: "shared-helper",
    2: "reachability",
    3: "sorting",
    4: "inlining",
    5: "shared-constant",
    6: "pointer-hazard",
    7: "tables",
    8: "staircase",
}
NOT_FIGURES = [
    r"(?s)```.*?```",
    r"\]\(.*?\)",
    r"(?m)^(# )?\d+\. ",
    r"LLVM \d+(( to| and) \d+)?",
    r"`[^`]*`",
]


class Lesson:
    def __init__(self, number):
        self.cells = notebooks.read(notebooks.LESSONS[number - 1]).cells
        self.prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        self.unchecked = self.prose

    def says(self, words, *figures):
        sentence = words.format(*(f"{figure:,}" for figure in figures))
        whole = rf"(?<!\d){re.escape(sentence)}(?![,.]?\d)"
        assert re.search(whole, self.prose), f"the lesson does not say: {sentence}"
        for match in re.finditer(whole, self.prose):
            covered = re.sub(r"\d", "_", self.unchecked[match.start() : match.end()])
            self.unchecked = self.unchecked[: match.start()] + covered + self.unchecked[match.end() :]

    def figures_left(self):
        text = self.unchecked.replace("LLVM __", "")
        for pattern in NOT_FIGURES:
            text = re.sub(pattern, "", text)
        return re.findall(r".{0,30}(?<!\w)\d.{0,30}", text)

    def listings(self, language):
        return re.findall(rf"(?s)```{language}\n(.*?)```", self.prose)

    def hip_cells(self):
        """Their source, with a blank line for the magic's."""
        return [re.sub("%%hip.*", "", cell.source) for cell in self.cells if cell.source.startswith("%%hip")]

    def definition(self, name):
        code = "\n".join(cell.source for cell in self.cells if cell.cell_type == "code")
        return re.search(rf"def {name}\(.*\n(    .*\n)+", code)[0]

    def defined(self, name):
        return defined_by(self.definition(name), name)


def defined_by(code, name):
    names = {}
    exec(code, names)
    return names[name]


@pytest.fixture
def lesson(request):
    """The lesson whose number is in the test's name."""
    checked = Lesson(int(re.search(r"\d+", request.node.name)[0]))
    yield checked
    assert checked.figures_left() == []


@pytest.fixture
def clang():
    """Ask for this ahead of `lesson`, so that a skipped test leaves no figures unchecked."""
    return oracle.program("clang-22")


def size_of(program):
    return program.variables.set_index("label")["size"]


def rows(table):
    return table.set_index("label")


def compiled(source, clang):
    return ldsviz.parse(source, target="gfx90a", rocm="none", clang=clang)


def test_every_lesson_is_checked():
    checked = {int(name.split("_")[2]) for name in globals() if name.startswith("test_lesson_")}
    assert checked == set(range(1, len(notebooks.LESSONS) + 1))


@pytest.mark.parametrize("number", sweep(LISTINGS, quick=1))
def test_a_listing_gives_the_sizes_that_it_states(number, clang):
    (listing,) = Lesson(number).listings("cpp")
    program = compiled(listing, clang)
    stated = re.findall(r"(\w+)(?:\[\d+\])?; +// +([\d,]+) byte", listing)
    assert {name: int(size.replace(",", "")) for name, size in stated} == size_of(program)[lambda s: s > 0].to_dict()
    assert rows(program.lower().summary)["lds_bytes"].to_dict() == sizes(example(LISTINGS[number]).lower())


def test_lesson_1(lesson):
    program = example("shared-helper")
    size = size_of(program)
    lowering = program.lower()
    k1 = lowering.summary.loc["k1"]
    at = offsets(lowering, "k1")
    lesson.says("take {} bytes of LDS, when its variables add up to {}", k1.lds_bytes, k1.needed_bytes)
    lesson.says("needs {} + {} = {} bytes", size["tile"], size["sums"], k1.needed_bytes)
    lesson.says("address {}", lowering.slots["offset"].min())
    lesson.says("`sums` starts at {} in both", max(at["sums"], offsets(lowering, "k2")["sums"]))
    widest = lowering.slots["align"].max()
    lesson.says("not beyond {}", widest)
    lesson.says("move {} bytes in one instruction if their address is a multiple of {}", widest, widest)
    lesson.says("the {} bytes that", k1.padding_bytes)
    assert lowering.steps[0].state.frames["k1"].size == 0
    lesson.says("It ends at {}.", at["sums"] + size["sums"])
    lesson.says("start at {}, so it starts at {} and ends at {}", size["sums"], at["tile"], at["tile"] + size["tile"])
    assert program.lower("table").summary.at["k1", "padding_bytes"] == 0
    grown = program.resize("sums", 36).lower()
    lesson.says("grows to 36 bytes")
    lesson.says("ends at 36, and `tile` starts at the next multiple of 16")
    lesson.says("{} + {} = **{}**", offsets(grown, "k1")["tile"], size["tile"], sizes(grown)["k1"])


def test_lesson_2(lesson):
    program = example("reachability")
    size = size_of(program)
    taken = sizes(program.lower())
    lesson.says("take {} bytes of LDS?", taken["asserts"])
    lesson.says("needs {} + {} = {} bytes", size["own"], size["stack"], taken["search"])
    assert [sizes(program.lower(llvm=release))["asserts"] for release in range(15, 21)] == [0, 0, 0, 0, 0, 64]
    for release in (13, 14):
        assert {"stack", "filter"} <= offsets(program.lower(llvm=release), "plain").keys()
    with pytest.raises(ldsviz.Error, match="indirect call"):
        program.lower(llvm=12)
    lesson.says("Still **{}**", sizes(program.cut("dispatch", ldsviz.INDIRECT).lower())["asserts"])


def test_lesson_3(lesson):
    program = example("sorting")
    size = size_of(program)
    plain = program.lower(order="declaration", super_align=False)
    aligned = sizes(program.lower(order="declaration"))["pack"]
    lowering = program.lower()
    best = program.lower(order="optimal")
    llvms = sizes(lowering)["pack"]
    lesson.says("to {} bytes. Why can they take {}, {} or {}?", size.sum(), sizes(plain)["pack"], llvms, aligned)
    for name, offset in offsets(plain, "pack").items():
        lesson.says(f"`{name}` at {offset}")
    lesson.says("which ends at {}", sizes(plain)["pack"])
    lesson.says("moves 8 or 16 bytes")  # ds_read_b64 and ds_read_b128
    lesson.says("stores 8 bytes at once to `row` and 16 to `quad`, and both promise only an alignment of 4")
    assert re.search(r"<2 x i32> .*@row, align 4\n.*\n.*<4 x float> .*@quad, align 4", program.ir)
    assert plain.alignment.loc["pack", ["under_aligned_after", "misaligned_at_run_time"]].tolist() == [2, 1]
    assert lowering.alignment.at["pack", "under_aligned_after"] == 0

    def alignment(of):
        return program.resize("flag", of).lower().slots.set_index("variable").at["flag", "align"]

    lesson.says("| 1 | 2 | 3 or 4 | 5 to 8 | 9 or more |")
    lesson.says("at least | {} | {} | {} | {} | {} |", *map(alignment, (1, 2, 3, 5, 9)))
    lesson.says("at least | {} | {} | {} | {} | {} |", *map(alignment, (1, 2, 4, 8, 99)))
    lesson.says("the kernel takes {} bytes", aligned)
    lesson.says("empty and ends at {}", sizes(program.lower(order="alignment-size"))["pack"])
    lesson.says("ends at {}, yet the kernel takes {}", offsets(lowering, "pack")["rgb"] + size["rgb"], llvms)
    lesson.says("`double` of {} bytes", size["mean"])
    assert offsets(best, "pack") == offsets(lowering, "pack")
    lesson.says("round its {} up to {}", sizes(best)["pack"], llvms)

    pair = example("two-arrays")
    nine, eight = size_of(pair)[["nine", "eight"]]
    waits = offsets(pair.lower(), "both")["eight"]
    lesson.says("ends at {}, so the other waits until {} and ends at {}", nine, waits, sizes(pair.lower())["both"])
    lesson.says("{} + {} = {} bytes", eight, nine, sizes(pair.lower(order="optimal"))["both"])
    shrunk = program.resize("row", 8 * 4).lower()
    at = offsets(shrunk, "pack")
    lesson.says("to 8 ints")
    lesson.says("`row` ends at {}, so", at["quad"])
    lesson.says("at {}. `flag` goes there, and `mean` at {}.", at["flag"], at["mean"])
    lesson.says("**{}**", sizes(shrunk)["pack"])


def test_lesson_4(lesson):
    program = example("inlining")
    lesson.says("library of {} kernels", len(example("imaging").kernels))
    table = program.lower().occupancy()
    assert set(table["limited_by"]) == {"vgprs", "waves"}
    old_gpu, new_gpu = table.loc["queue"], example("shared-helper").lower().occupancy().iloc[0]
    assert (old_gpu.target, new_gpu.target) == ("gfx900", "gfx90a")
    lesson.says("up to {} waves", old_gpu.waves_per_simd)
    lesson.says("says {} waves", old_gpu.waves_per_simd)
    lesson.says("lessons holds {}", new_gpu.waves_per_simd)
    assert program.lower(llvm=12).ir.count("load volatile") == 3
    lesson.says("at address {}", offsets(program.lower(llvm=13), "once")["window"])
    lesson.says("pays {} bytes", program.lower(llvm=13).summary.at["queue", "unreached_bytes"])
    lesson.says("the {} bytes of GDS", size_of(program)["ticket"])
    lesson.says("shows {} and {} there, and {} from", *(sizes(program.lower(llvm=n))["queue"] for n in (12, 14, 15)))
    for release in (13, 22):
        assert program.lower(llvm=release).steps[1].explanation.endswith("Here that is take_ticket.")
    first = example("shared-helper")
    tile, sums, bins = size_of(first)[["tile", "sums", "bins"]]
    old = first.lower(llvm=13)
    lesson.says("({} bytes) and `sums` ({}), and the kernel `k2` had `bins` ({})", tile, sums, bins)
    lesson.says("and ends at {}.", offsets(old, "k2")["sums"] + sums)
    lesson.says("of 16: {} + {} = **{}**", offsets(old, "k2")["bins"], bins, sizes(old)["k2"])


def test_lesson_5(lesson):
    program = example("shared-constant")
    cells, mark, spare = size_of(program)[["cells", "mark", "spare"]]
    lowering = program.lower()
    left, right = lowering.summary["needed_bytes"]
    lesson.says("{} + {} = {} bytes and `right` needs {} + {} = {}", cells, mark, left, cells, spare, right)
    assert program.shared_constants.query("not patch_finds")["variable"].tolist() == ["cells", "cells"]
    lesson.says("at {} in `left` and at {} in", *(offsets(lowering, kernel)["cells"] for kernel in ("left", "right")))
    assert "@llvm.used" in program.ir
    assert "@llvm.used" not in lowering.ir
    lesson.says("needs {} bytes and takes {}", left, sizes(lowering)["left"])
    wider = program.resize("mark", 3 * 2).lower()
    lesson.says("{} + 6 = {}.", cells, wider.summary.at["left", "needed_bytes"])
    lesson.says("multiple of 4: **{}**", sizes(wider)["left"])


def test_lesson_6(lesson):
    program = example("pointer-hazard")
    before = sizes(program.lower(llvm=14))
    released = program.lower("pointer", on_hazard="split-first")
    pointer = sizes(released)["idle"]
    lesson.says("pays {} bytes", before["idle"])
    lesson.says("in {} bits. So put only a {}-byte pointer", 8 * pointer, pointer)
    lesson.says("from {} bytes to {}. The others rise to {}", before["idle"], pointer, sizes(released)["tidy"])
    lesson.says("padding up to {}", offsets(released, "tidy")["buffer"])
    lesson.says("its {} bytes have no room", sizes(program.lower("pointer", on_hazard="skip-kernel"))["hasty"])
    for way in ("ignore", "skip-kernel"):
        assert program.lower("pointer", on_hazard=way).hazards["kernel"].tolist() == ["hasty"]
    assert sizes(program.lower("pointer")) == before
    (excerpt,) = lesson.listings("llvm")
    quoted = [line.partition(";")[0].strip(" .{") for line in excerpt.splitlines()]
    careless = str(program.lower("pointer", on_hazard="ignore").steps["replace"].ir)
    assert re.search("[^}]*".join(map(re.escape, quoted)), careless)
    first = example("shared-helper")
    tile, sums = size_of(first)[["tile", "sums"]]
    replaced = first.lower("pointer")
    start = offsets(replaced, "k1")["tile"]
    lesson.says("({} bytes) and `sums` ({})", tile, sums)
    lesson.says("or {} bytes", replaced.summary.at["k1", "overhead_bytes"])
    lesson.says("multiple of {}, with", start)
    lesson.says("{} + {} + {} = **{}**", start, tile, sums, sizes(replaced)["k1"])


def test_lesson_7(lesson):
    program = example("tables")
    status, pairs, notes = size_of(program)[["status", "pairs", "notes"]]
    old = program.lower(llvm=21)
    new = sizes(program.lower())
    lesson.says("take {} bytes with LLVM 21, and {} with", sizes(old)["watch"], new["watch"])
    lesson.says("{} + {} = {} bytes, and the others", status, notes, new["watch"])
    lesson.says("{} + {} = {}.", status, pairs, new["merge"])
    passed = program.lower("offset-args")
    lesson.says("at {} in two kernels and at {} in", *(offsets(passed, k)["status"] for k in ("split", "watch")))
    lesson.says("base pointer is always {}", passed.slots.groupby("kernel")["offset"].min().max())
    assert (
        passed.costs["extra_arguments"] == 2 * program.lower("offset-args", base_pointer=False).costs["extra_arguments"]
    )
    assert sizes(passed) == sizes(program.lower("table")) == new
    for name, strategy in [("reachability", "offset-args"), ("tables", "kernel")]:
        with pytest.raises(ldsviz.Error):
            example(name).lower(strategy)
    assert example("shared-constant").lower("kernel").check().ok
    lesson.says("hole of {} bytes", example("shared-helper").lower().summary.at["k1", "padding_bytes"])
    lesson.says("gets {} bytes of `pairs`", old.summary.at["watch", "unreached_bytes"])
    lesson.says("{} load in place of {}", *(program.lower(way).costs["extra_loads"] for way in ("hybrid", "table")))
    lesson.says("{} + {} = **{}**", status, notes, sizes(program.cut("split", "exchange").lower(llvm=21))["watch"])


def test_lesson_8(lesson):
    lowering = example("staircase").lower()
    edge, over, rounded = (lowering.occupancy().loc[kernel] for kernel in ("on_the_edge", "just_over", "rounded"))
    whole = int(edge.lds_bytes / edge.lds_share)
    full = lowering.occupancy().loc["pooled"]
    waves_each = edge.workgroup_size // edge.wave_size
    lesson.says("{} bytes", edge.lds_bytes - rounded.lds_bytes)
    assert edge.waves_per_simd == rounded.waves_per_simd
    simds = full.workgroups_per_cu * waves_each // full.waves_per_simd
    lesson.says("has {} bytes of LDS and {} SIMDs of up to {} waves", whole, simds, full.waves_per_simd)
    lesson.says("a wave is {} threads. A workgroup of {} threads is {} waves", edge.wave_size, 256, waves_each)
    lesson.says("{} / {} is exactly {}.", whole, edge.lds_bytes, edge.waves_per_simd)
    lesson.says("With {} bytes more, only {} fit", over.lds_bytes - edge.lds_bytes, over.waves_per_simd)
    printed = rounded.llvm_waves_per_simd
    lesson.says(
        "{} / {} is just over {}, and {} is what", whole, rounded.lds_bytes, whole // rounded.lds_bytes, printed
    )
    granule = full.allocated_bytes
    lesson.says("of {} bytes. The kernel really takes {}", granule, rounded.allocated_bytes)
    lesson.says("only {} of those fit", rounded.waves_per_simd)
    half = lowering.occupancy(dynamic_lds=whole // 2).loc["pooled"]
    lesson.says("it takes {} bytes", half.lds_bytes)
    lesson.says("runs {} wave, while the compiler reports {}", half.waves_per_simd, half.llvm_waves_per_simd)
    wide = lowering.occupancy(workgroup_size=512)
    lesson.says("With 512 threads, `just_over` runs {}", wide.at["just_over", "waves_per_simd"])
    lesson.says("*bound* of {} threads", edge.workgroup_size)
    newer = lowering.occupancy("gfx950")
    lesson.says("has {} KiB", round(edge.lds_bytes / newer.at["on_the_edge", "lds_share"] / 1024))
    assert (newer["limited_by"] != "lds").all()
    assert [lowering.occupancy(vgprs=n).at["pooled", "waves_per_simd"] for n in (512 // 2, 512 // 2 + 1)] == [2, 1]
    lesson.says("512 vector registers")
    lesson.says("blocks of 8")
    gemm = example("gemm")
    real = gemm.lower().occupancy().iloc[0]
    tiny = gemm.resize("inputs", 1024).resize("result", 1024).lower().occupancy().iloc[0]
    blocks = -(-real.vgprs // 8) * 8
    assert (real.limited_by, tiny.limited_by) == ("lds", "vgprs")
    lesson.says("{} VGPRs, which round up to {}, and 512 / {} allows {}", real.vgprs, blocks, blocks, 512 // blocks)
    lesson.says("Its {} bytes of LDS allow only {}", real.lds_bytes, real.waves_per_simd)
    lesson.says("allow {} waves, and it runs {}", full.waves_per_simd, tiny.waves_per_simd)
    granules = whole // 3 // granule
    most = granules * granule - full.lds_bytes
    assert [lowering.occupancy(dynamic_lds=n).at["pooled", "waves_per_simd"] for n in (most, most + 1)] == [3, 2]
    lesson.says("still runs 3 waves")
    lesson.says("{} whole granules, which are {} bytes", granules, granules * granule)
    lesson.says("takes {}, which leaves **{}**", full.lds_bytes, most)


@pytest.mark.thorough
def test_lesson_9(clang, lesson):
    program = example("imaging")
    lowering = program.lower()
    worst = "denoise<double>"
    assert lowering.overview().table["label"].iloc[0] == worst
    total = rows(lowering.summary).at[worst, "lds_bytes"]
    message = f"local memory ({total}) exceeds limit (65536)"
    assert message in oracle.llc(program.ir, cpu="gfx90a").stderr
    lesson.says(message)
    lesson.says("{} image kernels for each of 3 pixel types", len(program.kernels) // 3)
    halo = program.inside("denoise<double>::storage").table.set_index("name").at["halo", "size"]
    assert halo == 80 * 80 * 8
    lesson.says("80 × 80 doubles, which is {} bytes", halo)
    lesson.says("{} + {} + {} + {} = {}", *lowering.why(worst).table["bytes"], total)
    waves = program.compare(costs=False).pivot(index="label", columns="lowering", values="waves_per_simd")
    assert waves.loc[worst].max() == 0
    assert (waves.max(axis="columns") == waves["hybrid"]).all()

    review = exercises.Review()
    assert "to record" in review.apply().table.at[0, "edit"]
    lesson.says("runs only {} wave on each", rows(review.after.occupancy()).at[worst, "waves_per_simd"])

    def built(*flags):
        return ldsviz.load(DATA / "imaging.hip", target="gfx90a", rocm="none", clang=clang, flags=flags).lower()

    quiet = rows(built("-DJOURNAL=0").occupancy())
    gains = quiet["waves_per_simd"] > rows(lowering.occupancy()).loc[quiet.index, "waves_per_simd"]
    lesson.says("waves for {} other kernels", gains.sum() - 1)
    small = rows(built("-DJOURNAL=0", "-DDENOISE_TILE=40").occupancy())
    lesson.says("a tile of 40 in place of 72 pays for {} waves", small.at[worst, "waves_per_simd"])
    lesson.says("border of 4 pixels, so the kernel then reads each pixel {} times", round((1 + 2 * 4 / 40) ** 2, 2))
    lesson.says("in place of {}", round((1 + 2 * 4 / 72) ** 2, 2))
    row = quiet.loc["denoise<float>"]
    lesson.says("takes {} bytes and runs {} waves", row.lds_bytes, row.waves_per_simd)
    lesson.says("at most {} bytes", 65536 // 3 // 512 * 512)
    lesson.says("{} − {} = **{}**", row.lds_bytes, 65536 // 3 // 512 * 512, row.bytes_to_next_wave)


def test_lesson_10(clang, lesson):
    at = offsets(example("shared-helper").lower(), "k1")
    lesson.says("`sums` is at {} and `tile` at {}", at["sums"], at["tile"])
    (listing,) = lesson.listings("cpp")
    assert compiled(listing, clang).lower().confirmed().summary["lds_bytes"].tolist() == [3 * 8 * 256]
    tiles = example("tiles")
    assert rows(tiles.lower(confirm=False).summary).at["pick", "lds_bytes"] == 0
    for threads, words in [(256, "{} bytes"), (64, "**{}**")]:
        bounded = ldsviz.parse(tiles.ir.replace('"1,256"', f'"1,{threads}"'))
        promoted = rows(bounded.lower().confirmed().summary).at["pick", "promoted_bytes"]
        assert promoted == 3 * 8 * threads
        lesson.says(f"3 samples × 8 bytes × {threads} threads = {words}", promoted)


@pytest.mark.thorough
def test_lesson_11(clang, lesson):
    program = example("transpose")
    lowering = program.lower()
    assumed = rows(lowering.occupancy()).loc["plain"]
    lesson.says("from {} to {} waves", assumed.waves_min, assumed.waves_max)
    loads = rows(lowering.banks(workgroup_size=(64, 4)).query("kind == 'load'"))
    ways = loads.at["plain", "ways"]
    assert loads["ways"].to_dict() == {"plain": 32, "padded": 1, "rotated": 1}
    assert set(loads["line"]) == {14}  # which a cell asks for
    lesson.says("LDS is {} *banks*, each {} bytes wide", ways, loads.at["plain", "bytes"])
    lesson.says("mod {}", ways)
    lesson.says("served {} at a time", ways)
    lesson.says("word 64*x* + *y*. As 64 is a multiple of {}", ways)
    lesson.says("word 65*x* + *y*")
    lesson.says("That is {} ways. Each half of the wave takes {} cycles more", ways, ways - 1)
    lesson.says("makes {} for each load", loads.at["plain", "conflict_cycles"])
    table = rows(lowering.occupancy(workgroup_size=(64, 4)))
    plain, padded, rotated = (table.loc[kernel] for kernel in ("plain", "padded", "rotated"))
    pad = padded.lds_bytes - plain.lds_bytes
    lesson.says("pad is {} floats, or {} bytes. But the tile took {} bytes", pad // 4, pad, plain.lds_bytes)
    lesson.says("now takes {}", padded.lds_bytes)
    lesson.says("from {} waves to {}", plain.waves_per_simd, padded.waves_per_simd)
    lesson.says("no conflict and keeps its {} waves", rotated.waves_per_simd)
    lesson.says("(*r* + *c*) mod 64")
    lesson.says("| | bank 0 | bank 1 | bank 2 | bank 3 |")
    for row in range(4):
        lesson.says(f"| row {row} | " + " | ".join(f"c{bank ^ row}" for bank in range(4)).replace("c0", "**c0**"))
    wider = ldsviz.parse(program.ir.replace("[65 x float]", "[66 x float]")).lower()
    lesson.says("multiple of 8 bytes")
    lesson.says("bank (2*x* + *y*)")
    lesson.says("lanes {} apart", ways // 2)
    lesson.says("**{}** ways", wider.banks("padded", workgroup_size=(64, 4))["ways"].max())
    source = compiled((DATA / "transpose.hip").read_text(), clang)
    (shape,) = set(source.launches["workgroup"])
    lesson.says("{} × {} threads", *shape[:2])
    assert sizes(source.lower()) == sizes(lowering)


@pytest.mark.thorough
def test_the_swizzle_of_lesson_11_changes_both_lines_and_comes_before_the_pad(clang):
    (source,) = Lesson(11).hip_cells()
    advice = compiled(source, clang).lower().advice(workgroup_size=(64, 4)).query("kind != 'none'")
    assert advice[["kind", "waves_won", "keeps_meaning"]].values.tolist() == [["swizzle", 0, True], ["pad", -1, True]]
    assert len(re.findall(r"(?m)^\+ .*\^", advice["patch"].iloc[0])) == 2


@pytest.mark.thorough
def test_lesson_12(clang, lesson):
    program = example("gemm")
    (each,) = set(size_of(program))
    before = program.lower().occupancy().iloc[0]
    shared = program.share("inputs", "result")
    after = shared.lower().occupancy().iloc[0]
    assert shared.warnings == []
    lesson.says("variables of {} bytes", each)
    lesson.says("run in {}?", after.lds_bytes)
    lesson.says("workgroup of {} threads", before.workgroup_size)
    assert each == 2 * 64 * 32 * 4 == 64 * 64 * 4
    lesson.says("2 × 64 × 32 floats and `result` is 64 × 64")
    lesson.says("take {} bytes, which allows {} waves", before.lds_bytes, before.waves_per_simd)
    assert program.lifetimes("gemm").table[["first_phase", "last_phase"]].values.tolist() == [[1, 2], [3, 4]]
    lesson.says("{} waves in place of {}", after.waves_per_simd, before.waves_per_simd)
    shallow = program.resize("inputs", 2 * 64 * 16 * 4)
    lesson.says("`TILE` = 64 and `DEPTH` = 16")
    lesson.says("shrinks to {} bytes", size_of(shallow)["gemm::inputs"])
    lesson.says("**{}**", shallow.share("inputs", "result").lower().summary["lds_bytes"].max())
    defines = {"TILE": [32, 64], "DEPTH": [16, 32]}
    swept = ldsviz.sweep(DATA / "gemm.hip", defines, target="gfx90a", rocm="none", clang=clang)
    tiles = swept.table.set_index(["TILE", "DEPTH"])
    assert tiles.at[(64, 32), "lds_bytes"] == before.lds_bytes
    lesson.says("`TILE` = 64 and `DEPTH` = 32")
    saved = before.lds_bytes - tiles.at[(64, 16), "lds_bytes"]
    lesson.says("`TILE` = 64, halving `DEPTH` saves {} bytes", saved)
    assert tiles.at[(64, 16), "waves_per_simd"] == before.waves_per_simd
    assert tiles.loc[32, "waves_per_simd"].min() > 2 * before.waves_per_simd
    lesson.says("`TILE` = 32 runs more than twice the waves")
    assert tiles.at[(64, 32), "vgprs"] > before.vgprs
    racing, overrunning = lesson.hip_cells()
    (race,) = compiled(racing, clang).lower().lint(workgroup_size=256).itertuples()
    assert (race.kind, race.certain, {race.line, race.other_line}) == ("race", True, {4, 5})
    (overrun,) = compiled(overrunning, clang).lower().lint(workgroup_size=256).itertuples()
    assert (overrun.kind, overrun.thread, overrun.offset) == ("out-of-bounds", 0, 256 * 4)
    assert compiled(overrunning.replace("256 -", "255 -"), clang).lower().lint(workgroup_size=256).empty


@pytest.mark.thorough
def test_lesson_13(lesson):
    policy = ldsviz.Policy("small holes", lesson.defined("by_hole"))
    pair = example("two-arrays")
    lesson.says("past a multiple of {}", pair.lower().slots["align"].max())
    lesson.says("takes {} bytes in place of {}", sizes(pair.lower(order=policy))["both"], sizes(pair.lower())["both"])
    orders = ldsviz.standings(ldsviz.survey(DATA, order=["llvm", policy], confirm=False)).table.iloc[0]
    only_the_tail = 0
    for program in map(example, ldsviz.examples()):
        table = program.compare(order=["llvm", policy], costs=False).set_index(["lowering", "kernel"])
        theirs, mine = table.loc["llvm"], table.loc["small holes"]
        is_smaller = mine["lds_bytes"] < theirs["lds_bytes"]
        only_the_tail += (is_smaller & (mine["rounded_bytes"] >= theirs["lds_bytes"])).sum()
    lesson.says("makes {} kernels smaller, but {} of those", orders.smaller, only_the_tail)
    assert (orders.larger, orders.more_waves) == (1, 0)
    assert "pack" in orders.worst_bytes

    my_hybrid, few_loads = lesson.defined("my_hybrid"), lesson.defined("few_loads")
    for program in map(example, ldsviz.examples()):
        assert program.lower(my_hybrid, confirm=False).slots.equals(program.lower(confirm=False).slots)
    tables = example("tables")
    assert tables.lower(few_loads).costs["table_bytes"] == 0
    assert "pairs" in offsets(tables.lower(few_loads), "watch")
    lesson.says("from {} to {}", *(example("imaging").lower(way).costs["extra_loads"] for way in ("hybrid", few_loads)))
    rival = ldsviz.standings(ldsviz.survey(DATA, strategy=["hybrid", few_loads], confirm=False)).table.iloc[0]
    lost = re.search(r"cumulative_share<double>.*\(-(\d) waves", rival.worst_waves)[1]
    lesson.says("{} kernels grow, and `cumulative_share<double>` loses {} waves", rival.larger, int(lost))
    strict = defined_by(lesson.definition("few_loads").replace("2048", "64"), "few_loads")
    lesson.says("to 64 bytes")
    lesson.says("{} + {} = **{}**", *size_of(tables)[["status", "notes"]], sizes(tables.lower(strict))["watch"])


@pytest.mark.thorough
def test_lesson_14(clang, lesson):
    def contest(arrange):
        verdict = exercises.beat_llvm(ldsviz.Policy("mine", arrange))
        mine, theirs, kernels, _, losses = map(int, re.findall(r"\d+", verdict.headline))
        lesson.says("the {} kernels of {} such programs", kernels, kernels // 3)
        return verdict.ok, theirs - mine, losses

    assert not contest(lesson.defined("arrange"))[0]
    sorting, searching = (contest(defined_by(code, "arrange")) for code in lesson.listings("python"))
    assert sorting[0]
    lesson.says("saves {} bytes in all, but loses on {} kernels", *sorting[1:])
    lesson.says("saves {} and never loses", searching[1])
    assert searching[2] == 0

    (starter,) = lesson.hip_cells()
    waves, _, ways, results, races = exercises.reach_waves(starter).table["yours"]
    assert (results, races) == ("right", "none found")
    lesson.says(f"With 256 threads on a gfx90a it runs {waves} waves, and one of its loads has {ways}")
    (answer,) = lesson.listings("cpp")
    verdict = exercises.reach_waves(answer, 4)
    assert verdict.ok
    lesson.says("Make it run 4 waves")
    lesson.says("of {} bytes, which runs {} waves", *(int(verdict.table.at[row, "yours"].split()[0]) for row in (1, 0)))
    padded = answer.replace("[64][64]", "[64][65]").replace("[y][(x + y) % 64]", "[y][x]").replace("(x + y) % 64", "y")
    waves, _, ways, *_ = exercises.reach_waves(padded).table["yours"]
    assert ways == "1 way"
    lesson.says(f"leave only {waves}")
