// What the site adds to Doxygen: colours and links in listings, tables that fit, and folds that last.
"use strict";

const CUDA_WORD = /\b(__\w+|(?:thread|block|grid)(?:Idx|Dim)|cuda[A-Z]\w*|dim3|float4)\b/;
const all = (selector) => [...document.querySelectorAll(selector)];

function element(tag, text, properties = {}) {
    return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function colourListings() {
    for (const line of all(".cuda .line, .diff .line")) {
        for (const node of [...line.childNodes].filter((child) => child instanceof Text)) {
            node.replaceWith(...node.data.split(CUDA_WORD).map((part, index) =>
                index % 2 ? element("span", part, { className: "cuda-word" }) : part));
        }
    }
    for (const line of all(".diff .line, .console .line")) {
        const [text, diff] = [line.textContent, line.closest(".diff") !== null];
        line.classList.toggle("added", diff && text.startsWith("+"));
        line.classList.toggle("removed", diff && text.startsWith("-"));
        line.classList.toggle("typed", text.startsWith("$ "));
        line.classList.toggle("prose", /^\s*[|=] |: (error|warning|note): /.test(text));
    }
}

/** In a finding, `lessons/07_barriers/buggy.cu:34` leads to that line. */
function linkCitedLines() {
    for (const line of all(".console .line")) {
        const [cited, file, number] = line.textContent.match(/^([\w/]+\.cu):(\d+)/) ?? [];
        const source = cited && document.querySelector(
            `a[href="source-${file.replace(/[/.]/g, "-")}.html"]`);
        if (!source) continue;
        const href = `${source.getAttribute("href")}#l${number.padStart(5, "0")}`;
        line.replaceChildren(element("a", cited, { href }), line.textContent.slice(cited.length));
    }
}

/** A browser would break `--size` after its dashes. */
function keepOptionsWhole() {
    for (const code of all(".contents code")) {
        code.classList.toggle("option", /^-[\w-]+$/.test(code.textContent));
    }
}

/** Whether a table is too wide for the page, or fits only with a word or two of a sentence a line. */
function isCramped(table) {
    const squeezed = (cell) => cell.textContent.length > 60 && cell.offsetWidth < 130;
    return table.offsetWidth > table.parentElement.clientWidth ||
        [...table.querySelectorAll("td")].some(squeezed);
}

/** A cramped table becomes a card for each row. */
function fitTables() {
    for (const table of all("table.markdownTable")) {
        table.classList.remove("cards");
        if (!isCramped(table)) continue;
        table.classList.add("cards");
        for (const cell of table.querySelectorAll("td")) {
            cell.dataset.label = table.rows[0].cells[cell.cellIndex].textContent.trim();
            cell.classList.toggle("long", cell.textContent.trim().length > 14);
            cell.classList.toggle("empty", cell.textContent.trim() === "");
        }
    }
}

/** What was unfolded is so again after Back, or the browser's scroll position would be off. */
function keepFolds() {
    const folds = all("details");
    const save = () => history.replaceState(folds.map((fold) => fold.open), "");
    history.state?.forEach((open, number) => folds[number]?.toggleAttribute("open", open));
    document.addEventListener("toggle", save, true);
    addEventListener("hashchange", save);
}

function markThisPage() {
    const link = all("#sidebar a").find(({ pathname }) => pathname === location.pathname);
    if (!link) return;
    link.setAttribute("aria-current", "page");
    const sidebar = document.getElementById("sidebar");
    if (link.offsetTop > sidebar.clientHeight - 50) sidebar.scrollTop = link.offsetTop - 100;
}

colourListings();
linkCitedLines();
keepOptionsWhole();
fitTables();
keepFolds();
markThisPage();

let fittedWidth = innerWidth;
addEventListener("resize", () => {
    if (innerWidth !== fittedWidth) fitTables();
    fittedWidth = innerWidth;
});

// A figure to explore says how tall it is. Its frame only grows, so the page does not jump.
addEventListener("message", ({ source, data }) => {
    const frame = all("iframe").find(({ contentWindow }) => contentWindow === source);
    if (frame && data.figureHeight > frame.offsetHeight) frame.style.height = `${data.figureHeight + 1}px`;
});

const themeSwitch = document.querySelector("doxygen-awesome-dark-mode-toggle");
themeSwitch.updateIcon();
themeSwitch.addEventListener("keydown", ({ key }) => key === "Enter" && themeSwitch.click());
