//! Recognises code that fails only because the installed compiler is too old.
//!
//! An old compiler does not know a new language feature, so its error does not name the feature.
//! But the error quotes the line of code. The tables below list features that students often use,
//! and the texts that appear in the error for each feature.

pub struct Feature {
    name: &'static str,
    /// The first compiler version that has the feature, such as `[3, 10]` for 3.10. The list is
    /// empty if the error alone proves that the feature is missing.
    first_version: &'static [u32],
    /// When a compiler does not have the feature, its error message contains all of these texts.
    error_texts: &'static [&'static str],
}

const fn feature(
    name: &'static str,
    first_version: &'static [u32],
    error_texts: &'static [&'static str],
) -> Feature {
    Feature {
        name,
        first_version,
        error_texts,
    }
}

#[rustfmt::skip]
pub const NEW_RUST_FEATURES: &[Feature] = &[
    feature("a newer edition", &[], &["feature 'edition20", "is required"]),
    feature("a newer edition", &[], &["version of Cargo is older than"]),
    feature("a newer rust-version", &[], &["requires rustc"]),
    feature("a newer resolver", &[], &["'resolver' setting", "is not valid"]),
    feature("a feature that is unstable in that version", &[], &["error[E0658]"]),
];

#[rustfmt::skip]
pub const NEW_JAVA_FEATURES: &[Feature] = &[
    feature("a feature that is only a preview in that version", &[], &["a preview feature"]),
    feature("var", &[10], &["symbol:   class var"]),
    feature("case ->", &[14], &["case ", "->"]),
    feature("a switch expression", &[14], &["illegal start of expression", " switch"]),
    feature("a text block", &[15], &["\"\"\""]),
    feature("formatted", &[15], &["method formatted("]),
    feature("a record", &[16], &["expected", "record "]),
    feature("a record", &[16], &["symbol:   class record"]),
    feature("instanceof with a name", &[16], &["expected", " instanceof "]),
    feature("toList", &[16], &["method toList()"]),
    feature("a sealed class", &[17], &["expected", "sealed "]),
    feature("nextInt with two bounds", &[17], &["nextInt(int,int)"]),
    feature("getFirst", &[21], &["method getFirst()", "List<"]),
    feature("getLast", &[21], &["method getLast()", "List<"]),
    feature("removeFirst", &[21], &["method removeFirst()", "List<"]),
    feature("removeLast", &[21], &["method removeLast()", "List<"]),
    feature("reversed", &[21], &["method reversed()", "List<"]),
    feature("Math.clamp", &[21], &["method clamp(", "class Math"]),
    feature("the class IO", &[25], &["symbol:   variable IO\n"]),
    feature("a main outside any class", &[25], &["class, interface", "void main()"]),
];

#[rustfmt::skip]
pub const NEW_PYTHON_FEATURES: &[Feature] = &[
    feature(":=", &[3, 8], &["SyntaxError", ":="]),
    feature("types such as list[int]", &[3, 9], &["'type' object is not subscriptable"]),
    feature("removeprefix", &[3, 9], &["no attribute 'removeprefix'"]),
    feature("removesuffix", &[3, 9], &["no attribute 'removesuffix'"]),
    feature("match", &[3, 10], &["SyntaxError", "  match "]),
    feature("types such as int | None", &[3, 10], &["operand type(s) for |: 'type"]),
    feature("Self", &[3, 11], &["cannot import name 'Self' from 'typing'"]),
    feature("StrEnum", &[3, 11], &["cannot import name 'StrEnum'"]),
    feature("override", &[3, 12], &["cannot import name 'override' from 'typing'"]),
    feature("batched", &[3, 12], &["'batched'", "itertools"]),
    feature("the type statement", &[3, 12], &["SyntaxError", "  type ", " = "]),
    feature("type parameters", &[3, 12], &["SyntaxError: expected '('", "def ", "]("]),
    feature("the same quotes inside an f-string", &[3, 12], &["f-string: unmatched"]),
    feature("the same quotes inside an f-string", &[3, 12], &["f-string: expecting '}'", "{\""]),
    feature("a backslash inside an f-string", &[3, 12], &["cannot include a backslash"]),
];

#[rustfmt::skip]
pub const NEW_JAVASCRIPT_FEATURES: &[Feature] = &[
    feature("??", &[14], &["SyntaxError", "??"]),
    feature("?.", &[14], &["SyntaxError", "?."]),
    feature("node: before a module's name", &[14, 18], &["Cannot find module 'node:"]),
    feature("??=", &[15], &["SyntaxError", "??="]),
    feature("||=", &[15], &["SyntaxError", "||="]),
    feature("replaceAll", &[15], &["replaceAll is not a function"]),
    feature("at", &[16, 6], &[".at is not a function"]),
    feature("readline/promises", &[17], &["Error", "readline/promises"]),
    feature("structuredClone", &[17], &["structuredClone is not defined"]),
    feature("findLast", &[18], &["findLast is not a function"]),
    feature("toSorted", &[20], &["toSorted is not a function"]),
    feature("toReversed", &[20], &["toReversed is not a function"]),
    feature("groupBy", &[21], &[".groupBy is not a function"]),
    feature("Promise.withResolvers", &[22], &["withResolvers is not a function"]),
];

/// `kata` always compiles C code as C17, the 2017 version of the language. So the features of the
/// newer version C23 fail even with a new compiler.
#[rustfmt::skip]
pub const NEW_C_FEATURES: &[Feature] = &[
    feature("C23's nullptr", &[], &["undeclared", "'nullptr'"]),
    feature("C23's constexpr", &[], &["error", "constexpr "]),
    feature("C23's bool without <stdbool.h>", &[], &["type name 'bool'"]),
    feature("<stdbit.h>", &[], &["fatal error", "stdbit.h"]),
    feature("<stdckdint.h>", &[], &["fatal error", "stdckdint.h"]),
    feature("#embed", &[], &["invalid preprocessing directive", "#embed"]),
];

#[rustfmt::skip]
pub const NEW_CPP_FEATURES: &[Feature] = &[
    feature("<format>", &[], &["fatal error", "<format>"]),
    feature("<print>", &[], &["fatal error", "<print>"]),
    feature("<expected>", &[], &["fatal error", "<expected>"]),
    feature("<generator>", &[], &["fatal error", "<generator>"]),
    feature("<flat_map>", &[], &["fatal error", "<flat_map>"]),
    feature("<ranges>", &[], &["fatal error", "<ranges>"]),
    feature("<span>", &[], &["fatal error", "<span>"]),
    feature("std::format", &[13], &["'format' is not a member of 'std'"]),
    feature("std::println", &[14], &["'println' is not a member of 'std'"]),
    feature("std::print", &[14], &["'print' is not a member of 'std'"]),
    feature("views::enumerate", &[13], &["'enumerate' is not a member of 'std::"]),
    feature("views::zip", &[13], &["'zip' is not a member of 'std::"]),
    feature("ranges::to", &[14], &["'to' is not a member of 'std::ranges'"]),
    feature("a newer standard", &[], &["only available", "C++2"]),
    feature("a newer standard", &[], &["only available with", "-std="]),
];

/// Returns a note if the compiler's `error` shows that it lacks one of the `features`.
/// `ask_version` is slow, so we call it only if the error matches a feature.
pub fn missing_feature_note(
    compiler: &str,
    features: &[Feature],
    error: &str,
    ask_version: impl FnOnce() -> Option<String>,
) -> Option<String> {
    // Compilers put different quote marks around a name. We change them all to `'`, which is the
    // mark that `error_texts` uses.
    let error = error.replace(['‘', '’', '`'], "'");
    let fits = |feature: &&Feature| feature.error_texts.iter().all(|text| error.contains(text));
    let mut fitting = features.iter().filter(fits).peekable();
    fitting.peek()?;

    let version = ask_version()?;
    let numbers: Vec<u32> = version.split('.').flat_map(str::parse).collect();
    let feature =
        fitting.find(|it| it.first_version.is_empty() || numbers[..] < *it.first_version)?;
    let name = feature.name;
    Some(if name.starts_with("C23") {
        format!("kata compiles C as C17, but this code uses {name}")
    } else {
        format!(
            "the compiler ({compiler} {version}) may be too old for this code, which uses {name}"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_feature_is_missing_only_before_the_version_that_brought_it() {
        let java = "A.java:4: error: : expected\n    case 1 -> heal();\n          ^";
        let node = "a.js:1\nlet n = m ?? 0;\n           ^\n\nSyntaxError: Unexpected token '?'";
        let python = "  File \"a.py\", line 2\n    match skill:\nSyntaxError: invalid syntax";
        for (features, error, old, new) in [
            (NEW_JAVA_FEATURES, java, "11.0.24", "14"),
            (NEW_JAVASCRIPT_FEATURES, node, "12.22.9", "20.1.0"),
            (NEW_PYTHON_FEATURES, python, "3.9.2", "3.10.0"),
        ] {
            let with =
                |version: &str| missing_feature_note("X", features, error, || Some(version.into()));
            assert!(with(old).unwrap().contains(&format!("(X {old})")));
            assert_eq!(with(new), None);
        }
    }
}
