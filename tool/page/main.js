// Shows the view that the address names, so that every view and line can be linked to.

const VIEWS = new Map([
    ["overview", ["Overview", overviewView]],
    ["passes", ["Passes", passesView]],
    ["damage", ["Damage", damageView]],
    ["source", ["Source", sourceView]],
    ["heuristics", ["Heuristics", heuristicsView]],
]);

function show() {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const chosen = VIEWS.has(parameters.get("view")) ? parameters.get("view") : "overview";
    const listScroll = document.querySelector(".list")?.scrollTop ?? 0;
    document.querySelector("nav").replaceChildren(...[...VIEWS].map(
        ([view, [title]]) => h("a", {href: address({view}), "aria-current": view === chosen}, title)));
    document.querySelector("main").replaceChildren(VIEWS.get(chosen)[1](parameters));
    scrollTo(0, 0);
    document.querySelector(".list")?.scrollTo(0, listScroll);
    document.querySelector(".list [aria-current]")?.scrollIntoView({block: "nearest"});
    const line = document.querySelector(".line.open"), pane = line?.closest(".pane");
    pane?.scrollBy(0, line.getBoundingClientRect().top - pane.getBoundingClientRect().top - 7 * ROW_HEIGHT);
}

document.title = `${data.name}: odds report`;
document.getElementById("build").append([
    data.name, counted(build.units, "unit"), counted(build.functions, "function"),
    "GCC " + build.gcc.join(" and "), build.feedback && "with feedback", build.observed && "only observed",
].filter(Boolean).join(" · "));
addEventListener("hashchange", show);
show();
