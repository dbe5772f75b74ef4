//! Loops and multiclasses: their bodies are kept as entries, and copied for each set of values.

use std::rc::Rc;

use super::resolve::Resolver;
use super::{Eval, Evaluator};
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::store::{Check, Kind, RecordId, ValueId};
use crate::tablegen::symbols::Symbol;

#[derive(Clone)]
pub(super) enum Entry {
    Def(RecordId),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`, or one branch of an `if`, which runs over a list of one element or none.
#[derive(Clone)]
pub(super) struct Loop {
    pub span: Span,
    pub variable: Option<Symbol>,
    pub list: ValueId,
    pub entries: Vec<Entry>,
}

pub(super) struct Multiclass {
    /// Holds the name and the template arguments.
    pub signature: RecordId,
    pub entries: Rc<Vec<Entry>>,
}

/// How entries are being expanded.
pub(super) struct Expansion<'a> {
    /// No outer loop or multiclass is left to give values, so every loop must run now.
    pub is_final: bool,
    /// The reference to the multiclass, for the trail of each def.
    pub site: Option<Span>,
    /// Where the copies go. Without one, defs are finished and checks run.
    pub output: Option<&'a mut Vec<Entry>>,
}

impl Evaluator<'_> {
    /// Hands an entry to the innermost loop or multiclass, or carries it out if there is none.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Eval<()> {
        if let Some(entries) = self.loops.last_mut() {
            entries.push(entry);
            return Ok(());
        }
        let mut entries = Vec::new();
        let output = self.multiclass.is_some().then_some(&mut entries);
        let mut expansion = Expansion { is_final: output.is_none(), site: None, output };
        match entry {
            Entry::Loop(body) => self.expand_loop(&body, &Resolver::new(None), &mut expansion)?,
            entry => self.emit(entry, &mut expansion)?,
        }
        self.add_to_multiclass(entries);
        Ok(())
    }

    pub(super) fn add_to_multiclass(&mut self, mut entries: Vec<Entry>) {
        if let Some(multiclass) = self.multiclass.and_then(|name| self.multiclasses.get_mut(&name))
        {
            Rc::make_mut(&mut multiclass.entries).append(&mut entries);
        }
    }

    fn emit(&mut self, entry: Entry, expansion: &mut Expansion) -> Eval<()> {
        match (&mut expansion.output, entry) {
            (Some(output), entry) => output.push(entry),
            (None, Entry::Def(id)) => self.finish_def(id)?,
            (None, Entry::Check(mut check)) => {
                if check.condition.is_none() {
                    let mut resolver = Resolver::new(None);
                    resolver.finalize();
                    check = self.resolve_check(check, &mut resolver)?;
                }
                self.run_check(check);
            }
            (None, Entry::Loop(body)) => {
                return self.mismatch(body.span, "a list that is known here", body.list);
            }
        }
        if self.has_given_up { Err(super::Failed) } else { Ok(()) }
    }

    pub(super) fn expand(
        &mut self,
        entries: &[Entry],
        resolver: &Resolver,
        expansion: &mut Expansion,
    ) -> Eval<()> {
        for entry in entries {
            self.spend(10)?;
            let copy = match entry {
                Entry::Loop(body) => {
                    self.expand_loop(body, resolver, expansion)?;
                    continue;
                }
                Entry::Check(check) => {
                    Entry::Check(self.resolve_check(*check, &mut resolver.clone())?)
                }
                Entry::Def(prototype) => {
                    let mut record = self.store.record(*prototype).clone();
                    record.trail.extend(expansion.site);
                    let id = self.add_record(record)?;
                    self.resolve_record(id, &mut resolver.clone())?;
                    Entry::Def(id)
                }
            };
            self.emit(copy, expansion)?;
        }
        Ok(())
    }

    fn expand_loop(
        &mut self,
        body: &Loop,
        resolver: &Resolver,
        expansion: &mut Expansion,
    ) -> Eval<()> {
        self.store.site = body.span;
        if self.depth >= crate::tablegen::limits::EVALUATION_DEPTH / 4 {
            return self.give_up("loops are nested too deeply".into());
        }
        self.depth += 1;
        let result = self.run_loop(body, resolver, expansion);
        self.depth -= 1;
        result
    }

    fn run_loop(
        &mut self,
        body: &Loop,
        resolver: &Resolver,
        expansion: &mut Expansion,
    ) -> Eval<()> {
        let mut list = self.resolve(body.list, &mut resolver.clone())?;
        if expansion.is_final && matches!(self.store.kind(list), Kind::Operation(Operator::If, _)) {
            // The condition decides which defs exist, so it cannot wait for them. The branches
            // still can.
            let mut last_chance = resolver.clone();
            last_chance.finalize();
            let condition = self.resolve(self.store.operand(list, 0), &mut last_chance)?;
            match self.store.as_int(condition) {
                Some(int) => list = self.store.operand(list, if int != 0 { 1 } else { 2 }),
                None => {
                    return self.mismatch(
                        body.span,
                        "a condition that is a known bit, bits or int",
                        condition,
                    );
                }
            }
        }
        let Some(items) = self.store.as_list(list).map(<[_]>::to_vec) else {
            if expansion.is_final {
                return self.mismatch(body.span, "a list that is known here", list);
            }
            let mut entries = Vec::new();
            self.expand(
                &body.entries,
                resolver,
                &mut Expansion { output: Some(&mut entries), ..*expansion },
            )?;
            return self.emit(
                Entry::Loop(Loop { span: body.span, variable: body.variable, list, entries }),
                expansion,
            );
        };
        for item in items {
            self.store.site = body.span;
            self.spend(4)?;
            let mut resolver = resolver.clone();
            if let Some(variable) = body.variable {
                resolver.bind(variable, item, None);
            }
            self.expand(&body.entries, &resolver, expansion)?;
        }
        Ok(())
    }

    /// Calls `action` on each def among the entries, within loops too.
    pub(super) fn for_each_def(
        &mut self,
        entries: &[Entry],
        action: &impl Fn(&mut Self, RecordId) -> Eval<()>,
    ) -> Eval<()> {
        entries.iter().try_for_each(|entry| match entry {
            Entry::Def(id) => action(self, *id),
            Entry::Loop(body) => self.for_each_def(&body.entries, action),
            Entry::Check(_) => Ok(()),
        })
    }
}
