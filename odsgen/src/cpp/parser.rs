//! Parses C++ expressions. The statements in a lambda become one expression.

use super::lexer::{Token, tokenize};
use super::syntax::{Expr, Path, Statement};
use super::{Outcome, untranslated};

/// Each `Neg`, `And` or `Or` around a predicate adds several levels.
const MAX_DEPTH: usize = 4000;

/// With their precedence; a higher one binds tighter.
const BINARY: &[(&str, u8)] = &[
    ("||", 1),
    ("&&", 2),
    ("|", 3),
    ("^", 4),
    ("&", 5),
    ("==", 6),
    ("!=", 6),
    ("<", 7),
    ("<=", 7),
    (">", 7),
    (">=", 7),
    ("<<", 8),
    (">>", 8),
    ("+", 9),
    ("-", 9),
    ("*", 10),
    ("/", 10),
    ("%", 10),
];

pub(super) fn parse(text: &str) -> Outcome<Expr> {
    let mut parser = Parser { tokens: tokenize(text)?, at: 0, depth: 0 };
    let expr = parser.expr()?;
    parser.eat(";");
    if *parser.peek(0) == Token::End { Ok(expr) } else { parser.unexpected() }
}

/// The body of a function, as the expression that it returns.
pub(super) fn parse_statements(text: &str) -> Outcome<Expr> {
    let mut parser = Parser { tokens: tokenize(text)?, at: 0, depth: 0 };
    let expr = parser.statement(true)?;
    while parser.eat(";") {}
    if *parser.peek(0) == Token::End { Ok(expr) } else { parser.unexpected() }
}

/// A body of declarations and calls.
pub(super) fn parse_straight_line(text: &str) -> Outcome<Vec<Statement>> {
    let mut parser = Parser { tokens: tokenize(text)?, at: 0, depth: 0 };
    let mut statements = Vec::new();
    while *parser.peek(0) != Token::End {
        let start = parser.at;
        let is_returned = parser.eat("return");
        statements.push(match (!is_returned).then(|| parser.declaration()) {
            Some(Ok((ty, name, value))) => Statement::Declaration(ty, name, value),
            _ => {
                parser.at = start + usize::from(is_returned);
                let expr = parser.expr()?;
                parser.expect(";")?;
                Statement::Expression(expr)
            }
        });
    }
    Ok(statements)
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &Token<'a> {
        self.tokens.get(self.at + ahead).unwrap_or(&Token::End)
    }

    /// The next token if it is a word or punctuation, and else nothing.
    fn next_text(&self) -> &'a str {
        if let Token::Punct(text) | Token::Word(text) = self.peek(0) { text } else { "" }
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next_text() == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.eat(text) { Ok(()) } else { self.unexpected() }
    }

    fn unexpected<T>(&self) -> Outcome<T> {
        untranslated(match self.peek(0) {
            Token::End => "the expression ends too early".to_owned(),
            Token::Word(text) | Token::Punct(text) => format!("unexpected `{text}`"),
            Token::Placeholder(name) => format!("unexpected `${name}`"),
            _ => "unexpected literal".to_owned(),
        })
    }

    fn word(&mut self) -> Outcome<&'a str> {
        let Token::Word(word) = *self.peek(0) else { return self.unexpected() };
        self.at += 1;
        Ok(word)
    }

    fn deepen(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            untranslated(format!("it is nested more than {MAX_DEPTH} levels deep"))
        } else {
            Ok(())
        }
    }

    /// Runs `parse` one level deeper, and then forgets what it added to the depth.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let outer = self.depth;
        let result = self.deepen().and_then(|()| parse(self));
        self.depth = outer;
        result
    }

    fn expr(&mut self) -> Outcome<Expr> {
        let condition = self.binary(1)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::expr)?;
        self.expect(":")?;
        Ok(Expr::Conditional(Box::new([condition, then, self.nested(Self::expr)?])))
    }

    fn binary(&mut self, weakest: u8) -> Outcome<Expr> {
        let mut left = self.nested(Self::unary)?;
        let outer = self.depth;
        loop {
            let next = if self.next_text() == ">" && *self.peek(1) == Token::Punct(">") {
                ">>"
            } else {
                self.next_text()
            };
            let found = if matches!(next, ")" | "," | ";") {
                None
            } else {
                BINARY.iter().find(|(text, _)| *text == next)
            };
            let Some(&(operator, precedence)) =
                found.filter(|(_, precedence)| *precedence >= weakest)
            else {
                break;
            };
            self.at += 1 + usize::from(operator == ">>");
            let right = self.binary(precedence + 1)?;
            match (operator, &mut left) {
                ("&&", Expr::All(operands)) | ("||", Expr::Any(operands)) => operands.push(right),
                ("&&", _) => left = Expr::All(vec![left, right]),
                ("||", _) => left = Expr::Any(vec![left, right]),
                _ => {
                    self.deepen()?;
                    left = Expr::Binary(operator, Box::new(left), Box::new(right));
                }
            }
        }
        self.depth = outer;
        Ok(left)
    }

    fn unary(&mut self) -> Outcome<Expr> {
        if let Some(operator) =
            ["!", "-", "+", "~", "*", "&"].into_iter().find(|operator| self.eat(operator))
        {
            return Ok(Expr::Unary(operator, Box::new(self.nested(Self::unary)?)));
        }
        let mut expr = self.primary()?;
        loop {
            expr = if self.eat(".") || self.eat("->") {
                self.eat("template");
                let name = self.path()?;
                self.expect("(")?;
                Expr::Method(Box::new(expr), name, self.list(")")?)
            } else if self.eat("(") {
                match expr {
                    Expr::Name(path) => Expr::Call(path, self.list(")")?),
                    _ => Expr::Apply(Box::new(expr), self.list(")")?),
                }
            } else if self.eat("[") {
                let index = self.expr()?;
                self.expect("]")?;
                Expr::Index(Box::new(expr), Box::new(index))
            } else {
                return Ok(expr);
            };
            self.deepen()?;
        }
    }

    fn list(&mut self, close: &str) -> Outcome<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.expr()?);
            if self.next_text() != close {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    fn primary(&mut self) -> Outcome<Expr> {
        if matches!(self.peek(0), Token::Word(_) | Token::Punct("::")) {
            let path = self.path()?;
            return Ok(if self.eat("{") {
                Expr::Call(path, vec![Expr::Braces(self.list("}")?)])
            } else {
                Expr::Name(path)
            });
        }
        self.at += 1;
        Ok(match self.tokens.get(self.at - 1).unwrap_or(&Token::End) {
            Token::Int(value) => Expr::Int(*value),
            Token::Float(value) => Expr::Float(*value),
            Token::Placeholder(name) => Expr::Placeholder((*name).to_owned()),
            Token::Str(first) => {
                let mut text = first.clone();
                while let Token::Str(more) = self.peek(0) {
                    text.push_str(more);
                    self.at += 1;
                }
                Expr::Str(text)
            }
            Token::Punct("{") => Expr::Braces(self.list("}")?),
            Token::Punct("[") => self.lambda()?,
            Token::Punct("(") => {
                let inner = self.expr()?;
                self.expect(")")?;
                let is_scalar = |path: &Path| super::construct::scalar(path).is_some();
                match (inner, self.peek(0)) {
                    (Expr::Name(ty), Token::Punct(next))
                        if !matches!(*next, "(" | "-" | "~") || !is_scalar(&ty) && *next != "(" =>
                    {
                        if *next == "::" {
                            Expr::Call(ty, vec![self.nested(Self::unary)?])
                        } else {
                            Expr::Name(ty)
                        }
                    }
                    (Expr::Name(ty), next) if *next != Token::End => {
                        Expr::Call(ty, vec![self.nested(Self::unary)?])
                    }
                    (inner, _) => inner,
                }
            }
            _ => {
                self.at -= 1;
                return self.unexpected();
            }
        })
    }

    fn path(&mut self) -> Outcome<Path> {
        let mut path = Path { name: String::new(), arguments: Vec::new() };
        self.eat("::");
        loop {
            path.name.push_str(self.word()?);
            if self.next_text() == "<" {
                // A `<` opens template arguments if types and a `>` follow, and is otherwise a
                // comparison.
                let before = self.at;
                match self.nested(Self::template_arguments) {
                    Ok(arguments) => path.arguments = arguments,
                    Err(error) if self.at - before > MAX_DEPTH => return Err(error),
                    Err(_) => self.at = before,
                }
            }
            if !self.eat("::") {
                return Ok(path);
            }
            path.name.push_str("::");
        }
    }

    fn template_arguments(&mut self) -> Outcome<Vec<Path>> {
        self.at += 1;
        let mut arguments = Vec::new();
        while !self.eat(">") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            match self.peek(0) {
                Token::Int(_) => self.at += 1,
                _ => arguments.push(self.ty()?),
            }
        }
        Ok(arguments)
    }

    fn ty(&mut self) -> Outcome<Path> {
        while self.eat("const") || self.eat("static") || self.eat("constexpr") {}
        let mut path = self.path()?;
        while matches!(self.next_text(), "int" | "long" | "short" | "char") {
            path.name = format!("{} {}", path.name, self.word()?);
        }
        while self.eat("const") || self.eat("*") || self.eat("&") {}
        Ok(path)
    }

    /// After the `[`. What a lambda captures makes no difference, since nothing can be assigned.
    fn lambda(&mut self) -> Outcome<Expr> {
        while !self.eat("]") {
            if !(self.eat("&") || self.eat("=") || self.eat(",")) {
                self.word()?;
            }
        }
        let mut parameters = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                let ty = self.ty()?;
                self.eat("&&");
                parameters.push((ty, self.word().unwrap_or_default().to_owned()));
                self.eat(",");
            }
        }
        if self.eat("->") {
            self.ty()?;
        }
        self.expect("{")?;
        Ok(Expr::Lambda(parameters, Box::new(self.statements(true)?)))
    }

    /// Statements that return on every path, with the `}` after them if they are a block.
    fn statements(&mut self, is_block: bool) -> Outcome<Expr> {
        while is_block && self.eat(";") {}
        let value = self.nested(|this| this.statement(is_block))?;
        if is_block {
            while self.eat(";") {}
            self.expect("}")?;
        }
        Ok(value)
    }

    fn branch(&mut self) -> Outcome<Expr> {
        let is_block = self.eat("{");
        self.statements(is_block)
    }

    /// A statement, and the ones after it if it may not return and `has_rest`.
    fn statement(&mut self, has_rest: bool) -> Outcome<Expr> {
        while self.eat(";") {}
        if self.eat("return") {
            let value = self.expr()?;
            return self.expect(";").map(|()| value);
        }
        if self.eat("if") {
            self.expect("(")?;
            let condition = self.expr()?;
            self.expect(")")?;
            let then = self.branch()?;
            let otherwise = match self.eat("else") {
                true if self.next_text() == "if" => self.nested(|this| this.statement(has_rest))?,
                true => self.branch()?,
                false if has_rest => self.nested(|this| this.statement(true))?,
                false => return untranslated("a branch of an `if` does not always return"),
            };
            return Ok(Expr::Conditional(Box::new([condition, then, otherwise])));
        }
        if !has_rest || matches!(self.next_text(), "for" | "while" | "do" | "switch") {
            return untranslated("only declarations, `if` and `return` are translated in a lambda");
        }
        let (ty, name, value) = self.declaration()?;
        let rest = self.nested(|this| this.statement(true))?;
        Ok(Expr::Let(ty, name, Box::new([value, rest])))
    }

    /// `T name = value;` or `T name(arguments);`
    fn declaration(&mut self) -> Outcome<(Path, String, Expr)> {
        let ty = self.ty()?;
        let name = self.word()?.to_owned();
        if self.eat("[") {
            self.expect("]")?;
        }
        let value = if self.eat("(") {
            Expr::Call(ty.clone(), self.list(")")?)
        } else {
            self.expect("=").and_then(|()| self.expr())?
        };
        self.expect(";")?;
        Ok((ty, name, value))
    }
}
