// A finding's graph before the pass, after it and after repair.

// In pixels for each of Graphviz's points. Graphs that would be smaller go one below the other.
const LEAST_SCALE = 0.9, FULL_SCALE = 1.33;
const STAGES_MARGIN = 440;

const widthOf = markup => Number(markup?.match(/width="(\d+)pt"/)?.[1] ?? 0);

// Graphviz's SVG holds only numbers and fixed words.
function graph(markup, scale) {
    const holder = h("div.drawing");
    holder.innerHTML = markup;
    holder.querySelectorAll("title").forEach(title => title.remove());
    holder.querySelectorAll("[id]").forEach(part => part.removeAttribute("id"));
    holder.firstElementChild.style.width = `${scale * widthOf(markup)}px`;
    return holder;
}

function pictureSheet(picture) {
    const fit = (innerWidth - STAGES_MARGIN) / sum([picture.before, picture.after, picture.repaired].map(widthOf));
    const scale = Math.min(Math.max(fit, LEAST_SCALE), FULL_SCALE);
    const stage = (title, markup, otherwise) =>
        card(h("h3", {}, title), markup ? graph(markup, scale) : remark(otherwise));
    return h("div.sheet", {},
        card([h("h2", {}, `${picture.pass} in ${picture.function}`),
              picture.left ? badge(picture.repaired ? "partly repaired" : "not repaired", "bad") : badge("repaired", "good"),
              h("span.choices", {}, placeLink(picture))],
             h("p", {}, `At ${picture.text}.`),
             legend(["left", "at fault"], ["ours", "made by the pass"], ["mended", "changed by repair"]),
             h("span.faint", {}, `Blocks run this often ${picture.measured ? "in training" : "for each call"}. ` +
                                 "Dotted arrows come from, or go to, blocks that are left out.")),
        !picture.after ? h("p.notice", {}, "Install Graphviz, and write this page again, to see the graphs.") :
        h("div.stages", {},
          stage("Before the pass", picture.before, "These blocks did not exist yet."),
          stage("After the pass", picture.after),
          (picture.repaired || !picture.left) && stage("After repair", picture.repaired,
              "GCC was not ready for a repair, which waited for a later pass.")));
}

function damageView(parameters) {
    if (!data.pictures.length)
        return h("div.sheet", {}, card(h("h2", {}, "Damage"), remark("The reports hold no graphs.")));
    const pass = parameters.get("pass") ?? "";
    const listed = data.pictures.filter(picture => !pass || picture.pass === pass);
    const chosen = data.pictures[Number(parameters.get("picture") ?? NaN)] ?? listed[0] ?? data.pictures[0];
    const passes = [...new Set(data.pictures.map(picture => picture.pass))].sort();
    const choosePass = ({target}) => location.hash = address({view: "damage", pass: target.value});
    return h("div.panes", {},
        h("div.side", {},
          h("select", {"aria-label": "Pass", onchange: choosePass}, h("option", {value: ""}, "All passes"),
            passes.map(name => h("option", {selected: name === pass}, name))),
          h("div.list", {}, listed.map(picture => h(
              "a", {href: address({view: "damage", pass, picture: data.pictures.indexOf(picture)}),
                    "aria-current": picture === chosen, title: picture.function},
              h("span.mono", {}, picture.function), h("span", {title: weightHelp}, short(picture.weight)),
              h("span.faint", {}, picture.pass), picture.left ? badge("left", "bad") : h("span"))))),
        h("div.pane", {}, pictureSheet(chosen)));
}
