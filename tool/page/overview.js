// The first view: the build's figures, and its findings with the problems first.

function tile(title, figure, tone, detail) {
    return h("div.card", {}, h("span.faint", {}, title), h("strong." + tone, {}, figure),
             h("span.faint", {}, detail));
}

function tiles() {
    const problems = sum(data.kinds.map(kind => kind.level ? build.counts[kind.name] : 0));
    const hints = build.counts["wrong-hint"] + build.counts["lost-hint"];
    const found = sum(build.passes.map(pass => pass.mismatches));
    const repaired = sum(build.passes.map(pass => pass.repaired));
    const score = data.scores?.two_way.totals[0], portable = build.portable;
    return h("div.tiles", {},
        tile("Problems", whole(problems), problems ? "" : "good",
             `${counted(hints, "hint")}, ${counted(build.counts["cold-loop"], "cold loop")}` +
             (build.hidden ? `; ${whole(build.hidden)} more in system headers` : "")),
        tile("Mismatches made by passes", whole(found), "",
             `in ${counted(build.passes.filter(pass => pass.mismatches).length, "pass", "passes")}`),
        tile("Not repaired", whole(found - repaired), found > repaired ? "bad" : "good",
             build.observed ? "the plugin only observed" : `${whole(repaired)} repaired`),
        score?.branches > 0 && tile("Hit rate of predictions", percent(score.hit, 1), "",
             `GCC ${percent(score.gcc_hit, 1)}, perfect ${percent(score.perfect, 1)}`),
        portable && tile("Portable profile matches",
             percent(portable.branches ? portable.matched / portable.branches : 1, 1), "",
             `${whole(portable.matched)} of ${counted(portable.branches, "branch", "branches")}`));
}

function findingsCard(kind) {
    const findings = build.findings.filter(finding => finding.kind === kind.name);
    const count = build.counts[kind.name];
    if (!count)
        return null;
    findings.sort((a, b) => Boolean(b.new) - Boolean(a.new));
    const section = card(
        [h("h2", {}, kind.title), kind.level && badge(whole(count), kind.level === "warning" ? "bad" : "warn")],
        remark(kind.meaning + (count > findings.length ? ` These are the first ${whole(findings.length)}.` : "")),
        table([
            "weight" in findings[0] && {title: "Weight", help: weightHelp, meter: true,
                                        value: row => row.weight, show: row => short(row.weight)},
            findings.some(row => row.file) && {
                title: "Where", text: true, style: "where",
                value: row => row.file && `${row.file}:${row.line}`,
                show: row => [placeLink(row), row.function && h("span.mono.faint", {}, " " + row.function)]},
            {title: "What", text: true, value: row => row.message ?? "", show: findingWords},
        ], findings, 5));
    section.classList.add("findings");
    return section;
}

function overviewView() {
    const cards = problems => data.kinds.filter(kind => Boolean(kind.level) === problems).map(findingsCard);
    const guilty = build.passes.filter(pass => pass.mismatches);
    return h("div.sheet", {},
        build.damaged.map(message => h("p.notice", {}, "Left out: ", message)),
        tiles(),
        cards(true),
        guilty.length > 0 && card(
            [h("h2", {}, "Passes that damaged the profile most"),
             h("a.choices", {href: address({view: "passes"})}, "Along the pipeline")],
            passTable(guilty, 5)),
        cards(false));
}
