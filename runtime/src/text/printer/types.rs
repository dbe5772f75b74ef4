//! Types, and what the types and attributes of dialects have in common.

use super::{Entity, Printer};
use crate::hooks::ParameterSyntaxHook;
use crate::ir::schema::{Hook, ParametricDef};
use crate::ir::{Attr, DYNAMIC, Op, Signedness, Type, TypeKind, Value};
use crate::text::{format, with_stack};

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.entity(Entity::Type(ty))
    }

    /// Writes types with `, ` between them.
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.separated(types, |printer, &ty| printer.ty(ty))
    }

    /// Writes the types of values with `, ` between them.
    pub fn types_of_values(&mut self, values: &[Value]) -> &mut Self {
        let cx = self.cx;
        self.separated(values, |printer, value| printer.ty(value.ty(cx)))
    }

    /// Writes ` -> type` or ` -> (type, ...)`, with a space before it.
    pub fn arrow_types(&mut self, types: &[Type]) -> &mut Self {
        match *types {
            [ty] if ty.as_function(self).is_none() => self.text(" -> ").ty(ty),
            _ => self.text(" -> (").types(types).text(")"),
        }
    }

    /// Writes [`arrow_types`](Self::arrow_types), unless there are none.
    pub fn optional_arrow_types(&mut self, types: &[Type]) -> &mut Self {
        if types.is_empty() { self } else { self.arrow_types(types) }
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(&mut self, inputs: &[Type], results: &[Type]) -> &mut Self {
        self.text("(").types(inputs).text(")").arrow_types(results)
    }

    /// Writes the types of an op's operands and results as a function type.
    pub fn functional_type_of(&mut self, op: impl Into<Op>) -> &mut Self {
        let (cx, op) = (self.cx, op.into());
        let results: crate::ir::schema::Types =
            op.results(cx).iter().map(|result| result.ty(cx)).collect();
        self.text("(").types_of_values(op.operands(cx)).text(")").arrow_types(&results)
    }

    /// Writes `4x?x8`.
    pub fn dimensions(&mut self, sizes: &[i64]) -> &mut Self {
        for (index, &size) in sizes.iter().enumerate() {
            self.text(if index > 0 { "x" } else { "" }).size(size);
        }
        self
    }

    /// Writes a dialect's type without its prefix and mnemonic, unless it has an alias or nothing
    /// would be left.
    pub fn stripped_type(&mut self, ty: Type) -> &mut Self {
        let cx = self.cx;
        self.stripped(Entity::Type(ty), ty, ty.def(cx), ty.parameters(cx))
    }

    pub(super) fn stripped<Raw: 'static>(
        &mut self,
        entity: Entity,
        raw: Raw,
        def: Option<&'static ParametricDef>,
        parameters: &[Option<Attr>],
    ) -> &mut Self {
        let start = self.out.len();
        if let Some(def) = def.filter(|_| !self.aliases.has(self.cx, entity)) {
            with_stack(|| self.parameters(raw, def, parameters));
        }
        if self.out.len() == start { self.entity(entity) } else { self }
    }

    fn parameters<Raw: 'static>(
        &mut self,
        raw: Raw,
        def: &'static ParametricDef,
        parameters: &[Option<Attr>],
    ) {
        if let Some(hook) = def.hooks.iter().find_map(Hook::table::<ParameterSyntaxHook<Raw>>) {
            (hook.print)(raw, self);
        } else if def.format.is_some() {
            format::print_parameters(self, def, parameters);
        }
    }

    pub(super) fn defined<Raw: 'static>(
        &mut self,
        raw: Raw,
        def: &'static ParametricDef,
        parameters: &[Option<Attr>],
    ) -> &mut Self {
        let (dialect, mnemonic) = def.name.split_once('.').unwrap_or((def.name, ""));
        let start = self.text(dialect).text(".").out.len();
        self.text(mnemonic).parameters(raw, def, parameters);
        self.close_dialect_body(start)
    }

    pub(super) fn opaque(&mut self, dialect: &str, text: &str) -> &mut Self {
        let start = self.text(dialect).text(".").out.len();
        self.text(text).close_dialect_body(start)
    }

    /// Turns `dialect.body` into `dialect<body>`, unless the body is a name with an optional
    /// `<...>`.
    fn close_dialect_body(&mut self, start: usize) -> &mut Self {
        let body = &self.out[start..];
        let rest =
            body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
        if body.starts_with(|c: char| c.is_ascii_alphabetic())
            && (rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>')))
        {
            return self;
        }
        self.out.replace_range(start - 1..start, "<");
        self.text(">")
    }

    pub(super) fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    fn shaped(
        &mut self,
        open: &str,
        shape: Option<&[i64]>,
        element: Type,
        attrs: [Option<Attr>; 2],
    ) -> &mut Self {
        match shape {
            None => self.text(open).text("*x"),
            Some([]) => self.text(open),
            Some(shape) => self.text(open).dimensions(shape).text("x"),
        };
        self.ty(element);
        for attr in attrs.into_iter().flatten() {
            if open == "tensor<" {
                self.text(", ").attr(attr)
            } else {
                self.text(", ").element_attr(attr)
            };
        }
        self.text(">")
    }

    pub(super) fn type_body(&mut self, ty: Type) -> &mut Self {
        let cx = self.cx;
        match ty.kind(cx) {
            TypeKind::Integer { width, signedness } => match signedness {
                Signedness::Signless => self.text("i").integer(*width),
                Signedness::Signed => self.text("si").integer(*width),
                Signedness::Unsigned => self.text("ui").integer(*width),
            },
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(element) => self.text("complex<").ty(*element).text(">"),
            TypeKind::Tuple(types) => self.text("tuple<").types(types).text(">"),
            TypeKind::Function { inputs, results } => self.functional_type(inputs, results),
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable {
                        write!(self, "[{size}]x")
                    } else {
                        write!(self, "{size}x")
                    };
                }
                self.ty(*element).text(">")
            }
            TypeKind::RankedTensor { shape, element, encoding } => {
                self.shaped("tensor<", Some(shape), *element, [*encoding, None])
            }
            TypeKind::UnrankedTensor { element } => {
                self.shaped("tensor<", None, *element, [None, None])
            }
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                let shown = layout.filter(|layout| {
                    !layout.as_affine_map(cx).is_some_and(|map| map.is_identity())
                });
                self.shaped("memref<", Some(shape), *element, [shown, *memory_space])
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.shaped("memref<", None, *element, [None, *memory_space])
            }
            TypeKind::Opaque { dialect, text } => self.text("!").opaque(dialect.as_str(cx), text),
            TypeKind::Defined { def, parameters } => self.text("!").defined(ty, def, parameters),
        }
    }
}
