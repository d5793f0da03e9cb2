"""Paints a class's chart in HTML: quick enough to follow a live class, and with no matplotlib."""

from numdino.results.class_charts import LOOKS, Box, Chart
from numdino.widgets.base.markup import Markup, h


def painted(chart: Chart, name: str) -> Markup:
    headings, first, *rest = chart.table
    rows = (
        h("tr", (h("th", text, scope="col") for text in headings)),
        (
            h("tr", h("th", row[0], scope="row"), (h("td", text) for text in row[1:]), classes=classes)
            for row, classes in [(first, {"nd-t-counts": name == "games"}), *((row, {}) for row in rest)]
        ),
    )
    size = f"--columns:{chart.columns};--rows:{chart.rows}"
    plot = h("div.nd-t-plot", map(_box, chart.boxes), role="img", aria_label=chart.description, style=size)
    table = h("div.nd-unseen", h("table", rows))
    # The counting chart slides sideways on a phone, so a keyboard must reach it.
    return h(
        f"div.nd-t-chart-frame.nd-t-{name}-chart", plot, table, tabindex=0 if name == "counting" else None
    )


def _box(box: Box) -> Markup:
    look = LOOKS[box.look]
    style = (
        f"left:{box.left:.2%};bottom:{box.bottom:.2%};width:{box.width:.2%};height:{box.height:.2%};"
        f"color:{look.ink};background:{look.fill};font-weight:{400 + 400 * look.is_bold}"
    )
    edge = f";border:1px solid {look.edge}" * (look.edge != "none")
    return h(f"i.nd-t-box.nd-t-is-{box.look}", box.text, style=style + edge, key=box.key)
