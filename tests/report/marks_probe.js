// Visits cells of each panel, step by step, and writes down which elements are drawn as wrong.
// marks_test.cpp appends this to a page, after it has defined `probe`.
"use strict";
/* global probe */

(() => {
    const { m, n, k, steps, cells } = probe;
    const lines = [];
    const picture = () => document.querySelector("figure:not([hidden]) svg");
    const frames = () => picture().querySelectorAll(":scope > .frame");

    function wrongIn(frame, rows, cols) {
        const { x, y, width, height } = frame.getBBox();
        const marks = [...picture().querySelectorAll(".under .foreign")];
        const wrong = [];
        for (let i = 0; i < rows * cols; ++i) {
            const middle = new DOMPoint(x + (i % cols + 0.5) / cols * width,
                y + (Math.floor(i / cols) + 0.5) / rows * height);
            if (marks.some((mark) => mark.isPointInFill(middle))) wrong.push(`${i} `);
        }
        return wrong.join("");
    }

    for (const button of document.querySelectorAll("#switch button")) {
        button.click();
        for (const [row, col] of cells) {
            const c = frames()[2].getBoundingClientRect();
            picture().dispatchEvent(new PointerEvent("pointermove", {
                clientX: c.left + (col + 0.5) / n * c.width, clientY: c.top + (row + 0.5) / m * c.height,
            }));
            for (let turn = 0; turn <= steps; ++turn) {
                document.getElementById("forward").click();
                const [step] = document.getElementById("step").value.match(/\d+/) ?? [];
                if (step === undefined) break;
                const listed = document.querySelectorAll("#terms .misfit").length;
                lines.push(`${button.textContent} ${row},${col} step ${step}: ` +
                    `a ${wrongIn(frames()[0], m, k)}b ${wrongIn(frames()[1], k, n)}listed ${listed}`);
            }
        }
    }
    document.body.textContent = `\n${lines.join("\n")}\n`;
})();
