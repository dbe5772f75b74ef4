//! What a definition says that gives no code. Each is a build warning and a line of the report.

/// One thing that was skipped.
pub(crate) struct Skipped {
    pub kind: SkipKind,
    /// Such as `ops.td:12`.
    pub place: String,
    /// What it is, if it belongs to no op, type, attribute, interface or dialect. Those list it
    /// among their own gaps.
    pub text: Option<String>,
}

/// What one line of warning sums up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SkipKind {
    /// What `Config::allow` calls it.
    pub id: &'static str,
    /// The start of the warning.
    pub heading: &'static str,
}

macro_rules! kinds {
    ($($name:ident = $id:literal, $heading:literal;)*) => {
        impl SkipKind {
            $(pub const $name: SkipKind = SkipKind { id: $id, heading: $heading };)*
            pub const ALL: &[SkipKind] = &[$(Self::$name),*];
        }
    };
}

kinds! {
    CLASS_CODE = "class-code", "C++ members of a class give no code";
    NATIVE_TRAIT = "native-traits", "C++ traits are kept by name and check nothing";
    DIALECT_HOOK = "dialect-hooks", "hooks of a dialect are never called";
    GUESSED_NAME = "guessed-names", "op names are guessed from a C++ class";
    OPTIONAL_HOOK = "optional-hooks", "hooks do nothing without an `impl`, which V2 asks for";
    IMPORTED = "imported-hooks", "imported definitions lose checks or syntax without their hooks";
    UNKNOWN_TYPE = "unknown-types", "C++ types have no Rust type, and are passed as `dyn Any`";
    SHIPPED = "shipped-dialects", "dialects of odsgen-ops are generated again, which V2 avoids";
    BUILDER = "builders", "C++ builders and derived attributes exist only with an `impl`";
    RULE = "rules", "rewrite rules never fire without their hooks";
    INVALID = "invalid-records", "rules or passes have a mistake, and give no code";
    PASS_OPTION = "pass-options", "options of passes have a C++ type or default that is not known";
}
