"""A name from a user's file stays text in all HTML: a hostile name gives the same elements as a harmless one."""

import json
from html.parser import HTMLParser

import ipywidgets
import pytest
from conftest import function, kernel, lds

import ldsviz

HOSTILE = """x'" a=1 ><u>&lt;</script>"""
HARMLESS = "x" + "y" * (len(HOSTILE) - 1)  # as long, so that both are clipped alike


class Page(HTMLParser):
    """The elements and the words of some HTML, and of the fragments that its JSON holds."""

    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.words = []
        self.in_json = False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, [name for name, _ in attributes]))
        self.words += [value for _, value in attributes if value]
        self.in_json = ("type", "application/json") in attributes

    def handle_endtag(self, tag):
        self.elements.append(("/" + tag, []))
        self.in_json = False

    def handle_data(self, data):
        if self.in_json:
            self.handle_json(json.loads(data))
        else:
            self.words.append(data)

    def handle_json(self, data):
        """A page keeps its HTML as lists of the numbers of lines."""
        fragments = [kernel["found"] + kernel["tail"] for kernel in data["kernels"]]
        for sheet in (sheet for by_order in data["sheets"] for steps in by_order for sheet in steps):
            fragments += [sheet["head"], sheet["columns"], sheet["foot"]]
            fragments += [part for _, *parts in sheet["rows"] for part in parts]
        for numbers in dict.fromkeys(map(tuple, fragments)):
            fragment = Page("\n".join(data["lines"][number] for number in numbers))
            self.elements += fragment.elements
            self.words += fragment.words

    def count(self, name):
        return sum(words.count(name) for words in self.words)


def program_with(name):
    """Two kernels share a function, so that the kernel strategy has an error to show, and one calls outside."""
    spelled = name.replace('"', "\\22")
    text = f'%"t{spelled}" = type {{ i8, [9 x i32] }}\ndeclare void @"e{spelled}"()\n'
    text += lds(f"v{spelled}", f'%"t{spelled}"') + lds(f"w{spelled}", "[40000 x i8]")
    text += function(f"f{spelled}", f"v{spelled}")
    text += kernel(f"k{spelled}", f"f{spelled}()", f"w{spelled}")
    text += kernel(f"j{spelled}", f"f{spelled}()", f"e{spelled}()")
    return ldsviz.parse(text, name=name.replace("/", "|"))


def shown(value):
    if hasattr(value, "_repr_html_"):
        return value._repr_html_()
    return value._repr_mimebundle_()["text/html"]


def html_of_widgets(explorer):
    return "".join(part.value for part in vars(explorer).values() if isinstance(part, ipywidgets.HTML))


def explored(program, name):
    explorer = ldsviz.explore(program, kernel="k" + name)
    explorer.variable.value = "v" + name
    for switch in (explorer.show_advice, explorer.show_orders, explorer.show_banks, explorer.show_lifetimes):
        switch.value = True
    drawn = html_of_widgets(explorer)
    explorer.strategy.value = "kernel"
    return drawn + html_of_widgets(explorer)


VIEWS = {
    "steps": lambda program, name: "".join(shown(step) for step in program.lower("table").steps),
    "lowering": lambda program, name: shown(program.lower()),
    "why": lambda program, name: shown(program.lower().why("k" + name)),
    "inside": lambda program, name: shown(program.inside("v" + name)),
    "overview": lambda program, name: shown(program.lower().overview()),
    "advise": lambda program, name: shown(program.lower().advise("k" + name)),
    "diff": lambda program, name: shown(ldsviz.diff(program.lower(), program.drop("w" + name).lower())),
    "review page": lambda program, name: program.lower().to_html(),
    "what-if with steps": lambda program, name: program.resize("w" + name, 8).lower().to_html(steps=True),
    "diff page": lambda program, name: ldsviz.diff(program.lower(), program.drop("w" + name).lower()).to_html(),
    "explorer": explored,
}


@pytest.fixture(scope="module")
def programs():
    return {name: program_with(name) for name in (HOSTILE, HARMLESS)}


@pytest.mark.parametrize(
    "view", [pytest.param(v, marks=pytest.mark.thorough) if "with steps" in v else v for v in VIEWS]
)
def test_a_hostile_name_changes_no_element_and_arrives_whole(view, programs):
    hostile = Page(VIEWS[view](programs[HOSTILE], HOSTILE))
    harmless = Page(VIEWS[view](programs[HARMLESS], HARMLESS))
    assert hostile.elements == harmless.elements
    assert hostile.count(HOSTILE) > 0
    assert hostile.count("&amp;") == hostile.count("&quot;") == 0  # nothing is escaped twice


def test_the_fragments_in_the_review_page_s_json_are_read(programs):
    page = Page(programs[HARMLESS].lower().to_html())
    assert ("div", ["class", "style", "data-variable", "title"]) in page.elements
