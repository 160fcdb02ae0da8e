"""Makes mutants of a CUDA source: copies with one slip of the kind that people make."""

import re
from dataclasses import dataclass
from typing import Iterator

# A name that is being declared cannot be swapped: the result would not compile.
USE = r"(?<!int )(?<![\w.])"

# Lines that take no part in the product. A slip in reading a file only gives other inputs.
NOT_ARITHMETIC = re.compile(r"^\s*#|static_assert|cudaSuccess|printf|read_number|EOF")

# For each category of slip: what to look for, and each thing that may stand in its place.
SLIPS: dict[str, list[tuple[str, list[str]]]] = {
    "index": [
        (USE + r"row\b", ["col"]),
        (USE + r"col\b", ["row"]),
        (r"(?<!int )\bx\b", ["y"]),
        (r"(?<!int )\by\b", ["x"]),
        (r"(?<=\[)i\b", ["0"]),
        (r"\bblockDim\b", ["gridDim"]),
        (r"\bblockIdx\b", ["threadIdx"]),
        (r"\.stride\b", [".width"]),
        (r" \+ [\w.]+(?=[\];,)])", [""]),
        (r"(?<=\w) \* (?=\w)", [" + "]),
        (r"\[([\w.]+)\]\[([\w.]+)\]", [r"[\2][\1]"]),
    ],
    "bound": [
        (r" < ", [" <= ", " + 1 < "]),
        (r" >= ", [" > ", " + 1 >= "]),
        (r" \|\| ", [" && "]),
        (r" && ", [" || "]),
        (r"(for \(int \w+ = )0", [r"\g<1>1"]),
        (r"\+\+(\w+)\)", [r"\1 += 2)"]),
        (r"\bif \([^()]*\) return;", [""]),
    ],
    "barrier": [
        (r"__syncthreads\(\);", ["", "__syncwarp();", "if (threadIdx.x == 0) __syncthreads();"]),
        (r"\b(__syncwarp|wait_group|commit_group)\(\);", [""]),
    ],
    "size": [
        (USE + r"m\b", ["n", "k"]),
        (USE + r"n\b", ["m", "k"]),
        (USE + r"k\b", ["m", "n"]),
        (r" \+ [\w.]+ - 1\)", [")"]),
        (r"sizeof\(\w+\) \* ", [""]),
        (USE + r"(TILE|BLOCK_[MNK]|THREAD_[MN]|WARP_[MN]|PARTS_[MN]|PART|CHUNK)\b",
         [r"(\1 / 2)", r"(\1 + 1)"]),
    ],
    "tensor": [
        (USE + r"lda\b", ["ldb"]),
        (USE + r"ldb\b", ["lda"]),
        (r"row_major\b", ["col_major"]),
        (r"wmma::(fill_fragment|load_matrix_sync)\(.*;", [""]),
        (r"\bldmatrix\((?=part)", ["ldmatrix_trans("]),
        (r"\bldmatrix_trans\((?=part)", ["ldmatrix("]),
        (r"\{%(\d), %(\d)", [r"{%\2, %\1"]),
        (r"\blane / ", ["lane % "]),
        (r"\blane % ", ["lane / "]),
        (r"\[[02]\]", ["[1]"]),
        (r"\bswizzled\(y, x\)", ["x"]),
        (r" \^ ", [" + ", " | "]),
        (r" % 2\]", [" % 1]"]),
        (r"\? 16 : 0", ["? 16 : 16", "? 8 : 0"]),
    ],
}


@dataclass(frozen=True)
class Mutant:
    """A source with one line changed."""

    category: str
    line: int
    changed: str
    source: str


def mutants_of(source: str) -> Iterator[Mutant]:
    """Every mutant of a source, in a fixed order. Some may not compile."""
    lines = source.splitlines()
    for index, line in enumerate(lines):
        code = line.partition("//")[0]
        # The head of a loop goes with its one statement, on the next line.
        is_head = re.fullmatch(r"\s*for \(.*\)", code)
        if NOT_ARITHMETIC.search(code + lines[index + 1] if is_head else code):
            continue
        for category, changed in slips_in(code):
            text = "\n".join([*lines[:index], changed, *lines[index + 1:]]) + "\n"
            yield Mutant(category, index + 1, changed.strip(), text)


def slips_in(code: str) -> Iterator[tuple[str, str]]:
    """Each way to get one line wrong: the slip's category, and the line with it."""
    for category, rules in SLIPS.items():
        for pattern, replacements in rules:
            for match in re.finditer(pattern, code):
                for replacement in replacements:
                    changed = code[:match.start()] + match.expand(replacement) + code[match.end():]
                    if changed != code:
                        yield category, changed
