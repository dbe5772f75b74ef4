//! The text of an `assemblyFormat` as a tree, before its variables mean anything.

use std::ops::Range;

/// The runtime follows a format by plain recursion, for which this leaves room on a small stack.
const MAX_DEPTH: usize = 512;

/// A mistake in a format, at a byte range of its text.
#[derive(Debug)]
pub(crate) struct FormatError {
    pub at: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    pub other: Option<(Range<usize>, &'static str)>,
}

pub(super) type Result<T> = std::result::Result<T, FormatError>;

impl FormatError {
    pub fn new(at: &Range<usize>, message: impl Into<String>) -> Self {
        FormatError { at: at.clone(), message: message.into(), help: None, other: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::diagnostic::nearest(name, candidates) {
            Some(near) => self.help(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    pub fn also(mut self, at: &Range<usize>, label: &'static str) -> Self {
        self.other = Some((at.clone(), label));
        self
    }
}

pub(super) fn fail<T>(at: &Range<usize>, message: impl Into<String>) -> Result<T> {
    Err(FormatError::new(at, message))
}

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub at: Range<usize>,
    pub kind: Kind<'a>,
}

#[derive(Debug)]
pub(super) enum Kind<'a> {
    Literal(&'a str),
    Whitespace(Whitespace),
    String(String),
    Variable(&'a str),
    /// A directive with no arguments, such as `attr-dict`.
    Word(&'a str),
    /// A directive with arguments, such as `type(..)`.
    Call(&'a str, Vec<Node<'a>>),
    Custom(&'a str, Vec<Node<'a>>),
    Group(Group<'a>),
    /// Each clause starts with its literal.
    OiList(Vec<Vec<Node<'a>>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Whitespace {
    None,
    Space,
    Newline,
}

#[derive(Debug)]
pub(super) struct Group<'a> {
    pub then: Vec<Node<'a>>,
    pub otherwise: Vec<Node<'a>>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
    pub anchor: usize,
}

impl<'a> Group<'a> {
    pub fn anchor(&self) -> &Node<'a> {
        &(if self.inverted { &self.otherwise } else { &self.then })[self.anchor]
    }

    /// The element whose presence in the text selects `then`.
    pub fn guard(&self) -> Option<&Node<'a>> {
        self.then.iter().find(|node| !matches!(node.kind, Kind::Whitespace(_)))
    }
}

const WORDS: [&str; 8] = [
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
    "results",
    "regions",
    "successors",
    "params",
];
const CALLS: [&str; 5] = ["type", "functional-type", "qualified", "ref", "struct"];

pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>> {
    let mut parser = Parser { text, position: 0, depth: 0 };
    let mut nodes = Vec::new();
    while parser.peek().is_some() {
        nodes.push(parser.node()?);
    }
    Ok(nodes)
}

pub(crate) fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'))
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(|c| c.is_ascii_whitespace());
        self.rest().chars().next()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// The next character, or the last one of a format that ends too soon.
    fn here(&mut self) -> Range<usize> {
        match self.peek() {
            Some(next) => self.position..self.position + next.len_utf8(),
            None => {
                let text = self.text.trim_end();
                text.char_indices().next_back().map_or(0, |(start, _)| start)..text.len()
            }
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, wanted: char, place: &str) -> Result<()> {
        if self.eat(wanted) {
            Ok(())
        } else {
            fail(&self.here(), format!("expected '{wanted}' {place}"))
        }
    }

    fn identifier(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
    }

    fn node(&mut self) -> Result<Node<'a>> {
        let here = self.here();
        if self.depth == MAX_DEPTH {
            return fail(&here, format!("the format is nested more than {MAX_DEPTH} levels deep"));
        }
        self.depth += 1;
        let kind = match self.peek() {
            Some('`') => self.literal()?,
            Some('"') => self.string()?,
            Some('$') => self.variable()?,
            Some('(') => self.group()?,
            Some(first) if first.is_ascii_alphabetic() => self.directive()?,
            next => {
                let error = FormatError::new(
                    &here,
                    "expected literal, variable, directive, or optional group",
                );
                return Err(match next {
                    Some(mark) if ":,=<>[]{}+*-".contains(mark) => {
                        error.help(format!("punctuation is written between backticks: `{mark}`"))
                    }
                    _ => error,
                });
            }
        };
        self.depth -= 1;
        Ok(Node { at: here.start..self.position, kind })
    }

    fn literal(&mut self) -> Result<Kind<'a>> {
        let start = self.position;
        self.position += 1;
        let text = self.take_while(|c| c != '`');
        if !self.eat('`') {
            return fail(&(start..start + 1), "unexpected end of file in literal");
        }
        Ok(match text {
            "" => Kind::Whitespace(Whitespace::None),
            " " => Kind::Whitespace(Whitespace::Space),
            "\\n" => Kind::Whitespace(Whitespace::Newline),
            "->" | "..." => Kind::Literal(text),
            _ if is_keyword(text) || (text.len() == 1 && ":,=<>()[]{}?+-*".contains(text)) => {
                Kind::Literal(text)
            }
            _ => {
                let message = format!("expected valid literal but got '{text}'");
                let help =
                    "a literal is one keyword, or one of : , = < > ( ) [ ] { } ? + - * -> ...";
                return Err(FormatError::new(&(start..self.position), message).help(help));
            }
        })
    }

    fn string(&mut self) -> Result<Kind<'a>> {
        let start = self.position;
        let mut value = String::new();
        let mut characters = self.rest().char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                '"' => {
                    self.position += offset + 1;
                    return Ok(Kind::String(value));
                }
                '\\' => value.extend(characters.next().map(|(_, escaped)| escaped)),
                _ => value.push(character),
            }
        }
        fail(&(start..start + 1), "unexpected end of file in string")
    }

    fn variable(&mut self) -> Result<Kind<'a>> {
        let start = self.position;
        self.position += 1;
        let name = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_keyword(name) {
            return fail(&(start..self.position), "expected variable name");
        }
        Ok(Kind::Variable(name))
    }

    fn directive(&mut self) -> Result<Kind<'a>> {
        let start = self.position;
        let word = self.identifier();
        match word {
            "custom" => self.custom(),
            "oilist" => self.oilist(),
            _ if WORDS.contains(&word) => Ok(Kind::Word(word)),
            _ if CALLS.contains(&word) => Ok(Kind::Call(word, self.arguments()?)),
            _ => Err(FormatError::new(
                &(start..self.position),
                format!("unknown directive `{word}`"),
            )
            .help("a keyword is written between backticks, and a variable starts with `$`")
            .suggest(word, WORDS.into_iter().chain(CALLS).chain(["custom", "oilist"]))),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Node<'a>>> {
        self.expect('(', "before argument list")?;
        let mut nodes = vec![self.node()?];
        while self.eat(',') {
            nodes.push(self.node()?);
        }
        self.expect(')', "after argument list")?;
        Ok(nodes)
    }

    fn custom(&mut self) -> Result<Kind<'a>> {
        self.expect('<', "before custom directive name")?;
        let here = self.here();
        let name = self.identifier();
        if !is_keyword(name) {
            return fail(&here, "expected custom directive name identifier");
        }
        self.expect('>', "after custom directive name")?;
        Ok(Kind::Custom(name, self.arguments()?))
    }

    fn oilist(&mut self) -> Result<Kind<'a>> {
        self.expect('(', "before oilist argument list")?;
        let mut clauses = Vec::new();
        loop {
            let here = self.here();
            let mut clause = Vec::new();
            while !matches!(self.peek(), Some('|' | ')')) {
                clause.push(self.node()?);
            }
            if !matches!(clause.first(), Some(Node { kind: Kind::Literal(_), .. })) {
                return fail(&here, "expected literal at the start of an oilist clause");
            }
            clauses.push(clause);
            if self.eat(')') {
                return Ok(Kind::OiList(clauses));
            }
            self.position += 1;
        }
    }

    fn group(&mut self) -> Result<Kind<'a>> {
        let start = self.position;
        self.position += 1;
        let mut anchor = None;
        let then = self.branch(false, &mut anchor)?;
        let mut otherwise = Vec::new();
        if self.eat(':') {
            self.expect('(', "to start else branch of optional group")?;
            otherwise = self.branch(true, &mut anchor)?;
        }
        self.expect('?', "after optional group")?;
        let at = start..self.position;
        let Some((inverted, anchor)) = anchor else {
            return Err(FormatError::new(&at, "optional group has no anchor element").help(
                "put `^` after the element whose presence decides whether the group is printed",
            ));
        };
        let group = Group { then, otherwise, inverted, anchor };
        let can_guard = |node: &Node| match node.kind {
            Kind::Literal(_) | Kind::Variable(_) | Kind::Custom(..) => true,
            Kind::Call(directive, _) => directive == "qualified",
            _ => false,
        };
        match group.guard() {
            Some(guard) if can_guard(guard) => Ok(Kind::Group(group)),
            guard => fail(
                guard.map_or(&at, |guard| &guard.at),
                "first parsable element of an optional group must be a literal, variable, or \
                 custom directive",
            ),
        }
    }

    fn branch(
        &mut self,
        is_else: bool,
        anchor: &mut Option<(bool, usize)>,
    ) -> Result<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        loop {
            nodes.push(self.node()?);
            let here = self.here();
            if self.eat('^') && anchor.replace((is_else, nodes.len() - 1)).is_some() {
                return fail(&here, "this optional group has an anchor already");
            }
            if self.eat(')') {
                return Ok(nodes);
            }
        }
    }
}
