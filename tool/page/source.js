// Annotated source. tool/line_notes.h and tool/page_sources.c describe a line's notes.

// A file of more lines than this is laid out only as it is scrolled to.
const EAGER_LINES = 6000, CHUNK_LINES = 200, ROW_HEIGHT = 20;
const CHIPS_SHOWN = 3, ARMS_SHOWN = 12;

const KEYWORDS = "break|case|catch|continue|default|do|else|for|goto|if|return|switch|throw|try|while";
const TOKEN = new RegExp(String.raw`(\/\*.*?(?:\*\/|$)|\/\/.*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])')|\b(?:${KEYWORDS})\b`, "g");
const LONGEST_COLOURED_LINE = 2000;

// Gives each line as pairs of a class and a text.
function tokenise(lines) {
    let inComment = false;
    return lines.map(line => {
        if (line.length > LONGEST_COLOURED_LINE)
            return [["", line]];
        const pieces = [], opening = inComment ? "/*" : "", text = opening + line;
        let done = 0;
        inComment = false;
        for (const match of text.matchAll(TOKEN)) {
            const [token, comment, string] = match;
            pieces.push(["", text.slice(done, match.index)],
                        [comment ? "comment" : string ? "string" : "keyword",
                         token.slice(match.index ? 0 : opening.length)]);
            done = match.index + token.length;
            inComment = token.startsWith("/*") && !token.slice(2).endsWith("*/");
        }
        return [...pieces, ["", text.slice(done)]].filter(([, piece]) => piece);
    });
}

const runsOf = branch => sum(branch.arms.map(arm => arm[3]));

function armsOf(branch) {
    const runs = runsOf(branch);
    return branch.arms.map(([label, odds, gcc, count]) =>
        ({label, odds, gcc, count, rate: runs ? count / runs : null}));
}

const RELATIONS = new Map(Object.entries({eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">="})
    .map(([name, symbol]) => [`true (${name})`, symbol]));

// Shows a test by its true arm, and a switch by its likeliest.
function chip(branch) {
    const arms = armsOf(branch), likeliest = arms.reduce((a, b) => b.odds > a.odds ? b : a);
    const arm = arms.find(({label}) => label.startsWith("true")) ?? likeliest;
    const text = `${RELATIONS.get(arm.label) ?? arm.label} ${percent(arm.odds)}`;
    if (arm.rate == null)
        return badge(text, "", branch.by);
    const lost = most(arms.map(({rate}) => rate)) - likeliest.rate;
    return badge(`${text} · ran ${percent(arm.rate)}`, lost > 0.2 ? "bad" : "good", branch.by);
}

function reasonsOf(branch) {
    const label = arm => branch.arms[arm][0];
    const firings = branch.firings.slice(0, ARMS_SHOWN).map(([rule, odds, arm, outcome]) => h(
        "li" + (outcome === "overruled" ? ".faint" : ""), {}, h("code", {}, rule),
        ` gives ${label(arm)} ${percent(odds, 1)}: ${outcome}`));
    return h("div", {},
        h("p", {}, h("span.faint", {}, "Decided by "), branch.by),
        !branch.agrees && h("p.notice", {}, "It was compiled with other rules or another model, so these " +
                                            "reasons are not the real ones. Pass the same --rules and --model."),
        h("ul", {}, firings),
        branch.facts.length > 0 && h("table.facts", {},
            h("tr", {}, h("th", {colspan: 3}, `Factors of the odds of ${label(branch.favoured)}`)),
            branch.facts.map(([factor, setting, fact]) => h("tr", {},
                h("td.number", {}, "×" + factor.toFixed(2)), h("td.mono.setting", {}, setting),
                h("td.faint", {}, data.meanings[fact])))));
}

function branchStory(branch) {
    const share = (title, name) => ({title, value: arm => arm[name], show: arm => percent(arm[name], 1)});
    const ran = runsOf(branch) > 0, arms = armsOf(branch);
    if (arms.length > ARMS_SHOWN)
        arms.sort((a, b) => b.count - a.count || b.odds - a.odds);
    return h("section.branch", {},
        h("h3", {}, `Branch at column ${branch.column} `, h("span.faint.mono", {}, "in " + branch.function)),
        h("div.halves", {},
          table([{title: "Arm", text: true, value: arm => arm.label}, share("odds", "odds"), share("GCC", "gcc"),
                 ran && share("Ran", "rate"),
                 ran && {title: "Count", value: arm => arm.count, show: arm => short(arm.count)}],
                arms, ARMS_SHOWN),
          reasonsOf(branch)));
}

const hottestFirst = branches => [...branches ?? []].sort((a, b) => runsOf(b) - runsOf(a));

function lineStory(file, note, findings) {
    const fact = (title, ...words) => h("p", {}, h("b", {}, title + ". "), words);
    const branches = hottestFirst(note.branches), others = branches.slice(CHIPS_SHOWN);
    return h("div.story", {},
        "runs" in note && h("p", {},
            note.measured ? `Ran ${counted(note.runs, "time")} in training. `
                          : `Runs ${short(note.runs)} times for each call, as guessed after inlining. `,
            note.size ? `Compiled for size (${note.size}): ${note.why}.` : "Compiled for speed."),
        findings.filter(finding => finding.kind !== "misprediction").map(
            finding => h("div", {}, h("b", {}, finding.kind + ": "), findingWords(finding))),
        note.portable?.map(match => fact("Portable profile", `${match.function}: ${match.message}`)),
        branches.slice(0, CHIPS_SHOWN).map(branchStory),
        others.length > 0 && h("details", {},
            h("summary", {}, counted(others.length, "more branch", "more branches")), others.map(branchStory)),
        note.repaired?.map(repair => fact("Repaired", `In ${repair.function}, ${repair.message}.`,
                                          pictureLink(repair.subject, repair.function, file.name))),
        Object.entries(note.calls ?? {}).map(([callee, says]) => h("details", {open: says.length <= 3},
            h("summary", {}, "Calls ", h("code", {}, callee)),
            h("ul.causes", {}, says.map(phrase => h("li", {}, String(phrase)))))));
}

function findingsByLine(file) {
    const lines = new Map();
    for (const finding of build.findings)
        if (finding.file === file.name && finding.line)
            lines.set(finding.line, [...lines.get(finding.line) ?? [], finding]);
    return lines;
}

// Counts span many powers of ten, and guesses few.
function heatStrength(note, hottest) {
    const scale = runs => Math.log1p(note.measured ? runs : 10 * runs);
    return note.runs > 0 ? 0.05 + 0.7 * (scale(note.runs) / scale(hottest)) ** 2 : 0;
}

function sourceLine(listing, number) {
    const {file, tokens, hottest} = listing;
    const note = file.notes[number] ?? {}, findings = listing.findings.get(number) ?? [];
    const problems = findings.filter(finding => kindNamed.get(finding.kind).level);
    const branches = hottestFirst(note.branches), href = address({view: "source", file: file.name, line: number});
    const isKnown = number in file.notes || findings.length > 0;
    let story = null;
    const toggle = () => {
        if (row.classList.toggle("open") && isKnown)
            row.after(story = lineStory(file, note, findings));
        else
            story?.remove();
    };
    const click = event => {
        event.preventDefault();
        if (!getSelection().isCollapsed)
            return;
        history.replaceState(null, "", href);
        toggle();
    };
    const row = h("div.line" + (isKnown ? ".known" : ""), {"data-line": number, onclick: click},
        h("a", {href, tabindex: isKnown ? null : -1}, number),
        h("span.heat", {style: note.runs > 0 && `--strength: ${heatStrength(note, hottest)}`},
          "runs" in note && (note.measured || !note.runs ? "" : "×") + short(note.runs)),
        h("span.level", {title: note.size && `Compiled for size (${note.size}): ${note.why}`},
          note.size && (note.size === "max" ? "max" : "bal.")),
        h("span.text", {},
          h("span.code", {}, tokens[number - 1]?.map(([style, text]) => style ? h("span." + style, {}, text) : text)),
          branches.length > 0 && h("span.chips", {}, branches.slice(0, CHIPS_SHOWN).map(chip),
                                   branches.length > CHIPS_SHOWN && badge(`+${branches.length - CHIPS_SHOWN}`))));
    const holder = h("div", {}, row);
    if (number === listing.chosen)
        toggle();
    else
        holder.append(...problems.slice(0, CHIPS_SHOWN).map(finding => h("div.remark", {}, findingWords(finding))));
    return holder;
}

function sourceListing(file, chosen) {
    const noted = Object.keys(file.notes).map(Number).filter(number => number > 0);
    const listing = {file, chosen, tokens: tokenise(file.text ?? []), findings: findingsByLine(file),
                     hottest: most(Object.values(file.notes).map(note => note.runs ?? 0))};
    const numbers = [...listing.tokens.map((_, i) => i + 1), ...noted.filter(number => number > listing.tokens.length)];
    const pane = h("div.pane"), waiting = new Map();
    const lay = (chunk, lines) => {
        chunk.style.height = "";
        chunk.append(...lines.map(number => sourceLine(listing, number)));
    };
    const observer = new IntersectionObserver(entries => {
        for (const {target} of entries.filter(entry => entry.isIntersecting && waiting.has(entry.target))) {
            lay(target, waiting.get(target));
            waiting.delete(target);
        }
    }, {root: pane, rootMargin: "1000px"});
    for (let first = 0; first < numbers.length; first += CHUNK_LINES) {
        const lines = numbers.slice(first, first + CHUNK_LINES);
        const chunk = pane.appendChild(h("div", {style: `height: ${lines.length * ROW_HEIGHT}px`}));
        if (numbers.length <= EAGER_LINES || lines.includes(chosen)) {
            lay(chunk, lines);
        } else {
            waiting.set(chunk, lines);
            observer.observe(chunk);
        }
    }
    return pane;
}

function hottestLine(file) {
    return Object.entries(file.notes).reduce(
        (best, [line, note]) => note.runs > best.runs ? {line, runs: note.runs} : best, {runs: 0});
}

const filesByHeat = data.files.map(file => ({file, ...hottestLine(file)}))
    .sort((a, b) => b.runs - a.runs || a.file.name.localeCompare(b.file.name));

function fileList(chosen) {
    const links = filesByHeat.map(({file, runs}) => h(
        "a", {href: address({view: "source", file: file.name}), "aria-current": file === chosen, title: file.name},
        h("span.mono", {}, file.name.length > 24 ? "…" + file.name.slice(-23) : file.name),
        h("span.faint", {title: "How often its hottest line runs"}, runs > 0 && short(runs))));
    const filter = ({target}) => links.forEach(link => link.hidden = !link.title.includes(target.value));
    return h("div.side", {},
        h("input", {type: "search", placeholder: "Filter files", "aria-label": "Filter files", oninput: filter}),
        h("div.list", {}, links),
        data.omitted > 0 && remark(`${counted(data.omitted, "more file")} did not fit; choose with --sources.`));
}

function sourceView(parameters) {
    const file = fileNamed.get(parameters.get("file")) ?? filesByHeat[0]?.file;
    if (!file)
        return h("div.sheet", {}, card(h("h2", {}, "Source"), remark("The page holds no source files.")));
    const {line} = hottestLine(file);
    return h("div.panes", {}, fileList(file),
        h("div.file", {},
          h("div.title", {}, h("h2", {}, file.name),
            line && h("a", {href: address({view: "source", file: file.name, line})}, "hottest line"),
            h("span.choices.faint", {}, "The margin has executions and, in cold code, the size level. Click a line for the reasons.")),
          !file.text ? h("p.notice", {}, "This file could not be read, so only its notes are shown.") :
          file.changed && h("p.notice", {}, "This file has changed since it was compiled, so notes may be on the wrong lines."),
          sourceListing(file, Number(parameters.get("line")))));
}
