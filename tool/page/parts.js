// What the views are built from. Users' text only ever becomes text nodes and attribute values.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const build = data.build;
const fileNamed = new Map(data.files.map(file => [file.name, file]));
const kindNamed = new Map(data.kinds.map(kind => [kind.name, kind]));

// Attributes and children that are null, undefined or false are left out.
function fill(node, attributes, children) {
    const present = value => value != null && value !== false;
    for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith("on"))
            node.addEventListener(name.slice(2), value);
        else if (present(value))
            node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity).filter(present))
        node.append(child);
    return node;
}

// `tag` may have classes, as in "td.number".
function h(tag, attributes = {}, ...children) {
    const [name, ...classes] = tag.split(".");
    const node = fill(document.createElement(name), attributes, children);
    node.classList.add(...classes.filter(Boolean));
    return node;
}

function svg(name, attributes = {}, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

const compact = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});
const whole = value => Math.round(value).toLocaleString("en");
const counted = (count, noun, plural = noun + "s") => `${whole(count)} ${count === 1 ? noun : plural}`;
const sum = values => values.reduce((total, value) => total + value, 0);
const most = values => values.reduce((best, value) => Math.max(best, value), 0);

function short(value) {
    if (value !== 0 && Math.abs(value) < 0.001)
        return "≈0";
    return Math.abs(value) >= 100 && Math.abs(value) < 1e4 ? whole(value) : compact.format(value);
}

// Only certainty shows as 0% or 100%.
function percent(share, digits = 0) {
    const gap = Math.min(share, 1 - share);
    const needed = gap > 0 ? Math.min(Math.ceil(-Math.log10(100 * gap)), 4) : 0;
    return (100 * share).toFixed(Math.max(digits, needed)) + "%";
}

const address = parameters => "#" + new URLSearchParams(parameters);

function placeLink({file, line}) {
    const text = line ? `${file}:${line}` : file;
    if (!fileNamed.has(file))
        return h("span.mono", {}, text);
    return h("a.mono", {href: address({view: "source", file, ...line && {line}})}, text);
}

const badge = (text, tone = "", title = null) => h("span.badge." + tone, {title}, text);
const card = (title, ...children) => h("section.card", {}, h("div.title", {}, title), children);
const remark = text => h("p.faint", {}, text);

// `entries` are pairs of a class that sets the paint, and its meaning.
function legend(...entries) {
    return h("div.legend", {},
             entries.filter(Boolean).map(([paint, text]) => h("span", {}, h("i." + paint), text)));
}

// Buttons of which one is pressed. Calls `choose` with the first straight away.
function choices(labels, choose) {
    const press = chosen => {
        buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === chosen));
        choose(chosen);
    };
    const buttons = labels.map((label, i) => h("button", {onclick: () => press(i)}, label));
    press(0);
    return h("span.choices", {}, buttons);
}

// A column has a `title` and a `value` to sort by; it may have `show`, `help`, `style`, `text` (it
// is no number) and `meter` (draw the value as a bar). Rows without a value go last.
function table(columns, rows, limit = Infinity) {
    columns = columns.filter(Boolean);
    rows = [...rows];
    const tops = columns.map(column => column.meter && most(rows.map(column.value)));
    const body = h("tbody");
    const cell = (row, column, i) => h(
        "td" + (column.text ? "" : ".number") + (tops[i] ? ".meter" : ""),
        {style: tops[i] ? `--share: ${100 * column.value(row) / tops[i]}%` : null},
        column.value(row) == null ? "" : (column.show || (row => column.value(row)))(row));
    const draw = () => {
        body.replaceChildren(...rows.slice(0, limit).map(
            row => h("tr", {}, columns.map((column, i) => cell(row, column, i)))));
        more.hidden = rows.length <= limit;
        more.textContent = `Show more (${whole(rows.length - limit)} left)`;
    };
    const sort = (column, heading) => {
        const was = heading.getAttribute("aria-sort");
        const rises = was ? was === "descending" : Boolean(column.text);
        headings.forEach(other => other.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", rises ? "ascending" : "descending");
        rows.sort((left, right) => {
            const a = column.value(left), b = column.value(right);
            if (a == null || b == null)
                return (a == null) - (b == null);
            return (rises ? 1 : -1) * (column.text ? a.localeCompare(b, "en", {numeric: true}) : a - b);
        });
        draw();
    };
    const headings = columns.map(column => h(
        `th.${column.text ? "" : "number"}.${column.style || ""}`, {title: column.help},
        h("button", {onclick: event => sort(column, event.target.parentNode)}, column.title)));
    const more = h("button.more", {onclick: () => { limit *= 5; draw(); }});
    draw();
    return h("div", {}, h("table", {}, h("thead", {}, h("tr", {}, headings)), body), more);
}

// At most about `count` round values between `low` and `high`, at least `least` apart.
function ticks(low, high, count, least) {
    const rough = (high - low) / count, unit = 10 ** Math.floor(Math.log10(rough));
    const step = Math.max(least, [1, 2, 5, 10].map(m => m * unit).find(step => step >= rough) ?? rough);
    const first = Math.ceil(low / step), last = Math.floor(high / step);
    return Array.from({length: last - first + 1}, (_, i) => (first + i) * step + 0);
}

function pictureLink(pass, name, file) {
    const picture = data.pictures.findIndex(
        other => other.pass === pass && other.function === name && other.file === file);
    return picture >= 0 && [" ", h("a.badge", {href: address({view: "damage", picture})}, "graphs")];
}

function findingWords(finding) {
    return [
        finding.new && [badge("new", "bad", "The baseline does not have it"), " "],
        finding.message,
        finding.changed && finding.kind !== "changed-source" && [" ", badge("source changed", "warn")],
        finding.kind === "damage" && pictureLink(finding.subject, finding.function, finding.file),
        finding.causes && h("ul.causes", {}, finding.causes.map(
            cause => h("li", {}, cause.text, cause.file && [" ", placeLink(cause)]))),
    ];
}

const weightHelp = build.feedback || build.portable ? "Executions in training"
                                                    : "Executions for each call, as guessed";
