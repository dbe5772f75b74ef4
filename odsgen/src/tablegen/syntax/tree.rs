//! Builds the syntax tree from the rules that matched. The grammar has checked every shape, so
//! nothing here fails.

use super::ast::*;
use super::parser::Rule;
use super::token::{self, Payload, Token};
use crate::source::Span;
use crate::tablegen::symbols::{Symbol, Symbols};

/// A rule that matched the tokens `start..end`. Its descendants follow it in the array, up to
/// `after`.
pub(super) struct Match {
    pub rule: Rule,
    pub start: usize,
    pub end: usize,
    pub after: usize,
}

/// The children of a match that have not been taken yet.
struct Children {
    next: usize,
    end: usize,
}

pub(super) struct TreeBuilder<'a> {
    pub tokens: &'a [Token],
    pub matches: &'a [Match],
    pub symbols: &'a mut Symbols,
}

impl TreeBuilder<'_> {
    pub fn file(mut self) -> Vec<Statement> {
        // The last match is the end of input.
        self.rest(&mut Children { next: 0, end: self.matches.len() - 1 }, Self::statement)
    }

    #[inline(always)]
    fn children(&self, parent: usize) -> Children {
        Children { next: parent + 1, end: self.matches[parent].after }
    }

    #[inline(always)]
    fn take(&self, children: &mut Children) -> usize {
        let child = children.next;
        children.next = self.matches[child].after;
        child
    }

    #[inline(always)]
    fn is_next(&self, children: &Children, rule: Rule) -> bool {
        children.next < children.end && self.matches[children.next].rule as u8 == rule as u8
    }

    fn one<T>(&mut self, children: &mut Children, build: fn(&mut Self, usize) -> T) -> T {
        let child = self.take(children);
        build(self, child)
    }

    fn optional<T>(
        &mut self,
        children: &mut Children,
        rule: Rule,
        build: fn(&mut Self, usize) -> T,
    ) -> Option<T> {
        if self.is_next(children, rule) { Some(self.one(children, build)) } else { None }
    }

    fn many<T>(
        &mut self,
        children: &mut Children,
        rule: Rule,
        build: fn(&mut Self, usize) -> T,
    ) -> Vec<T> {
        let mut items = Vec::new();
        while self.is_next(children, rule) {
            items.push(self.one(children, build));
        }
        items
    }

    fn rest<T>(&mut self, children: &mut Children, build: fn(&mut Self, usize) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while children.next < children.end {
            items.push(self.one(children, build));
        }
        items
    }

    #[inline(always)]
    fn span(&self, index: usize) -> Span {
        self.tokens[self.matches[index].start]
            .span
            .to(self.tokens[self.matches[index].end - 1].span)
    }

    fn name(&self, token: usize) -> Name {
        let Token { span, payload, .. } = self.tokens[token];
        Name {
            symbol: if let Payload::Text(symbol) = payload { symbol } else { Symbol::EMPTY },
            span,
        }
    }

    fn statement(&mut self, index: usize) -> Statement {
        let start = self.matches[index].start;
        let children = &mut self.children(index);
        let kind = match self.matches[index].rule {
            Rule::def => StatementKind::Def {
                name: self.optional(children, Rule::name, Self::value),
                parents: self.many(children, Rule::parent, Self::parent),
                body: self.rest(children, Self::item),
            },
            Rule::class => StatementKind::Class {
                name: self.name(start + 1),
                parameters: self
                    .optional(children, Rule::parameters, Self::parameters)
                    .unwrap_or_default(),
                parents: self.many(children, Rule::parent, Self::parent),
                body: self.rest(children, Self::item),
            },
            Rule::defm => StatementKind::Defm {
                name: self.optional(children, Rule::name, Self::value),
                parents: self.rest(children, Self::parent),
            },
            Rule::multiclass => StatementKind::Multiclass {
                name: self.name(start + 1),
                parameters: self
                    .optional(children, Rule::parameters, Self::parameters)
                    .unwrap_or_default(),
                parents: self.many(children, Rule::parent, Self::parent),
                body: self.optional(children, Rule::members, Self::block).unwrap_or_default(),
            },
            Rule::let_in => StatementKind::Let {
                bindings: self.many(children, Rule::binding, Self::binding),
                body: self.one(children, Self::body),
            },
            Rule::foreach => {
                let braced = self.optional(children, Rule::bit_ranges, Self::ranges);
                StatementKind::Foreach {
                    variable: self.name(start + 1),
                    has_braces: braced.is_some(),
                    ranges: braced.unwrap_or_else(|| vec![self.one(children, Self::range)]),
                    body: self.one(children, Self::body),
                }
            }
            Rule::if_then => StatementKind::If {
                condition: self.one(children, Self::value),
                then: self.one(children, Self::body),
                otherwise: self.rest(children, Self::body).pop(),
            },
            Rule::defset => StatementKind::Defset {
                name: self.name(self.matches[index + 1].end),
                ty: self.one(children, Self::ty),
                body: self.one(children, Self::block),
            },
            Rule::deftype => StatementKind::Deftype {
                name: self.name(start + 1),
                ty: self.one(children, Self::ty),
            },
            Rule::defvar => {
                StatementKind::Defvar(self.name(start + 1), self.one(children, Self::value))
            }
            _ => StatementKind::Check(self.check(index)),
        };
        Statement { span: self.tokens[start].span, kind }
    }

    fn block(&mut self, index: usize) -> Vec<Statement> {
        self.rest(&mut self.children(index), Self::statement)
    }

    fn body(&mut self, index: usize) -> Body {
        let has_braces = self.matches[index].rule == Rule::block;
        Body {
            statements: if has_braces { self.block(index) } else { vec![self.statement(index)] },
            has_braces,
        }
    }

    fn check(&mut self, index: usize) -> Check {
        let children = &mut self.children(index);
        let condition =
            (self.matches[index].rule == Rule::assert).then(|| self.one(children, Self::value));
        Check { condition, message: self.one(children, Self::value) }
    }

    fn item(&mut self, index: usize) -> Item {
        match self.matches[index].rule {
            Rule::set_field => Item::Let(self.binding(index)),
            Rule::declaration => Item::Declaration(self.declaration(index)),
            Rule::defvar => {
                Item::Defvar(self.name(self.matches[index].start + 1), self.value(index + 1))
            }
            _ => Item::Check(self.check(index)),
        }
    }

    fn binding(&mut self, index: usize) -> Binding {
        let this = &self.matches[index];
        let children = &mut self.children(index);
        Binding {
            name: self.name(this.start + usize::from(this.rule == Rule::set_field)),
            bits: self.many(children, Rule::range, Self::range),
            value: self.one(children, Self::value),
        }
    }

    fn parameters(&mut self, index: usize) -> Vec<Declaration> {
        self.rest(&mut self.children(index), Self::declaration)
    }

    fn declaration(&mut self, index: usize) -> Declaration {
        let children = &mut self.children(index);
        Declaration {
            is_loose: self.tokens[self.matches[index].start].letter == token::FIELD,
            name: self.name(self.matches[index + 1].end),
            ty: self.one(children, Self::ty),
            value: self.optional(children, Rule::value, Self::value),
        }
    }

    fn ty(&mut self, index: usize) -> Type {
        let start = self.matches[index].start;
        match (self.tokens[start].letter, self.tokens[start].payload) {
            (_, Payload::Type(ty)) => Type::Simple(ty),
            (token::SIMPLE_TYPE, _) => Type::Code,
            (token::IDENTIFIER, _) => Type::Named(self.name(start)),
            (token::BITS, _) => Type::Bits(self.int(start + 2), self.span(index)),
            _ => Type::List(Box::new(self.ty(index + 1))),
        }
    }

    fn int(&self, token: usize) -> i64 {
        if let Payload::Int(int) = self.tokens[token].payload { int } else { 0 }
    }

    fn parent(&mut self, index: usize) -> Reference {
        self.reference(self.matches[index].start, &mut self.children(index))
    }

    /// The name at token `start`, with the values among `children` as its arguments.
    fn reference(&mut self, start: usize, children: &mut Children) -> Reference {
        let mut last = start + if self.has_arguments(start) { 2 } else { 0 };
        let (mut arguments, mut name) = (Vec::new(), None);
        while self.is_next(children, Rule::value) {
            last = self.matches[children.next].end;
            let value = self.one(children, Self::value);
            if self.tokens[last].letter == b'=' {
                name = Some(value);
            } else {
                arguments.push(Argument { name: name.take(), value });
            }
        }
        Reference {
            name: self.name(start),
            arguments,
            span: self.tokens[start].span.to(self.tokens[last].span),
        }
    }

    #[inline(always)]
    fn has_arguments(&self, name: usize) -> bool {
        self.tokens[name + 1].letter == b'<'
    }

    fn ranges(&mut self, index: usize) -> Vec<Range> {
        self.rest(&mut self.children(index), Self::range)
    }

    fn range(&mut self, index: usize) -> Range {
        let end = self.matches[index].end;
        let children = &mut self.children(index);
        let first = self.one(children, Self::value);
        let last = self.optional(children, Rule::value, Self::value).or_else(|| {
            let negated = ExprKind::Int(self.int(end - 1).wrapping_neg());
            (self.matches[index + 1].end < end)
                .then(|| Expr { span: self.tokens[end - 1].span, kind: negated })
        });
        Range { first, last }
    }

    fn value(&mut self, index: usize) -> Expr {
        let children = &mut self.children(index);
        let mut operand = self.primary(self.matches[index].start, children);
        if children.next == children.end {
            return operand;
        }
        let (mut pasted, mut has_paste) = (Vec::new(), false);
        while children.next < children.end {
            let child = self.take(children);
            let Match { rule, start, end, .. } = self.matches[child];
            let span = self.span(child);
            let suffix = match rule {
                Rule::field_of => Suffix::Field(self.name(start + 1)),
                Rule::bit_ranges => Suffix::Bits(self.ranges(child), span),
                Rule::slice => {
                    let ranges = self.ranges(child);
                    Suffix::Slice {
                        has_comma: ranges.len() > 1 || self.tokens[end - 2].letter == b',',
                        ranges,
                        span,
                    }
                }
                _ => {
                    has_paste = true;
                    if end > start + 1 {
                        let next = self.primary(start + 1, &mut self.children(child));
                        pasted.push(std::mem::replace(&mut operand, next));
                    }
                    continue;
                }
            };
            let span = operand.span.to(span);
            if let ExprKind::Suffixed(_, suffixes) = &mut operand.kind {
                suffixes.push(suffix);
                operand.span = span;
            } else {
                operand = Expr { span, kind: ExprKind::Suffixed(Box::new(operand), vec![suffix]) };
            }
        }
        if !has_paste {
            return operand;
        }
        pasted.push(operand);
        Expr { span: self.span(index), kind: ExprKind::Paste(pasted) }
    }

    fn primary(&mut self, start: usize, children: &mut Children) -> Expr {
        let Token { letter, mut span, payload } = self.tokens[start];
        let kind = match (letter, payload) {
            (token::IDENTIFIER, _) if self.has_arguments(start) => {
                let reference = self.reference(start, children);
                span = reference.span;
                ExprKind::Instance(Box::new(reference))
            }
            (token::IDENTIFIER, Payload::Text(name)) => ExprKind::Name(name),
            (token::STRING, Payload::Text(text))
                if self.tokens[start + 1].letter != token::STRING =>
            {
                ExprKind::String(text)
            }
            (token::STRING, _) => {
                let mut text = String::new();
                for piece in
                    (start..).take_while(|&piece| self.tokens[piece].letter == token::STRING)
                {
                    text.push_str(self.symbols.text(self.name(piece).symbol));
                    span = span.to(self.tokens[piece].span);
                }
                ExprKind::String(self.symbols.intern(&text))
            }
            (_, Payload::Text(text)) => ExprKind::Code(text),
            (_, Payload::Int(int)) => ExprKind::Int(int),
            (_, Payload::Binary { value, width }) => ExprKind::Binary { value, width },
            (b'?', _) => ExprKind::Unset,
            _ => {
                let index = self.take(children);
                span = self.span(index);
                self.compound(index, payload)
            }
        };
        Expr { span, kind }
    }

    fn compound(&mut self, index: usize, first: Payload) -> ExprKind {
        let children = &mut self.children(index);
        match (self.matches[index].rule, first) {
            (_, Payload::Operator(operator)) => {
                let ty = self.optional(children, Rule::ty, Self::ty).map(Box::new);
                ExprKind::Operation(operator, ty, self.rest(children, Self::value))
            }
            (Rule::list, _) => {
                let elements = self.many(children, Rule::value, Self::value);
                ExprKind::List(elements, self.optional(children, Rule::ty, Self::ty).map(Box::new))
            }
            (Rule::bits, _) => ExprKind::Bits(self.rest(children, Self::value)),
            _ => {
                let after = self.matches[index + 1].end;
                let name = (self.tokens[after].letter == b':').then(|| self.name(after + 1).symbol);
                let mut items = vec![(self.one(children, Self::value), name)];
                items.append(&mut self.rest(children, Self::dag_item));
                ExprKind::Dag(items)
            }
        }
    }

    fn dag_item(&mut self, index: usize) -> (Expr, Option<Symbol>) {
        let last = self.matches[index].end - 1;
        let name =
            (self.tokens[last].letter == token::ARGUMENT_NAME).then(|| self.name(last).symbol);
        let value = self.optional(&mut self.children(index), Rule::value, Self::value);
        (value.unwrap_or(Expr { span: self.tokens[last].span, kind: ExprKind::Unset }), name)
    }
}
