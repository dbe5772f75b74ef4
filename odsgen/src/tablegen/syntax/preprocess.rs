//! Follows includes and conditionals from a root file, and parses what they select.
//!
//! Both work on tokens, so either may come in the middle of a statement. Files are therefore cut
//! into segments at each directive, and segments are gathered into runs of whole statements.
//! Segments and runs are both cached, so a file that many roots include is lexed and parsed once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::Statement;
use super::directives::{Directive, double_else};
use super::lexer::{Lexed, Lexer, Segment, Words};
use super::parser;
use super::token::{self, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::tablegen::files::Files;
use crate::tablegen::limits;
use crate::tablegen::literals::Literals;
use crate::tablegen::symbols::Symbols;

/// The statements of a root file with its includes.
#[derive(Default)]
pub(in crate::tablegen) struct TranslationUnit {
    pub runs: Vec<Arc<[Statement]>>,
    /// Each file once, the root first.
    pub files: Vec<Arc<SourceFile>>,
    pub literals: Literals,
    pub messages: Vec<Diagnostic>,
}

/// A place in the source map, which names the segment or the disabled text that starts there.
type Position = u32;

pub(in crate::tablegen) struct Reader {
    pub symbols: Symbols,
    words: Words,
    segments: FxHashMap<Position, Arc<Segment>>,
    disabled: FxHashMap<Position, (Directive, usize)>,
    runs: FxHashMap<Vec<Position>, Arc<[Statement]>>,
}

struct OpenFile {
    file: Arc<SourceFile>,
    at: usize,
    /// The open conditionals, and whether each has had its `#else`.
    conditionals: Vec<(Span, bool)>,
    /// How many macros were defined when the file was entered.
    macro_count: usize,
    included_at: Span,
}

impl Default for Reader {
    fn default() -> Reader {
        let mut symbols = Symbols::default();
        let words = Words::new(&mut symbols);
        Reader {
            symbols,
            words,
            segments: <_>::default(),
            disabled: <_>::default(),
            runs: <_>::default(),
        }
    }
}

impl Reader {
    /// Reads `root`. It has failed if there is an error among the messages.
    pub fn read(
        &mut self,
        files: &mut Files,
        root: Arc<SourceFile>,
        macros: &[String],
    ) -> TranslationUnit {
        let mut unit = TranslationUnit::default();
        match self.select(files, root, macros.iter().cloned().collect(), &mut unit) {
            Ok(segments) => self.parse(&segments, files, &mut unit),
            Err(error) => unit.messages.push(error),
        }
        unit
    }

    /// The segments that the conditionals enable, in order.
    fn select(
        &mut self,
        files: &mut Files,
        root: Arc<SourceFile>,
        mut macros: FxHashSet<String>,
        unit: &mut TranslationUnit,
    ) -> Lexed<Vec<(Position, Arc<Segment>)>> {
        let open = |file, macro_count, included_at| OpenFile {
            file,
            at: 0,
            conditionals: vec![],
            macro_count,
            included_at,
        };
        let (mut selected, mut seen) = (Vec::new(), FxHashSet::default());
        let mut includes = 0;
        let mut tokens = 0;
        let mut is_enabled = true;
        let mut stack = vec![open(root, macros.len(), Span::default())];
        while let Some(top) = stack.last_mut() {
            let position = top.file.span(top.at..top.at).start;
            if top.at == 0 && seen.insert(position) {
                unit.files.push(top.file.clone());
            }
            let directive;
            if is_enabled {
                let segment = self.segment(position, top)?;
                (directive, top.at) = (segment.directive.clone(), segment.next);
                tokens += segment.tokens.len();
                if let Some(first) = segment.tokens.first() {
                    if tokens > limits::TOKENS {
                        return Err(Diagnostic::error(
                            first.span,
                            format!("more than {} tokens", limits::TOKENS),
                        ));
                    }
                    selected.push((position, segment));
                }
            } else {
                (directive, top.at) = self.skip_disabled(position, top)?;
            }
            match directive {
                Directive::Define(name, span) => {
                    if let Some(name) = macros.replace(name) {
                        unit.messages.push(Diagnostic::warning(
                            span,
                            format!("duplicate definition of macro `{name}`"),
                        ));
                    }
                }
                Directive::If { name, wanted, span } => {
                    top.conditionals.push((span, false));
                    is_enabled = macros.contains(&name) == wanted;
                }
                Directive::Else(span) => match top.conditionals.last_mut() {
                    None => return Err(Diagnostic::error(span, "#else without #ifdef or #ifndef")),
                    Some((_, true)) => return Err(double_else(span)),
                    Some((_, had_else)) => (*had_else, is_enabled) = (true, !is_enabled),
                },
                Directive::EndIf(span) => {
                    top.conditionals
                        .pop()
                        .ok_or_else(|| Diagnostic::error(span, "#endif without #ifdef"))?;
                    is_enabled = true;
                }
                Directive::End => {
                    if let Some((span, _)) =
                        stack.pop().and_then(|mut closed| closed.conditionals.pop())
                    {
                        let error = Diagnostic::error(
                            span,
                            "reached the end of the file without matching #endif",
                        );
                        return Err(error.label("this is never closed"));
                    }
                }
                Directive::Include(path, span) => {
                    let file = files.include(&path, &top.file, span)?;
                    includes += 1;
                    check_include(&stack, &file, macros.len(), includes, span)?;
                    stack.push(open(file, macros.len(), span));
                }
            }
        }
        Ok(selected)
    }

    fn segment(&mut self, position: Position, open: &OpenFile) -> Lexed<Arc<Segment>> {
        if let Some(segment) = self.segments.get(&position) {
            return Ok(segment.clone());
        }
        let segment =
            Arc::new(Lexer::new(&open.file, open.at).segment(&mut self.symbols, &self.words)?);
        self.segments.insert(position, segment.clone());
        Ok(segment)
    }

    fn skip_disabled(&mut self, position: Position, open: &OpenFile) -> Lexed<(Directive, usize)> {
        if let Some(end) = self.disabled.get(&position) {
            return Ok(end.clone());
        }
        let mut lexer = Lexer::new(&open.file, open.at);
        let end = (lexer.skip_disabled()?, lexer.at);
        self.disabled.insert(position, end.clone());
        Ok(end)
    }

    fn parse(
        &mut self,
        segments: &[(Position, Arc<Segment>)],
        files: &Files,
        unit: &mut TranslationUnit,
    ) {
        let (mut first, mut balance) = (0, 0);
        for (index, (_, segment)) in segments.iter().enumerate() {
            unit.literals.0.push(segment.literals.clone());
            balance += segment.balance;
            let ends_statement = balance == 0
                && matches!(segment.tokens[segment.tokens.len() - 1].letter, b';' | b'}');
            let starts_statement =
                |next: &Segment| token::STATEMENT_STARTS.contains(&next.tokens[0].letter);
            if segments
                .get(index + 1)
                .is_some_and(|(_, next)| !ends_statement || !starts_statement(next))
            {
                continue;
            }
            let run = &segments[std::mem::replace(&mut first, index + 1)..=index];
            let key: Vec<Position> = run.iter().map(|(position, _)| *position).collect();
            if let Some(statements) = self.runs.get(&key) {
                unit.runs.push(statements.clone());
                continue;
            }
            let tokens: std::borrow::Cow<[Token]> = match run {
                [_] => segment.tokens.as_slice().into(),
                _ => run.iter().flat_map(|(_, segment)| &segment.tokens).copied().collect(),
            };
            match parser::parse(&tokens, &mut self.symbols, &files.sources) {
                Ok(statements) => {
                    unit.runs.push(self.runs.entry(key).or_insert(statements.into()).clone())
                }
                Err(error) => unit.messages.push(error),
            }
        }
    }
}

fn check_include(
    stack: &[OpenFile],
    file: &Arc<SourceFile>,
    macros: usize,
    includes: usize,
    span: Span,
) -> Lexed<()> {
    // Macros are never undefined, so with as many as last time the file would take the same path
    // again.
    if let Some(first) =
        stack.iter().position(|open| Arc::ptr_eq(&open.file, file) && open.macro_count == macros)
    {
        let error = Diagnostic::error(
            span,
            format!("include cycle: `{}` includes itself", file.display_name()),
        );
        let error = stack[first + 1..]
            .iter()
            .fold(error, |error, open| error.secondary(open.included_at, "by way of this"));
        return Err(error.help("guard the file with `#ifndef NAME`, `#define NAME` and `#endif`"));
    }
    if stack.len() > limits::NESTING {
        return Err(Diagnostic::error(
            span,
            format!("includes are nested more than {} deep", limits::NESTING),
        ));
    }
    if includes > limits::INCLUDES {
        return Err(Diagnostic::error(span, format!("more than {} includes", limits::INCLUDES)));
    }
    Ok(())
}
