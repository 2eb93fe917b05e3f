#!/usr/bin/env python3
"""Turn a release's Rust API into a program that uses all of it, with every type spelled out.

It reads what `cargo public-api --simplified` lists for all the crates, and prints the program.
Compiling that, unlike comparing listings, accepts an item that has become a re-export.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator

# Listings name the private module that an item is defined in.
PUBLIC_PATHS = {
    r"\b(?:core::(?:option|result|clone|cmp|convert|default|marker)|alloc::(?:vec|string|boxed))::"
    r"(?=Option|Result|Clone|Partial|Eq|Ord|(Try)?From|Default|Send|Sync|Copy|Vec|String|Box)": "",
    r"\bcore::(?:ops::function|iter::traits::\w+)::(?=Fn|\w*Iterator)": "",
    r"\bcore::(ops|iter|str|panic)::[a-z_:]+::": r"std::\1::",
    r"\bstd::(io|net)::[a-z_:]+::": r"std::\1::",
    r"\balloc::": "std::",
    r"\bserde_core::(?:ser|de)::": "serde::",
    r"\bserde::Deserialize<'de>": "serde::de::DeserializeOwned",
    r"\bndarray::aliases::": "oware_env::ndarray::",
    r"\brayon_core::(?:\w+::)?": "rayon::",
    r"\bbytemuck::\w+::": "bytemuck::",
}
UNSTABLE = re.compile(r"!|Freeze|Unpin|Structural")
TYPE = re.compile(r"pub (?:struct|enum|trait|type) (oware\w+(?:::[a-z_]+)*::[A-Z]\w*)\b(?!::)")
IMPL = re.compile(r"impl (?:(.+?) for )?(.+?)(?: where .*)?")
FUNCTION = re.compile(r"pub (?:const )?fn ([\w:]+?(?:<[^>]*>)?::\w+)(<.*?>)?\((.*)")


def split(text: str) -> tuple[list[str], str]:
    """The items before the bracket that closes a list, and what follows it."""
    items, depth, start = [], 0, 0
    for at, letter in enumerate(text.replace("->", "--")):
        depth += (letter in "(<[") - (letter in ")>]")
        if depth < 0 or (depth == 0 and letter == ","):
            items.append(text[start:at].strip())
            start = at + 1
        if depth < 0:
            break
    return list(filter(None, items)), text[start:]


def with_public_paths(listing: str) -> str:
    for private, public in PUBLIC_PATHS.items():
        listing = re.sub(private, public, listing)
    paths = set(TYPE.findall(listing))
    by_name = {(path.split("::")[0], path.split("::")[-1]): path for path in paths}
    return re.sub(
        r"(oware_\w+)(?:::[a-z_]+)+::([A-Z]\w*)",
        lambda found: (
            found[0] if found[0] in paths else by_name.get((found[1], found[2]), found[0])
        ),
        listing,
    )


def concrete(owner: str) -> str:
    """A generic type, with arguments that every one of ours takes."""
    return re.sub(r"\b[TE]\b", "i8", re.sub(r"'\w+", "'static", owner))


def call(path: str, generics: str | None, rest: str, owner: str | None) -> str:
    types, tail = split(rest)
    result = tail.removeprefix(" -> ").split(" where ")[0] or "()"
    name = f"<{owner}>::{path.split('::')[-1]}" if owner else path
    parameters = ", ".join(f"a{n}: {one}" for n, one in enumerate(types))
    arguments = ", ".join(f"a{n}" for n in range(len(types)))
    line = (
        f"({parameters}) {{ let _: {'_' if 'impl ' in result else result} = {name}({arguments}); }}"
    )
    line = re.sub(r"\b[Ss]elf\b", owner or "", line)
    line = line if generics else line.replace("'a", "'static")
    if owner and "<i8>" in owner:
        line = re.sub(r"\bT\b", "i8", line)
    return f"{{ fn call{generics or ''}{line} }}"


def uses(lines: list[str]) -> Iterator[str]:
    traits: dict[str, list[str]] = defaultdict(list)
    owner, kind = None, ""
    for line in lines:
        line = re.sub(r"^(#\[\S+\] )+", "", line)
        if line.startswith("impl<"):
            line = "impl" + split(line[len("impl<") :])[1]
        if found := IMPL.fullmatch(line):
            owner, kind = concrete(found[2]), "implementation" if found[1] else "methods"
            if found[1] and "oware" in owner and not UNSTABLE.search(found[1]):
                traits[owner].append(concrete(found[1]).replace("<&", "<&'static "))
        elif (
            kind == "implementation"
            and re.match(r"pub (fn|type) (?!oware\w+(::[a-z_]+)+[(<])", line)
            and not TYPE.match(line)
        ):
            continue
        elif found := FUNCTION.fullmatch(line):
            is_method = re.search(r"::[A-Z]", found[1])
            yield call(found[1], found[2], found[3], owner if is_method else None)
        elif found := TYPE.match(line):
            kind = line.split()[1]
            owner = concrete(found[1] + "".join(re.findall(r"^<[^>]*>", line[found.end() :])))
            yield f"{{ use {found[1]}; }}"
            if kind == "trait":
                owner = f"dyn {owner}"
            elif kind == "struct" and line.endswith("(pub T)"):
                yield f"let _: i8 = {found[1]}(0).0;"
        elif found := re.fullmatch(r"pub (?:const|static) ([\w:]+): (.*)", line):
            yield f"let _: &{found[2].replace('Self', owner or '')} = &{found[1]};"
        elif found := re.fullmatch(r"pub (?:mod|use|macro) ([\w:]+)!?", line):
            yield f"{{ use {found[1]}; }}"
        elif found := re.fullmatch(r"pub ([\w:]+)::([a-z_]\w*): (.*)", line):
            pattern, check = f"{found[1]} {{ {found[2]}: it, .. }}", concrete(found[3])
            yield f"let _ = |x: {owner}| if let {pattern} = x {{ let _: {check} = it; }};"
        elif found := re.fullmatch(r"pub ([\w:]+)(?:\((.*\))| = .*)?", line):
            payload = (
                f"({', '.join(f'a{n}' for n, _ in enumerate(split(found[2])[0]))})"
                if found[2]
                else ""
            )
            check = f"let _: ({concrete(found[2])} = {payload};" if found[2] else ""
            yield f"let _ = |x: {owner}| if let {found[1]}{payload or ' { .. }'} = x {{ {check} }};"
        else:
            raise ValueError(f"no rule reads: {line}")
    for name, bounds in traits.items():
        yield f"{{ fn has<T: {' + '.join(dict.fromkeys(bounds))}>() {{}} has::<{name}>(); }}"


def main() -> None:
    print("// Written by scripts/pin_rust_api.py.\n{")
    print(*dict.fromkeys(uses(with_public_paths(sys.stdin.read()).splitlines())), sep="\n")
    print("}")


if __name__ == "__main__":
    main()
