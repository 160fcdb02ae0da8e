// Finds and ranks the entries of search_index.js, with lunr.
/* global lunr */
"use strict";

const FIELD_WEIGHTS = { taught: 100, introduced: 20, heading: 8, text: 1, parts: 1, symbol: 0.2 };
const UNFINISHED_WEIGHT = 0.4;
const MOST_HITS = 20;

// So `__syncthreads()` and `clinic::replace_file` are made of plain words.
lunr.tokenizer.separator = /[^\p{L}\p{N}]/u;

/** The stem finds plurals. The whole word is kept too, for a reader who has typed most of it. */
function wordAndStem(token) {
    const stem = lunr.stemmer(token.clone());
    return stem.str === token.str ? token : [token, stem];
}
lunr.Pipeline.registerFunction(wordAndStem, "wordAndStem");

function buildIndex() {
    return lunr((builder) => {
        builder.pipeline.reset();
        builder.pipeline.add(wordAndStem);
        builder.metadataWhitelist = ["position"];
        // Most entries have no terms at all, so beside the average any list of them is long.
        builder.b(0.1);
        for (const [name, boost] of Object.entries(FIELD_WEIGHTS)) builder.field(name, { boost });
        window.searchEntries.forEach((entry, id) => builder.add({ ...entry, id }));
    });
}

let index;

/** The entries that have all the words, of which "what", "is" and the like may be missing. */
function lookUp(words, optionsFor = () => ({})) {
    return index.query((query) => words.forEach((word) => query.term(word.str, {
        ...(lunr.stopWordFilter(word) ? { presence: lunr.Query.presence.REQUIRED } : { boost: 0.1 }),
        ...optionsFor(word),
    })));
}

/** The words as they are, or with the last unfinished. Else with a typo. */
function matching(words) {
    const prefix = { wildcard: lunr.Query.wildcard.TRAILING, usePipeline: false };
    const unfinished = lookUp(words, (word) => (word === words.at(-1) ? prefix : {}))
        .map((result) => ({ ...result, score: result.score * UNFINISHED_WEIGHT }));
    const exact = [...lookUp(words), ...unfinished];
    if (exact.length > 0) return exact;
    return lookUp(words, (word) => (word.str.length > 5 ? { editDistance: 1 } : {}));
}

/** For "race condition", in a book that only says "race". */
function matchingAllButOne(words) {
    return words.map((dropped) => words.filter((word) => word !== dropped))
        .filter((rest) => rest.some(lunr.stopWordFilter)).flatMap((rest) => lookUp(rest));
}

/** The best section of each page, the best page first. `match` is [start, length] in its text. */
function ranked(results, typed) {
    // Only one who wants the API types a name such as replace_file.
    const named = ({ ref }) =>
        /\w(_|::)\w/.test(typed) && window.searchEntries[ref].symbol.endsWith(typed.trim());
    results.sort((left, right) => named(right) - named(left) || right.score - left.score);
    const hits = new Map();
    for (const { ref, matchData } of results) {
        const entry = window.searchEntries[ref];
        const page = entry.symbol || entry.url.split("#")[0];
        const matches = Object.values(matchData.metadata).flatMap(({ text }) => text?.position ?? []);
        const [longest] = matches.sort((left, right) => right[1] - left[1]);
        if (!hits.has(page)) hits.set(page, { ...entry, match: longest ?? [0, 0] });
    }
    return [...hits.values()].slice(0, MOST_HITS);
}

/** `whole` says whether the hits have all the words. */
window.search = (typed) => {
    // A click on the empty box comes here too, so this is done before the first key.
    index ??= buildIndex();
    const words = lunr.tokenizer(typed);
    const results = words.length > 0 ? matching(words) : [];
    const whole = results.length > 0;
    return { whole, hits: ranked(whole ? results : matchingAllButOne(words), typed) };
};
