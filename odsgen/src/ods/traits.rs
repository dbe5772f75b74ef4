//! The traits of an op.

use heck::ToUpperCamelCase;
use rustc_hash::FxHashSet;

use super::classes::ClassKind;
use super::interfaces::Parts;
use super::model::{ConstraintId, OpShape, OpTraits, SkipKind};
use super::op::Source;
use super::{Reader, names, ownership};
use crate::diagnostic::nearest;
use crate::tablegen::Record;

/// The native traits that are variants of the runtime's `Trait`.
const KNOWN: [&str; 47] = [
    "AffineScope",
    "AlwaysSpeculatableImplTrait",
    "AtMostOneOpMatcherOpTrait",
    "AutomaticAllocationScope",
    "ConstantLike",
    "Elementwise",
    "FunctionalStyleTransformOpTrait",
    "HasOnlyGraphRegion",
    "HasParallelRegion",
    "HasRecursiveMemoryEffects",
    "HasRustBody",
    "IsCommutative",
    "IsIdempotent",
    "IsInvolution",
    "IsIsolatedFromAbove",
    "IsTerminator",
    "MemRefsNormalizable",
    "NavigationTransformOpTrait",
    "NoRegionArguments",
    "NoTerminator",
    "OperandsAreFloatLike",
    "OperandsAreSignlessIntegerLike",
    "ParamProducerTransformOpTrait",
    "PossibleTopLevelTransformOpTrait",
    "RecursivelySpeculatableImplTrait",
    "ReportTrackingListenerFailuresOpTrait",
    "ResultsAreBoolLike",
    "ResultsAreFloatLike",
    "ResultsAreSignlessIntegerLike",
    "ResultsBroadcastableShape",
    "ReturnLike",
    "RunsUpstream",
    "SameOperandsAndResultElementType",
    "SameOperandsAndResultRank",
    "SameOperandsAndResultShape",
    "SameOperandsAndResultType",
    "SameOperandsElementType",
    "SameOperandsShape",
    "SameTypeOperands",
    "Scalarizable",
    "SingleBlock",
    "SingleOpMatcherOpTrait",
    "SingleValueMatcherOpTrait",
    "SymbolTable",
    "Tensorizable",
    "TransformEachOpTrait",
    "Vectorizable",
];

/// The interfaces that are variants of the runtime's `Trait` too.
const INTERFACE_TRAITS: [(&str, &str); 3] = [
    ("SymbolOpInterface", "Symbol"),
    ("TransformOpInterface", "TransformOp"),
    ("MatchOpInterface", "MatchOp"),
];

/// Native traits whose whole meaning is read elsewhere.
const READ_ELSEWHERE: [&str; 5] = [
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "InferTypeOpAdaptor",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
];

/// The traits of a record, each once, with lists opened and with base interfaces before those that
/// derive from them.
pub(super) fn flatten(record: Record<'_>) -> Vec<Record<'_>> {
    fn add<'r>(listed: Record<'r>, seen: &mut FxHashSet<Record<'r>>, all: &mut Vec<Record<'r>>) {
        if seen.insert(listed) {
            listed
                .defs("traits")
                .filter(|_| listed.is_a("TraitList"))
                .chain(listed.defs("baseInterfaces"))
                .for_each(|inner| add(inner, seen, all));
            all.extend(Some(listed).filter(|listed| !listed.is_a("TraitList")));
        }
    }
    let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
    record.defs("traits").for_each(|listed| add(listed, &mut seen, &mut all));
    all
}

/// The C++ classes between the brackets of `Trait<...>::Impl`.
fn parameters<'a>(class: &'a str, name: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    Some(
        class
            .strip_prefix(name)?
            .strip_prefix('<')?
            .strip_suffix(">::Impl")?
            .split(',')
            .map(str::trim),
    )
}

impl<'r> Reader<'r> {
    pub(super) fn op_traits(
        &mut self,
        source: &Source<'r>,
        shape: &OpShape,
    ) -> (OpTraits, Vec<ConstraintId>) {
        let (mut traits, mut checks) = (OpTraits::default(), Vec::new());
        for &listed in &source.traits {
            let class = listed.string("trait").unwrap_or("");
            let name = names::unqualified(class);
            if let Some(interface) = listed.string("cppInterfaceName") {
                traits.known.extend(
                    INTERFACE_TRAITS
                        .iter()
                        .filter(|(name, _)| *name == interface)
                        .map(|(_, variant)| variant),
                );
                self.use_interface(listed, &source.traits, Parts::Op(shape));
            } else if listed.is_a("PredTrait") {
                checks.extend(self.op_constraint(listed, shape));
            } else if let Some(parents) = parameters(class, "HasParent") {
                traits.parents =
                    parents.map(|parent| self.op_name(parent, source.record)).collect();
            } else if let Some(mut terminator) = parameters(class, "SingleBlockImplicitTerminator")
            {
                traits.implicit_terminator =
                    terminator.next().map(|terminator| self.op_name(terminator, source.record));
                traits.known.push("SingleBlock");
            } else if let Some(known) = KNOWN.iter().find(|known| **known == name) {
                traits.known.push(known);
            } else if listed.is_a("NativeTrait")
                && !listed.is_a("SideEffectsTraitBase")
                && !READ_ELSEWHERE.contains(&name)
            {
                let name = class.strip_suffix("::Impl").unwrap_or(name);
                self.skip(
                    SkipKind::NATIVE_TRAIT,
                    format!("the C++ trait `{name}`, which is kept by name and checks nothing"),
                );
                traits.other.push(name.to_owned());
            }
        }
        traits.known.sort_unstable();
        traits.known.dedup();
        traits.default_dialect = default_dialect(source.record);
        (traits, checks)
    }

    /// The name in the IR of the op with the C++ class `class`. The name itself may be given
    /// instead.
    fn op_name(&mut self, class: &str, user: Record) -> String {
        match self.classes.find(class, self.namespace) {
            Some(found) if found.kind == ClassKind::Op => return super::op::ir_name(found.record),
            Some(found) if found.kind == ClassKind::Interface => return found.name.to_owned(),
            _ if class.contains('.') => return class.to_owned(),
            _ => {}
        }
        let mut path = class.rsplit("::").filter(|segment| !matches!(*segment, "" | "mlir"));
        let last = path.next().unwrap_or("");
        if last.ends_with("Interface") {
            return last.to_owned();
        }
        let dialect = match path.next() {
            None if last == "ModuleOp" => return "builtin.module".to_owned(),
            None => ownership::dialect_name(user).unwrap_or("").to_owned(),
            Some(namespace) => namespace.to_lowercase(),
        };
        let name = format!("{dialect}.{}", names::stem(last.strip_suffix("Op").unwrap_or(last)));
        self.skip(
            SkipKind::GUESSED_NAME,
            format!("`{class}` is defined in no included file, and is taken to be `{name}`"),
        );
        name
    }

    /// Notes the traits of the current item for its documentation. `all` has them flattened.
    pub(super) fn list_traits(&mut self, record: Record, all: &[Record]) {
        let name = |listed: Record| match listed.is_anonymous() {
            true => listed.superclasses().next_back().map(|class| class.name().to_owned()),
            false => Some(listed.name().to_owned()),
        };
        let traits = record.defs("traits").filter(|listed| !listed.is_a("Interface"));
        let interfaces = all.iter().filter_map(|listed| listed.string("cppInterfaceName"));
        self.current.traits = traits.filter_map(name).collect();
        self.current.interfaces = interfaces.map(str::to_owned).collect();
        for names in [&mut self.current.traits, &mut self.current.interfaces] {
            names.sort();
            names.dedup();
        }
    }

    /// Refuses a trait that misspells a part of the op. Any other name is taken to be that of an
    /// accessor in C++, and the trait then needs a hook.
    pub(super) fn check_trait_names(&mut self, source: &Source<'r>, shape: &OpShape) {
        let op = source.record;
        for name in source.traits.iter().flat_map(|listed| named_parts(*listed)) {
            let parts = || shape.members().map(|(_, name)| &name.text);
            let is_misspelled = shape.member(name).is_none()
                && nearest(name, parts()).is_some()
                && !source.has_method(&format!("get{}", name.to_upper_camel_case()));
            if !is_misspelled {
                continue;
            }
            let list = op.field_span("traits");
            let at = self.records.locate(name, 0..name.len(), list).filter(|at| list.contains(*at));
            let own = &self.current.name;
            let message = format!("a trait of `{own}` names `{name}`, which is none of its parts");
            self.error(op.error_at(at.unwrap_or(op.span()), message).suggest(name, parts()));
        }
    }
}

/// The names that a trait such as `AllTypesMatch` is about.
fn named_parts(listed: Record<'_>) -> Vec<&str> {
    if !listed.is_a("PredOpTrait") {
        Vec::new()
    } else if listed.is_a("TypesMatchWith") {
        ["lhs", "rhs"].into_iter().filter_map(|side| listed.string(side)).collect()
    } else if listed.is_a("AllMatchSameOperatorTrait") || listed.is_a("AnyMatchOperatorTrait") {
        listed.strings("values").collect()
    } else {
        Vec::new()
    }
}

/// The string that `getDefaultDialect` returns, where the op's own C++ defines it so.
fn default_dialect(op: Record) -> Option<String> {
    ["extraClassDeclaration", "extraClassDefinition"].into_iter().find_map(|field| {
        let (_, after) = op.string(field)?.split_once("getDefaultDialect")?;
        let (_, name) = after.split([';', '}']).next()?.split_once('"')?;
        Some(name.split_once('"')?.0.to_owned())
    })
}
