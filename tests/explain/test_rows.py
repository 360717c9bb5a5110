"""The one row that tables and gates share."""

from conftest import kernel, lds

import ldsviz


def test_every_view_has_the_same_figures_and_a_budget_counts_dynamic_lds(tmp_path):
    file = tmp_path / "k.ll"
    file.write_text(lds("v", "[10000 x i8]") + kernel("k", "v"))
    program = ldsviz.load(file)
    launch = {"dynamic_lds": 20000, "workgroup_size": 256}
    surveyed = ldsviz.survey(file, confirm=False, **launch)
    compared = program.compare(strategy=["hybrid"], confirm=False, costs=False, launch=launch)
    for table in (surveyed, compared, program.lower(confirm=False).overview(**launch).table):
        assert table[["lds_bytes", "waves_per_simd"]].values.tolist() == [[10000, 65536 // 30208]]
    assert surveyed["budget_bytes"].item() == 10000 + 20000
