// How well predictions foretold the measured run. docs/lab.md defines the figures.

function calibrationPlot(weighting) {
    const side = 300, x = share => 52 + side * share, y = share => 14 + side * (1 - share);
    const curve = (name, paint, points) => svg("g", {},
        svg("polyline", {class: "mark " + paint,
                         points: points.map(point => `${x(point.predicted)},${y(point.observed)}`).join(" ")}),
        points.map(point => svg(
            "circle", {class: "mark " + paint, cx: x(point.predicted), cy: y(point.observed),
                       r: 2.5 + 14 * Math.sqrt(point.share)},
            svg("title", {}, `${name}: predicted ${percent(point.predicted, 1)}, taken ${percent(point.observed, 1)}; ` +
                             counted(point.branches, "branch", "branches")))));
    return svg("svg", {class: "chart", width: 368, height: 358, role: "img", "aria-label": "Calibration"},
        [0, 0.25, 0.5, 0.75, 1].map(share => [
            svg("line", {class: "grid", x1: x(0), x2: x(1), y1: y(share), y2: y(share)}),
            svg("line", {class: "grid", x1: x(share), x2: x(share), y1: y(0), y2: y(1)}),
            svg("text", {x: x(0) - 6, y: y(share) + 4, "text-anchor": "end"}, percent(share)),
            svg("text", {x: x(share), y: y(0) + 18, "text-anchor": "middle"}, percent(share))]),
        svg("line", {class: "axis", x1: x(0), y1: y(0), x2: x(1), y2: y(1), "stroke-dasharray": "4 4"}),
        svg("text", {x: x(0.5), y: y(0) + 38, "text-anchor": "middle"}, "predicted"),
        svg("text", {transform: `translate(11 ${y(0.5)}) rotate(-90)`, "text-anchor": "middle"}, "taken"),
        curve("GCC", "other", data.calibration.gcc[weighting]),
        curve("odds", "ours", data.calibration.odds[weighting]));
}

function scoreTable(rows, hasUse) {
    const rate = (title, name, help) => ({title, help, value: row => row[name], show: row => percent(row[name], 1)});
    const error = (title, name, help) => ({title, help, value: row => row[name], show: row => row[name].toFixed(3)});
    return table([
        {title: hasUse ? "Heuristic" : "Decided by", text: true, value: row => row.name,
         show: row => [h("code", {}, row.name), row.use === "off" && [" ", badge("off", "faint", "Not in use in this build")]]},
        {title: "Branches", value: row => row.branches, show: row => whole(row.branches)},
        {...rate("Share", "share", "Of all executions"), meter: true},
        rate("Hit rate", "hit", "Executions that took the arm predicted to be likeliest"),
        rate("GCC", "gcc_hit", "GCC's hit rate on the same branches"),
        rate("Perfect", "perfect", "The best that a fixed guess can do"),
        error("Error", "error", "The mean squared gap between predicted and true rates"),
        error("GCC", "gcc_error", "GCC's error on the same branches"),
    ], rows.filter(row => row.branches).sort((a, b) => b.share - a.share));
}

function deciders() {
    const counts = new Map();
    for (const file of data.files)
        for (const note of Object.values(file.notes))
            for (const {by} of note.branches ?? [])
                counts.set(by, (counts.get(by) ?? 0) + 1);
    return card(h("h2", {}, "What decided the branches of the annotated files"), table([
        {title: "Decided by", text: true, value: row => row[0]},
        {title: "Branches", meter: true, value: row => row[1], show: row => whole(row[1])},
    ], [...counts].sort((a, b) => b[1] - a[1]), 30));
}

function heuristicsView() {
    if (!data.scores)
        return h("div.sheet", {},
            h("p.notice", {}, "Hit rates and calibration need true counts: compile with -fprofile-use."),
            deciders());
    const plot = h("div"), totals = h("div"), heuristics = h("div.heuristics");
    const showShape = i => {
        const sheet = data.scores[["two_way", "many_way"][i]];
        totals.replaceChildren(scoreTable(sheet.totals, false));
        heuristics.replaceChildren(scoreTable(sheet.heuristics, true));
    };
    return h("div.sheet", {}, h("div.beside", {},
        card([h("h2", {}, "Calibration"),
              choices(["Branches", "Executions"], i => plot.replaceChildren(calibrationPlot(["branches", "executions"][i])))],
             legend(["ours", "odds"], ["other", "GCC"]), plot,
             remark("Two-way branches, grouped by the probability of their first arm. True probabilities " +
                    "lie on the diagonal. A circle grows with its group's share.")),
        card([h("h2", {}, "Predictions against the run"), choices(["Two-way", "Switches"], showShape)],
             totals, remark("Each heuristic alone, on the branches where it fires. Click a heading to sort."),
             heuristics)));
}
