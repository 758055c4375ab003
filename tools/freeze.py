#!/usr/bin/env python3
"""Prints a C++ file that uses each public name of a checkout, as tests/released/ keeps for each release.

It calls each function with and without its defaults, and fixes each enumerator's value and each member's type and
place. Templates and consteval functions are only named; a templates.cpp, written by hand, uses them.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
# These need another system's headers or a newer package than Debian's. The header check compiles them.
LEFT_OUT = ("implementation.hpp", "vma.hpp")


def public_headers(root: Path) -> list[str]:
    files = sorted(root.glob("include/vkeel/**/*.hpp")) + sorted(root.glob("tools/phone/include/*/*.hpp"))
    return [file.as_posix().rpartition("/include/")[2] for file in files
            if "detail" not in file.parts and file.name not in LEFT_OUT
            and (file.name in ("vkeel.hpp", "render.hpp") or any(
                line.startswith("namespace vkeel") and "detail" not in line for line in file.read_text().splitlines()))]


def namespaces(root: Path, includes: str, compiler: list[str]) -> Iterator[Node]:
    dump = subprocess.run([*compiler, "-std=c++20", f"-I{root}/include", f"-I{root}/tools/phone/include",
                           "-fsyntax-only", "-Xclang", "-ast-dump=json",
                           "-Xclang", "-ast-dump-filter=vkeel", "-x", "c++", "-"],
                          input=includes, stdout=subprocess.PIPE, text=True, check=True).stdout
    nodes = json.loads("[" + dump.replace("\n}\n{", "\n},{") + "]")
    return (node for node in nodes if node["kind"] == "NamespaceDecl" and node["name"] in ("vkeel", "vkeel_phone"))


def children(node: Node, *kinds: str) -> list[Node]:
    return [each for each in node.get("inner", []) if not kinds or each.get("kind") in kinds]


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"])


def public_members(record: Node) -> Iterator[Node]:
    is_public = record["tagUsed"] != "class"
    for member in children(record):
        if member["kind"] == "AccessSpecDecl":
            is_public = member["access"] == "public"
        elif is_public and not member.get("isImplicit"):
            yield member


def calls(function: Node, scope: str) -> Iterator[str]:
    """Lambdas that call it, in a struct that derives from `scope` if that is a class."""
    signature, name, kind = type_of(function), function["name"], function["kind"]
    parameters = children(function, "ParmVarDecl")
    if function.get("explicitlyDeleted") or any("detail::" in type_of(each) for each in parameters):
        return
    own, callee = [], f"{scope}::{name}"
    if function.get("immediate"):
        yield f"namespace NAME {{ using {callee}; }}"
        return
    if kind == "CXXConstructorDecl":
        callee = scope
    elif kind == "CXXConversionDecl":
        own, callee = [f"const {scope}& self"], "self.operator " + signature.partition("(")[0].strip()
    elif kind != "FunctionDecl" and function.get("storageClass") != "static":
        qualifiers = signature.rpartition(")")[2]
        own = [f"{'const ' * ('const' in qualifiers)}{scope}& self"]
        callee = f"std::move(self).{name}" if "&&" in qualifiers else f"self.{name}"
    result = scope if kind == "CXXConstructorDecl" else signature.partition("(")[0].strip()
    if "detail::" in result or "auto" in result or "decltype" in result:
        result = "decltype(auto)"
    for count in sorted({sum("init" not in each for each in parameters), len(parameters)}):
        declared = [f"Is<{type_of(each)}> {chr(97 + i)}" for i, each in enumerate(parameters[:count])]
        passed = ", ".join(f"PASS({chr(97 + i)})" for i in range(count))
        yield f"USE({', '.join(own + declared)}) -> {result} {{ return {callee}({passed}); }}"


def layout(record: Node, name: str) -> Iterator[str]:
    fields = [each for each in public_members(record) if each["kind"] == "FieldDecl"]
    for field in fields:
        if "detail::" not in type_of(field):
            yield f"static_assert(std::is_same_v<decltype({name}::{field['name']}), {type_of(field)}>);"
    if fields and record["definitionData"].get("isAggregate") and not record.get("bases"):
        names = [field["name"] for field in fields]
        yield "struct Then { " + " ".join(f"decltype({name}::{each}) {each};" for each in names) + " };"
        yield from (f"static_assert(offsetof({name}, {each}) == offsetof(Then, {each}));" for each in names)
        yield f"USE(Then& a) -> {name} {{ return {{{', '.join(f'std::move(a.{each})' for each in names)}}}; }}"


def uses(node: Node, scope: str, in_class: bool = False) -> Iterator[str]:
    kind, name = node.get("kind"), f"{scope}::{node.get('name')}"
    if "name" not in node or node["name"] == "detail" or node.get("isImplicit") or "parentDeclContextId" in node:
        return
    if kind == "NamespaceDecl":
        lines = [line for each in children(node) for line in uses(each, name)]
        yield from [f"namespace {node['name']} {{ using namespace {name};", *lines, "}"] if lines else []
    elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
        members = [line for each in public_members(node) for line in uses(each, name, in_class=True)]
        yield from [f"struct Use{node['name']} : {name} {{", *layout(node, name), *members, "};"]
    elif kind in ("FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl"):
        if "previousDecl" not in node:
            yield from calls(node, scope)
    elif kind == "EnumDecl":
        value = -1
        for each in children(node, "EnumConstantDecl"):
            given = [inner for outer in children(each) for inner in [outer, *children(outer)] if "value" in inner]
            value = int(given[0]["value"]) if given else value + 1
            yield f"static_assert(static_cast<long long>({name}::{each['name']}) == {value});"
    elif kind == "VarDecl" and "detail::" not in type_of(node):
        yield f"USE() -> Is<{type_of(node)}>& {{ return {name}; }}" if "[" not in type_of(node) and "auto" not in \
            type_of(node) else f"static_assert(sizeof {name} != 0);"
    elif kind in ("TypeAliasDecl", "TypeAliasTemplateDecl", "ClassTemplateDecl", "FunctionTemplateDecl", "ConceptDecl"):
        if not (in_class and scope.endswith("::" + node["name"])):
            yield f"struct NAME : {scope} {{ using {name}; }};" if in_class else f"namespace NAME {{ using {name}; }}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("compiler", nargs=argparse.REMAINDER, help="clang++ 19 or later, and its flags")
    arguments = parser.parse_args()
    includes = "".join(f"#include <{name}>\n" for name in public_headers(arguments.checkout))
    print("// Written by tools/freeze.py from a release. Never edit it.\n// clang-format off\n// NOLINTBEGIN")
    print(includes + '#include "../frozen.hpp"\nnamespace {\nusing namespace ::vkeel;')
    for namespace in namespaces(arguments.checkout, includes, arguments.compiler):
        for node in children(namespace):
            for line in uses(node, "::" + namespace["name"]):
                print(line.replace(" *>", "*>").replace(" &>", "&>"))
    print("}\n// NOLINTEND")


if __name__ == "__main__":
    main()
