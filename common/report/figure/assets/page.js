// Marks the chosen cell on the grids that page.cpp drew, and lists its terms.
"use strict";

const WARP_SIZE = 32;
const ALL_STEPS = -1;
const byId = (id) => document.getElementById(id);
const { strayDepth, panels, pool } = JSON.parse(byId("data").textContent);
const figures = [...document.querySelectorAll("figure")];
const state = { panel: panels[0], wanted: null, step: ALL_STEPS, held: false };

// The data.

const volume = ([x, y, z]) => x * y * z;
const blockOf = (panel, thread) => Math.floor(thread / volume(panel.block));
const placeOf = (panel, thread) => thread % volume(panel.block);
const warpOf = (panel, thread) => Math.floor(placeOf(panel, thread) / WARP_SIZE);

const factorLists = new Map();
function factorsAt(index) {
    if (!factorLists.has(index)) {
        factorLists.set(index, pool[index].map(
            ([step, row, col, value, misfit, slot, loader]) =>
                ({ step, row, col, value, misfit, slot: pool[slot], loader })));
    }
    return factorLists.get(index);
}

for (const panel of panels) {
    panel.cells = panel.cells.map(([row, col, value, writers, a, b, phrases, lacking]) => ({
        row, col, value, writers, writer: writers.at(-1), a: factorsAt(a), b: factorsAt(b),
        phrases: pool[phrases], lacking: pool[lacking],
    }));
    state.wanted ??= panel.cells[panel.focus];
}

function least(items, cost) {
    return items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);
}

const distance = (one, other) => Math.hypot(one.row - other.row, one.col - other.col);
const chosenCell = () => least(state.panel.cells, (cell) => distance(cell, state.wanted));
const inStep = (factor) => state.step === ALL_STEPS || factor.step === state.step;
const isShared = (factor) => factor.slot !== undefined;
const isSampled = ({ cells, c }) => cells.length < c.rows.elements * c.cols.elements;

function stepCount(cell) {
    const shared = cell ? [...cell.a, ...cell.b].filter(isShared) : [];
    return shared.reduce((count, factor) => Math.max(count, factor.step + 1), 0);
}

// The marks.

const boxCount = (axis) => Math.ceil(axis.elements / axis.step);

/** Where the box of an element starts. GridAxis::box_of in grid.cpp places boxes the same way. */
function boxStart(axis, element) {
    const beyond = Math.min(Math.floor((element - axis.elements) / axis.step), strayDepth - 1);
    const within = Math.max(Math.floor(element / axis.step), -strayDepth);
    return axis.origin + axis.size * (beyond >= 0 ? boxCount(axis) + beyond : within);
}

function square({ rows, cols }, { row, col }) {
    return `M${boxStart(cols, col)} ${boxStart(rows, row)}h${cols.size}v${rows.size}h${-cols.size}z`;
}

const diamond = (scale) => ({ rows, cols }, { row, col }) => {
    const r = Math.max(scale * Math.min(rows.size, cols.size) / 2, 1.8);
    const [x, y] = [boxStart(cols, col) + cols.size / 2, boxStart(rows, row) + rows.size / 2];
    return `M${x} ${y - r}l${r} ${r} ${-r} ${r} ${-r} ${-r}z`;
};

function mark(layer, style, grid, elements, shape = square) {
    const pieces = new Set(elements.filter((e) => e.row !== null).map((e) => shape(grid, e)));
    if (pieces.size === 0) return;
    const path = document.createElementNS(layer.namespaceURI, "path");
    path.setAttribute("class", style);
    path.setAttribute("d", [...pieces].join(""));
    layer.append(path);
}

function threadBox(panel, place) {
    const across = panel.threads.cols.elements;
    return { row: Math.floor(place / across), col: place % across };
}

/** The patches of C that were written, each as its first cell and that cell's writer. */
function patchesOf({ writers, c: { rows, cols } }) {
    return writers.map((writer, i) => ({
        writer, row: Math.floor(i / boxCount(cols)) * rows.step, col: i % boxCount(cols) * cols.step,
    })).filter(({ writer }) => writer >= 0);
}

function markThreads(panel, cell, under, over) {
    const warp = warpOf(panel, cell.writer);
    const ofWarp = patchesOf(panel).filter(({ writer }) => warpOf(panel, writer) === warp &&
        blockOf(panel, writer) === blockOf(panel, cell.writer));
    const lanes = Array.from({ length: WARP_SIZE }, (_, lane) => warp * WARP_SIZE + lane)
        .filter((place) => place < volume(panel.block));
    const loaders = [...cell.a, ...cell.b].filter(isShared).filter(inStep);

    // In a small result warps tell nothing, and would hide where each thread wrote.
    if (panel.c.rows.elements * panel.c.cols.elements > WARP_SIZE) {
        mark(under, "warp", panel.c, ofWarp);
        mark(under, "warp", panel.threads, lanes.map((place) => threadBox(panel, place)));
    }
    mark(under, "own", panel.c, ofWarp.filter(({ writer }) => writer === cell.writer));
    mark(under, "term", panel.threads, [threadBox(panel, placeOf(panel, cell.writer))]);
    mark(over, "loader", panel.threads, loaders.map((f) => threadBox(panel, f.loader)), diamond(0.6));
}

/** What the cell's block takes from one side through shared memory, in the chosen step. */
function tilesOf(panel, cell, side) {
    const ofBlock = ({ writer }) => blockOf(panel, writer) === blockOf(panel, cell.writer);
    const inTile = (factor) => isShared(factor) && inStep(factor) && !factor.misfit;
    if (!isSampled(panel)) {
        return [...new Set(panel.cells.filter(ofBlock).map((other) => other[side]))]
            .flat().filter(inTile);
    }
    // A sample has only some of the block's rows and columns, but the patches have them all.
    const line = side === "a" ? "row" : "col";
    const lines = new Set(patchesOf(panel).filter(ofBlock).map((patch) => patch[line]));
    return cell[side].filter((factor) => inTile(factor) && factor.row !== null)
        .flatMap((factor) => [...lines].map((number) => ({ ...factor, [line]: number })));
}

function markTerms(panel, cell, side, under, over) {
    const factors = cell[side].filter(inStep);
    const lacking = cell.lacking
        .map((i) => (side === "a" ? { row: cell.row, col: i } : { row: i, col: cell.col }))
        .filter((e) => !cell[side].some((f) => !f.misfit && f.row === e.row && f.col === e.col));

    mark(under, "tile", panel[side], tilesOf(panel, cell, side));
    mark(under, "term", panel[side], factors.filter((factor) => !factor.misfit));
    mark(under, "foreign", panel[side], factors.filter((factor) => factor.misfit));
    mark(over, "lacking", panel[side], lacking);
}

function showMarks(figure, panel, cell) {
    const [under, over] = [figure.querySelector(".under"), figure.querySelector(".over")];
    under.replaceChildren();
    over.replaceChildren();
    if (isSampled(panel)) mark(over, "sampled", panel.c, panel.cells, diamond(0.4));
    if (cell?.writer !== undefined) {
        markThreads(panel, cell, under, over);
        markTerms(panel, cell, "a", under, over);
        markTerms(panel, cell, "b", under, over);
    }
    if (cell) mark(over, "chosen", panel.c, [cell]);
    for (const entry of byId("marks").children) {
        entry.hidden = !figure.querySelector(`:is(.under, .over) .${entry.dataset.mark}`);
    }
}

// The words. They go in as text nodes, because names come from the learner's source.

function element(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
}

function positionText(index, [x, y]) {
    return `(${index % x},${Math.floor(index / x) % y},${Math.floor(index / (x * y))})`;
}

function threadText(panel, thread) {
    return `thread ${positionText(placeOf(panel, thread), panel.block)} ` +
        `of block ${positionText(blockOf(panel, thread), panel.grid)}`;
}

const elementText = (grid, { row, col }) => `${grid.name}[${row}][${col}]`;

function factsOf(panel, cell) {
    if (!cell) return [["No thread wrote a cell that could be followed."]];
    const name = element("b", elementText(panel.c, cell));
    if (cell.writer === undefined) return [["No thread wrote ", name, "."]];
    return [
        [name, ` = ${cell.value}, written by ${threadText(panel, cell.writer)}.`],
        ...cell.writers.slice(0, -1).map((w) => [`Before that, ${threadText(panel, w)} wrote it too.`]),
        [cell.phrases.map((phrase) => `It ${phrase}.`).join(" ")],
    ];
}

function factorField(panel, grid, factor) {
    const origin = factor.row === null ? "no element:" : `${elementText(grid, factor)} =`;
    const field = element("td", `${factor.misfit ? "✗ " : ""}${origin} ${factor.value}`);
    field.classList.toggle("misfit", Boolean(factor.misfit));
    if (isShared(factor)) {
        const loader = positionText(factor.loader, panel.block);
        field.append(element("small", `in ${factor.slot}, by thread ${loader}`));
    }
    return field;
}

function showWords(panel, cell) {
    byId("facts").replaceChildren(...factsOf(panel, cell).map((parts) => element("p", ...parts)));
    const rows = document.createDocumentFragment();
    cell?.a.forEach((a, i) => {
        if (!inStep(a)) return;
        rows.append(element("tr", element("td", i), factorField(panel, panel.a, a),
            factorField(panel, panel.b, cell.b[i])));
    });
    byId("scroll").hidden = rows.childElementCount === 0;
    byId("terms").replaceChildren(rows);
}

function show() {
    const { panel } = state;
    const cell = chosenCell();
    const steps = stepCount(cell);
    if (state.step >= steps) state.step = ALL_STEPS;
    byId("stepper").hidden = steps === 0;
    byId("step").value = state.step === ALL_STEPS ? "all tile steps" : `tile step ${state.step}`;
    panels.forEach((other, i) => {
        figures[i].hidden = other !== panel;
        byId("switch").children[i].setAttribute("aria-pressed", other === panel);
    });
    showMarks(figures[panels.indexOf(panel)], panel, cell);
    showWords(panel, cell);
}

// The controls.

function change(changes) {
    Object.assign(state, changes);
    show();
}

/** Goes round: all steps, step 0, step 1, and so on. */
function stepBy(delta) {
    const stops = stepCount(chosenCell()) + 1;
    change({ step: (state.step + 1 + delta + stops) % stops - 1 });
}

function moveChoice(down, right) {
    const from = chosenCell();
    if (!from) return;
    const along = (cell) => (cell.row - from.row) * down + (cell.col - from.col) * right;
    const ahead = state.panel.cells.filter((cell) => along(cell) > 0);
    change({ wanted: least(ahead, (cell) => distance(cell, from)) ?? from });
}

function switchSource() {
    const focused = document.activeElement.closest("figure");
    const next = (panels.indexOf(state.panel) + 1) % panels.length;
    change({ panel: panels[next] });
    if (focused) figures[next].querySelector("svg").focus();
}

/** The cell of C under the pointer, or null. */
function cellUnder(event) {
    const point = new DOMPoint(event.clientX, event.clientY)
        .matrixTransform(event.currentTarget.getScreenCTM().inverse());
    const { rows, cols } = state.panel.c;
    const row = Math.floor((point.y - rows.origin) / rows.size * rows.step);
    const col = Math.floor((point.x - cols.origin) / cols.size * cols.step);
    return row >= 0 && row < rows.elements && col >= 0 && col < cols.elements ? { row, col } : null;
}

const keys = new Map([
    ["ArrowUp", () => moveChoice(-1, 0)], ["ArrowDown", () => moveChoice(1, 0)],
    ["ArrowLeft", () => moveChoice(0, -1)], ["ArrowRight", () => moveChoice(0, 1)],
    [",", () => stepBy(-1)], [".", () => stepBy(1)], ["s", switchSource], ["S", switchSource],
]);

document.addEventListener("keydown", (event) => {
    const scrolling = event.target === byId("scroll") && event.key.startsWith("Arrow");
    if (!keys.has(event.key) || scrolling || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys.get(event.key)();
});

panels.forEach((panel, i) => {
    const button = element("button", panel.label);
    button.addEventListener("click", () => change({ panel }));
    byId("switch").append(button);

    const picture = figures[i].querySelector("svg");
    picture.addEventListener("pointermove", (event) => {
        const wanted = cellUnder(event);
        if (wanted && !state.held) change({ wanted });
    });
    // A second click on the held cell, or one outside C, lets go of it.
    picture.addEventListener("click", (event) => {
        const before = chosenCell();
        const wanted = cellUnder(event);
        if (wanted) change({ wanted });
        state.held = wanted !== null && (!state.held || chosenCell() !== before);
    });
});
byId("back").addEventListener("click", () => stepBy(-1));
byId("forward").addEventListener("click", () => stepBy(1));

// A page that embeds this one can give the frame this height, so that nothing is cut off.
if (parent !== window) {
    document.body.className = "framed";
    new ResizeObserver(() => parent.postMessage({ figureHeight: document.body.offsetHeight }, "*"))
        .observe(document.body);
}
// It can pass on its own theme: figure.html?dark or ?light.
if (["?dark", "?light"].includes(location.search)) {
    document.documentElement.className = location.search.slice(1);
}
show();
