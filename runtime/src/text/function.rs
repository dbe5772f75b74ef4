//! The syntax that function-like ops share:
//! `private @name(%a: i32 {attrs}) -> i32 attributes {...} {...}`.

use super::{Argument, Parsed, Parser, Printer, RegionStyle};
use crate::ir::{Attr, Context, NamedAttr, Op, OpState, Type};

/// The attributes that the syntax shows in its own way.
const SHOWN: [&str; 5] = ["sym_visibility", "sym_name", "function_type", "arg_attrs", "res_attrs"];

type Annotated = (Type, Vec<NamedAttr>);

impl Parser<'_> {
    /// Reads a function-like op, whose attributes are named as those of `func.func` are.
    pub fn function_op(&mut self, state: &mut OpState) -> Parsed<()> {
        self.function_op_with(state, |_, _| Ok(Vec::new()))
    }

    /// The same for one that has clauses of its own after the signature. They may give further
    /// arguments of the body.
    pub fn function_op_with(
        &mut self,
        state: &mut OpState,
        clauses: fn(&mut Parser, &mut OpState) -> Parsed<Vec<Argument>>,
    ) -> Parsed<()> {
        if let Some(visibility) =
            ["public", "private", "nested"].into_iter().find(|word| self.eat(word))
        {
            state.attr(self, "sym_visibility", self.string_attr(visibility));
        }
        let name = self.symbol_name()?;
        let mut arguments = Vec::new();
        let mut count = 0;
        let inputs = self.list("(", ")", |p| {
            count += 1;
            p.function_argument(&mut arguments, count)
        })?;
        let results = match self.eat("->") {
            true if self.peek("(") => self.list("(", ")", |p| Ok((p.ty()?, p.attr_dict()?)))?,
            true => vec![(self.ty()?, Vec::new())],
            false => Vec::new(),
        };
        let types = |all: &[Annotated]| all.iter().map(|(ty, _)| *ty).collect::<Vec<_>>();
        let signature = self.type_attr(self.function_type(&types(&inputs), &types(&results)));
        state.attr(self, "sym_name", name).attr(self, "function_type", signature);
        let location = self.location();
        let further = clauses(self, state)?;
        if !further.is_empty() && arguments.len() != inputs.len() {
            return Err(self.error_at(location, "requires named arguments"));
        }
        arguments.extend(further);

        let (location, attrs) = (self.location(), self.attr_dict_with_keyword()?);
        if let Some(name) =
            attrs.iter().map(|entry| entry.name.as_str(self)).find(|name| SHOWN[..3].contains(name))
        {
            let message = format_args!(
                "'{name}' is an inferred attribute and should not be specified in the explicit \
                 attribute dictionary"
            );
            return Err(self.error_at(location, message));
        }
        state.attrs(self, &attrs);
        for (name, all) in [("arg_attrs", inputs), ("res_attrs", results)] {
            if all.iter().any(|(_, attrs)| !attrs.is_empty()) {
                state.attr(
                    self,
                    name,
                    self.array_attr(all.into_iter().map(|(_, attrs)| self.dictionary_attr(attrs))),
                );
            }
        }

        let location = self.location();
        match self.optional_region(&arguments)? {
            Some(body) if body.is_empty(self) => {
                return Err(self.error_at(location, "expected non-empty function body"));
            }
            Some(body) => state.region(body),
            None => state.region(self.empty_region()),
        };
        Ok(())
    }

    /// Reads argument number `count`, from 1. Either all have names or none has.
    fn function_argument(&mut self, named: &mut Vec<Argument>, count: usize) -> Parsed<Annotated> {
        if self.peek_operand() {
            if named.len() + 1 != count {
                return Err(self.error("expected type instead of SSA identifier"));
            }
            let mut argument = self.argument()?;
            let annotated = (argument.ty, std::mem::take(&mut argument.attrs));
            named.push(argument);
            return Ok(annotated);
        }
        if !named.is_empty() {
            return Err(self.error("expected SSA identifier"));
        }
        let annotated = (self.ty()?, self.attr_dict()?);
        if self.peek("loc") {
            self.attr()?;
        }
        Ok(annotated)
    }
}

impl Printer<'_> {
    /// Writes a function-like op.
    pub fn function_op(&mut self, op: Op) -> &mut Self {
        self.function_op_with(op, &[], |_| {})
    }

    /// The same for one that has clauses of its own after the signature, which show the attributes
    /// `shown`.
    pub fn function_op_with(
        &mut self,
        op: Op,
        shown: &[&str],
        clauses: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let cx = self.context();
        if let Some(visibility) =
            op.attr(cx, "sym_visibility").and_then(|visibility| visibility.as_str(cx))
        {
            self.text(" ").text(visibility);
        }
        let signature = op.attr(cx, "function_type").and_then(|ty| ty.as_type(cx)?.as_function(cx));
        let (inputs, results) = signature.unwrap_or_default();
        let body = op.regions(cx).first().copied().filter(|body| !body.is_empty(cx));
        let (argument_attrs, result_attrs) = (op.attr(cx, "arg_attrs"), op.attr(cx, "res_attrs"));

        self.text(" ").symbol_name(op.symbol_name(cx).unwrap_or_default()).text("(");
        self.separated(inputs.iter().enumerate(), |p, (index, &ty)| {
            let attrs = attrs_at(cx, argument_attrs, index);
            match body.and_then(|body| body.arguments(cx).get(index)) {
                Some(&argument) => p.argument(argument, attrs),
                None => p.ty(ty).attr_dict(attrs, &[]),
            }
        });
        self.text(")");
        if (0..results.len()).all(|index| attrs_at(cx, result_attrs, index).is_empty()) {
            self.optional_arrow_types(results);
        } else {
            let results = results.iter().enumerate();
            self.text(" -> (")
                .separated(results, |p, (index, &ty)| {
                    p.ty(ty).attr_dict(attrs_at(cx, result_attrs, index), &[])
                })
                .text(")");
        }
        clauses(self);
        self.op_attr_dict_with_keyword(op, &[&SHOWN, shown].concat());
        match body {
            Some(body) => self.text(" ").region(body, RegionStyle::BODY),
            None => self,
        }
    }
}

fn attrs_at(cx: &Context, all: Option<Attr>, index: usize) -> &[NamedAttr] {
    all.and_then(|all| all.as_array(cx)?.get(index)?.as_dictionary(cx)).unwrap_or_default()
}
