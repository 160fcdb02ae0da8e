// The search box and its list of hits, for the mouse, a finger and the keys.
/* global element */
"use strict";

const box = document.getElementById("query");
const list = document.getElementById("hits");
const selectedHit = () => list.querySelector("[aria-selected=true]");

/** The whole words on either side of a match. */
function excerpt(text, [start, length]) {
    const [from, end, to] = [Math.max(0, start - 40), start + length, start + length + 90];
    const [before, after] = [text.slice(from, start), text.slice(end, to)];
    return [from > 0 ? before.replace(/^\S*/, "…") : before, element("mark", text.slice(start, end)),
            to < text.length ? after.replace(/\S*$/, "…") : after];
}

function hitLink({ title, url, text, match }, number) {
    const link = element("a", title, { href: url, id: `hit-${number}`, role: "option", tabIndex: -1 });
    link.appendChild(element("small", "")).append(...excerpt(text, match));
    return link;
}

function select(link) {
    if (!link?.href) return;
    selectedHit()?.removeAttribute("aria-selected");
    link.setAttribute("aria-selected", "true");
    box.setAttribute("aria-activedescendant", link.id);
    link.scrollIntoView({ block: "nearest" });
}

function setOpen(open) {
    list.hidden = !open;
    box.setAttribute("aria-expanded", open);
    if (!open) box.removeAttribute("aria-activedescendant");
}

function showHits() {
    const { whole, hits } = window.search(box.value);
    const links = hits.map(hitLink);
    const note = hits.length > 0 ? "No page has all these words. These lack one:" : "No page has this.";
    list.replaceChildren(...(whole ? [] : [element("p", note)]), ...links);
    list.scrollTop = 0;
    setOpen(box.value.trim() !== "");
    select(links[0]);
}

box.addEventListener("input", showHits);
box.addEventListener("keydown", (event) => {
    const action = list.hidden ? { ArrowDown: showHits, Enter: showHits } : {
        ArrowDown: () => select(selectedHit()?.nextElementSibling),
        ArrowUp: () => select(selectedHit()?.previousElementSibling),
        Enter: () => selectedHit()?.click(),
        Escape: () => setOpen(false),
    };
    if (event.key === "Tab") setOpen(false);
    if (!action[event.key]) return;
    event.preventDefault();
    action[event.key]();
});
document.addEventListener("click", ({ target }) => (target === box ? showHits() : setOpen(false)));
// A hit on this same page loads nothing, and a phone's keyboard would stay in the way.
list.addEventListener("click", () => box.blur());
