// What each pass did, in the order of the pipeline, and beside it what it did in a second build.

const FAULT_NAMES = new Map(Object.entries({
    in: "incoming counts", out: "outgoing probabilities", unset: "uninitialised", trips: "trip counts",
    bound: "estimates over the bound", lost: "lost loops", calls: "call graph", notes: "notes",
    cold: "cold section",
}));
const SLIGHT_COST = 0.02, PEAK_NAME_WIDTH = 80;
const ourPasses = new Map(build.passes.map(pass => [pass.pass, pass]));
const otherPasses = new Map(data.other?.passes.map(pass => [pass.pass, pass]));
const hasCosts = passes => [...passes.values()].some(pass => "size" in pass);
const unrepaired = pass => pass.mismatches - pass.repaired;
const shortName = name => name.replace(/^(tree|rtl)-/, "");
const signed = value => (value > 0 ? "+" : "") + short(value);

function passLink(name) {
    const picture = data.pictures.findIndex(other => other.pass === name);
    return picture >= 0 && address({view: "damage", pass: name, picture});
}

function passTable(passes, limit) {
    const cost = (title, name) => hasCosts(ourPasses) &&
        {title, value: pass => pass[name], show: pass => signed(pass[name])};
    const count = (title, value) => ({title, value, show: pass => whole(value(pass))});
    return table([
        {title: "Weight", help: weightHelp, meter: true, value: pass => pass.weight,
         show: pass => short(pass.weight)},
        {title: "Pass", text: true, value: pass => pass.pass,
         show: ({pass}) => h(passLink(pass) ? "a.mono" : "span.mono", {href: passLink(pass)}, pass)},
        count("Mismatches", pass => pass.mismatches),
        count("Repaired", pass => pass.repaired),
        data.other && count("Compared build", pass => otherPasses.get(pass.pass)?.mismatches ?? 0),
        cost("Size", "size"),
        cost("Time", "time"),
        {title: "Kinds", text: true, value: pass => Object.keys(pass.found).join(),
         show: pass => h("span.faint", {}, Object.entries(pass.found).sort((a, b) => b[1] - a[1]).map(
             ([fault, count]) => `${FAULT_NAMES.get(fault) ?? fault} ${whole(count)}`).join(", "))},
    ], passes, limit);
}

// A panel has a `title` and a `value` for a pass. It may have `left`, the part of the value that is
// drawn in red, or be `running`, a line of totals so far.
function drawPanel(panel, names, frame) {
    const series = [["ours", ourPasses], data.other && ["other", otherPasses]].filter(Boolean)
        .filter(([, passes]) => !panel.isCost || hasCosts(passes)).map(([paint, passes]) => {
            let total = 0;
            const values = names.map(name => passes.has(name) ? panel.value(passes.get(name)) : 0);
            return {paint, passes, values: panel.running ? values.map(value => total += value) : values};
        });
    const all = series.flatMap(({values}) => values);
    const low = -most(all.map(value => -value)), high = most(all) || (low ? 0 : 1);
    const marks = ticks(low, high, frame.height / 24, panel.isCount ? 1 : 0);
    const y = value => frame.bottom - (value - low) / (high - low) * frame.height;
    const width = Math.min(0.76 * frame.step / series.length, 26);
    const bar = (paint, i, s, value) => value !== 0 && svg("rect", {
        class: "mark " + paint, x: frame.x(i + 0.5) + (s - series.length / 2) * width, width,
        y: Math.min(y(value), y(0) - (value > 0)), height: Math.max(Math.abs(y(value) - y(0)), 1)});
    const steps = ({paint, values}) => svg("polyline", {class: "mark " + paint, points: values.map(
        (value, i) => `${frame.x(i + 0.5)},${y(values[i - 1] ?? 0)} ${frame.x(i + 0.5)},${y(value)}`
    ).join(" ") + ` ${frame.x(names.length)},${y(values.at(-1))}`});
    // The names below the chart are far from its upper panels.
    const peaks = names.map((_, i) => most(series.map(({values}) => values[i])));
    const reach = Math.ceil(PEAK_NAME_WIDTH / frame.step);
    const isPeak = (peak, i) => peak > high / 8 && i >= reach / 2 && names.length - i > reach / 2 &&
        peaks.every((other, j) => Math.abs(i - j) >= reach || other < peak || (other === peak && j >= i));
    return svg("g", {class: "panel"},
        !panel.running && peaks.map((peak, i) => isPeak(peak, i) && svg(
            "text", {x: frame.x(i + 0.5), y: y(peak) - 4, "text-anchor": "middle"}, shortName(names[i]))),
        svg("text", {class: "heading", x: frame.x(0) + 6, y: frame.bottom - frame.height - 18}, panel.title),
        marks.map(mark => [
            svg("line", {class: mark ? "grid" : "axis", x1: frame.x(0), x2: frame.x(names.length),
                         y1: y(mark), y2: y(mark)}),
            svg("text", {x: frame.x(0) - 6, y: y(mark) + 4, "text-anchor": "end"}, compact.format(mark))]),
        series.map((one, s) => panel.running ? steps(one) : one.values.map((value, i) => [
            bar(one.paint, i, s, value),
            panel.left && one.paint === "ours" && value > 0 &&
                bar("left", i, s, panel.left(one.passes.get(names[i])))])));
}

function passTip(name) {
    const words = (label, pass) => pass ? `\n${label}: ${counted(pass.mismatches, "mismatch", "mismatches")}, ` +
        `${whole(pass.repaired)} repaired, weight ${short(pass.weight)}` +
        ("size" in pass ? `, size ${signed(pass.size)}, time ${signed(pass.time)}` : "") : "";
    return name + words(data.name, ourPasses.get(name)) + words(data.otherName, otherPasses.get(name));
}

// Nearly every pass changes size or time a little, and so many would not fit.
function chartedNames(everyPass) {
    const least = name => SLIGHT_COST * most(everyPass.map(pass => Math.abs(pass[name] ?? 0)));
    const size = least("size"), time = least("time");
    const charted = everyPass.filter(
        pass => pass.mismatches || Math.abs(pass.size) > size || Math.abs(pass.time) > time);
    return [...new Set(charted.sort((a, b) => a.order - b.order).map(pass => pass.pass))];
}

function pipelineChart(first) {
    const everyPass = [...ourPasses.values(), ...otherPasses.values()], names = chartedNames(everyPass);
    const costs = hasCosts(ourPasses) || hasCosts(otherPasses);
    const panels = [
        first,
        everyPass.some(unrepaired) &&
            {title: "Mismatches not repaired, so far", value: unrepaired, running: true, isCount: true},
        costs && {title: "Change in estimated size", value: pass => pass.size, isCost: true},
        costs && {title: "Change in estimated time", value: pass => pass.time, isCost: true},
    ].filter(Boolean);
    const room = Math.min(document.body.clientWidth, 1280) - 80, margin = 64;
    const step = Math.max(Math.min((room - margin) / names.length, 70), 11);
    const x = i => margin + i * step;
    let bottom = -10;
    const drawn = panels.map((panel, i) => {
        const height = i ? 90 : 190;
        return drawPanel(panel, names, {x, step, height, bottom: bottom += height + 50});
    });
    const rtl = names.findIndex(name => name.startsWith("rtl-"));
    const slant = step < 16 ? -90 : -50;
    return svg("svg", {class: "chart", width: Math.max(x(names.length), 320), height: bottom + 110,
                       role: "img", "aria-label": "Each pass's figures; the table below has them too"},
        rtl >= 0 && [
            svg("rect", {class: "band", x: x(rtl), y: 0, width: x(names.length) - x(rtl), height: bottom}),
            svg("text", {x: x(names.length) - 6, y: 14, "text-anchor": "end"}, "RTL")],
        drawn,
        names.map((name, i) => svg("a", {href: passLink(name)},
            svg("title", {}, passTip(name)),
            svg("rect", {class: "column", x: x(i), y: 0, width: step, height: bottom}),
            svg("text", {"text-anchor": "end",
                         transform: `translate(${x(i + 0.5) + 4} ${bottom + 9}) rotate(${slant})`},
                shortName(name)))));
}

function passesView() {
    if (!ourPasses.size && !otherPasses.size)
        return h("div.sheet", {}, card(h("h2", {}, "Passes"), remark("No pass damaged the profile.")));
    const chart = h("div");
    const partlyRepaired = build.passes.some(unrepaired) && build.passes.some(pass => pass.repaired);
    const firstPanels = [
        {title: "New mismatches", value: pass => pass.mismatches, left: partlyRepaired && unrepaired, isCount: true},
        {title: "Weight of new mismatches", value: pass => pass.weight}];
    const onlyOthers = [...otherPasses.values()].filter(({pass}) => !ourPasses.has(pass)).map(
        ({pass}) => ({pass, mismatches: 0, repaired: 0, weight: 0, found: {}}));
    return h("div.sheet", {},
        card([h("h2", {}, "Along the pipeline"),
              choices(["Count", "Weight"], i => chart.replaceChildren(pipelineChart(firstPanels[i])))],
             legend(["ours", data.name], partlyRepaired && ["left", "of those, not repaired"],
                    data.other && ["other", data.otherName]),
             chart,
             remark(hasCosts(ourPasses)
                 ? "Passes that changed only size or time, and those slightly, are in the table alone."
                 : "Compile with -fplugin-arg-odds-costs to see each pass's change in size and time.")),
        card(h("h2", {}, "All passes"), passTable([...build.passes, ...onlyOthers])));
}
