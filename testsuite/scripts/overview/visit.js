// Uses the page of project.sh as a reader would, and replaces it by the results.
(() => {
    const results = [], errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("securitypolicyviolation", event => errors.push(event.blockedURI));

    const all = selector => [...document.querySelectorAll(selector)];
    const texts = selector => all(selector).map(node => node.textContent);
    const named = (selector, text) => all(selector).find(node => node.textContent.includes(text));
    const row = line => `.line[data-line="${line}"]`;
    const follow = link => {
        location.hash = link.getAttribute("href");
        dispatchEvent(new HashChangeEvent("hashchange"));
    };
    const open = view => follow(named("nav a", view));
    const check = (name, test) => {
        try {
            results.push(`${test() ? "PASS" : "FAIL"}: ${name}`);
        } catch (error) {
            results.push(`FAIL: ${name} (${error})`);
        }
    };

    check("the overview starts with problems", () => texts("main h2")[0] === "Hints that runs contradict");
    check("a cold loop has its causes", () => texts(".causes li").includes("log_error is marked cold"));
    check("a function's name stays text", () => named("td", "ns::box<int>::open"));

    check("a finding leads to its line, in a file whose name is markup", () => {
        follow(named("td a", "</script>.c:5"));
        return texts(".file h2")[0] === `src/a "b" & 'c' <b>#%20{0}é<!--</script>.c` &&
               all(".line.open")[0].dataset.line === "5" && named(".story", "tree-dom2 skewed");
    });
    check("source stays text", () => {
        const [first, second] = texts(".code");
        return first.includes(`"</script><script>window.obeyed = 1</script><img src=x`) &&
               second === "/* <!-- @data@ @script@ &amp; */" && !window.obeyed && !all("img").length;
    });

    check("lines have their heat", () => {
        follow(named(".list a", "rates.c"));
        const paint = line => getComputedStyle(all(row(line) + " .heat")[0]).backgroundColor;
        return texts(row(7) + " .heat")[0] === "900" && texts(row(34) + " .heat")[0] === "0" && paint(7) !== paint(34);
    });
    check("and their size level", () => texts(row(34) + " .level")[0] && !texts(row(12) + " .level")[0]);
    check("a branch has its probability and true rate", () => texts(row(12) + " .badge.bad")[0] === "!= 10% · ran 75%");
    check("a click gives the reasons, and another takes them away", () => {
        all(row(12))[0].click();
        const reasons = texts(".story li");
        all(row(12))[0].click();
        return reasons.some(text => /^hint gives .*wins$/.test(text)) &&
               reasons.some(text => /^call gives .*overruled$/.test(text)) && !all(".story").length;
    });
    check("a long file is laid out only around the line in view", () => {
        follow(named(".list a", "long.c"));
        follow(named(".file a", "hottest line"));
        const top = all(row(9001))[0].getBoundingClientRect().top;
        return top > 0 && top < innerHeight && all(".line").length < 1000;
    });
    check("the list of files can be filtered", () => {
        const input = all(".side input")[0];
        input.value = "lowering";
        input.dispatchEvent(new Event("input"));
        return all(".list a").filter(link => link.offsetHeight).length === 1;
    });

    check("the chart has both builds, and size and time", () => {
        open("Passes");
        const panels = all(".panel"), has = (panel, paint) => panel.querySelector(`rect.${paint}`).getBBox().height > 0;
        return has(panels[0], "ours") && has(panels[0], "other") &&
               panels.slice(-2).every(panel => has(panel, "other")) &&
               texts(".heading").slice(-2).join() === "Change in estimated size,Change in estimated time";
    });
    check("its passes are in the pipeline's order", () => {
        const names = texts(".chart a text");
        return names.indexOf("switchlower1") >= 0 && names.indexOf("switchlower1") < names.indexOf("pro_and_epilogue");
    });
    check("a pass leads to three graphs, with bad blocks only in the second", () => {
        follow(named(".chart a", "switchlower1"));
        const bad = all(".drawing").map(graph => graph.querySelectorAll(".node.bad").length);
        return bad.length === 3 && bad[0] === 0 && bad[1] > 0 && bad[2] === 0 &&
               all(".drawing svg").every(graph => graph.getBoundingClientRect().width > 50);
    });
    check("what repair changed is marked", () => all(".drawing")[2].querySelector(".mended"));

    check("heuristics sort both ways", () => {
        open("Heuristics");
        const sorted = (title, column) => {
            named(".heuristics th button", title).click();
            return texts(`.heuristics td:nth-child(${column})`).map(parseFloat);
        };
        const falling = sorted("Hit rate", 4), rising = sorted("Hit rate", 4);
        return falling[0] > falling.at(-1) && falling.every((value, i) => !i || value <= falling[i - 1]) &&
               rising.join() === falling.reverse().join();
    });
    check("the hint's row has its hit rate", () => all(".heuristics tr").some(
        ({cells}) => cells[0].textContent === "hint" && cells[3].textContent === "25.0%"));
    check("the counted loop is on the calibration plot", () => named("circle.ours", "predicted 98.0%, taken 98.0%; 1 branch"));

    check("no view has an error", () => !errors.length);
    check("nothing is fetched", () => !performance.getEntriesByType("resource").length);
    document.documentElement.textContent = `\n${results.join("\n")}\nvisited\n`;
})();
