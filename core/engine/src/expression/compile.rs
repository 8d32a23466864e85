//! Checks expressions against a vocabulary and turns them into terms.

use super::locals::{Locals, SentField};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::names::Unknown;
use super::setting::{ScopeAt, Setting};
use super::term::Term;
use super::texts::Texts;
use super::typed::{Extent, Ty, Typed};
use super::vocabulary::Vocabulary;
use crate::base::{
    Address, EXPRESSION_DEPTH, FILE_PROBLEMS, Finding, NODES, Symbol, Type, Value, Variable,
    deeper, grouped, on_own_stack,
};
use crate::expression::syntax::{Form, Syntax, parse};
use crate::project::Expr;

/// A checked expression that is not part of a tree, such as a scenario's expectation.
/// [`World::evaluate`](crate::World::evaluate) gives its value. After a reload that changes the
/// variables or queries, that is `none` until it is compiled again.
#[derive(Debug)]
pub struct Formula {
    pub(super) term: Term,
    pub(super) stamp: u64,
    /// The term's, kept since an expectation may be evaluated in every tick.
    pub(crate) stack_bytes: usize,
}

impl Formula {
    pub(super) fn new(term: Term, vocabulary: &Vocabulary) -> Self {
        Self { stack_bytes: term.stack_bytes(), term, stamp: vocabulary.stamp() }
    }

    pub(crate) fn term_in(&self, vocabulary: &Vocabulary) -> &Term {
        static STALE: Term = Term::NONE;
        if self.stamp == vocabulary.stamp() { &self.term } else { &STALE }
    }
}

/// For compiling outside a check. A short text cannot be deep, and is not worth a stack of its own.
pub(super) fn with_room_for<R>(texts: &[&Expr], compile: impl FnOnce() -> R) -> R {
    if texts.iter().all(|expr| expr.0.len() < 128) { compile() } else { on_own_stack(compile) }
}

/// What the expressions of one file depend on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uses {
    pub(crate) texts: Texts,
    pub(crate) queries: BTreeSet<u32>,
    /// The first mention of each `self.name`, by variable index.
    pub(crate) own: BTreeMap<u32, (Variable, Address, Range<usize>)>,
    /// Seconds for which each event must be remembered; the key `None` stands for all events.
    pub(crate) event_memory: BTreeMap<Option<Symbol>, f64>,
    /// The fields that it sends and the vocabulary lacks.
    pub(crate) new_fields: Vec<SentField>,
    /// The bytes of stack and the levels of the expression that takes most.
    pub(crate) deepest: (usize, usize),
    /// Whether it calls `playing`.
    pub(crate) reads_assets: bool,
}

impl Uses {
    pub(crate) fn text(&mut self, text: &str) -> Symbol {
        self.texts.add(text)
    }

    pub(crate) fn remember_event(&mut self, event: Option<Symbol>, seconds: f64) {
        let longest = self.event_memory.entry(event).or_default();
        *longest = longest.max(seconds);
    }
}

/// Checks expressions, collecting what is wrong with them.
pub struct Compiler<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) setting: Setting<'a>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) uses: Uses,
    /// For tools: each place from which a setting holds.
    pub(crate) scopes: Vec<(Address, ScopeAt)>,
    /// The number that the next call gets.
    pub(crate) site: u32,
    /// Of the latest expression.
    pub(crate) extent: Extent,
    pub(crate) address: Address,
    has_flooded: bool,
    pub(crate) depth: usize,
    /// The type of `it` in each search that encloses this point. Each adds an argument.
    pub(super) searches: Vec<Ty>,
    pub(crate) locals: Locals,
    /// The latest name that was reported as unknown, until its use shows what it was meant to be.
    pub(super) unknown: Option<Unknown>,
}

impl<'a> Compiler<'a> {
    /// A compiler for expressions without `self`.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self::in_setting(vocabulary, Setting::default())
    }

    pub(crate) fn in_setting(vocabulary: &'a Vocabulary, setting: Setting<'a>) -> Self {
        Self {
            vocabulary,
            setting,
            findings: Vec::new(),
            uses: Uses::default(),
            scopes: Vec::new(),
            site: 0,
            extent: Extent::default(),
            address: Address::TOP,
            depth: 0,
            searches: Vec::new(),
            locals: Locals::default(),
            has_flooded: false,
            unknown: None,
        }
    }

    pub(crate) fn at(vocabulary: &'a Vocabulary, address: &Address, setting: Setting<'a>) -> Self {
        let mut compiler = Self::new(vocabulary);
        compiler.enter(address, setting);
        compiler
    }

    /// Goes on with the setting of the expressions at `address` and below it.
    pub(crate) fn enter(&mut self, address: &Address, setting: Setting<'a>) {
        self.setting = setting;
        if cfg!(feature = "tooling") {
            self.scopes
                .push((address.clone(), ScopeAt::from(setting).with_locals(self.locals.all())));
        }
    }

    /// Lets expressions name objects. Each name maps to an index into
    /// [`Context::objects`](crate::Context::objects).
    pub fn allow_objects(&mut self, names: &'a BTreeMap<String, usize>) {
        self.setting.objects = Some(names);
    }

    /// Says whether the expressions that follow have a `self`.
    pub fn allow_self(&mut self, allowed: bool) {
        self.setting.has_self = allowed;
    }

    /// Checks the expression at `address`, as a `wanted` if that is given.
    pub fn formula(&mut self, expr: &Expr, address: &Address, wanted: Option<Type>) -> Formula {
        let term = with_room_for(&[expr], || match wanted {
            Some(ty) => self.term(expr, address, ty),
            None => self.typed(expr, address).term,
        });
        Formula::new(term, self.vocabulary)
    }

    /// Warns if no `Jobs` node accepts the alias at `address`.
    pub fn doubt_job(&mut self, alias: &str, address: &Address) {
        let Vocabulary { jobs, unread, .. } = self.vocabulary;
        if !jobs.contains(alias) && unread.is_empty() {
            let finding = Finding::warning(address, format!("no `Jobs` node accepts `{alias}`"));
            self.findings.push(
                finding.suggest(alias, self.vocabulary.suggestions.among(jobs).map(String::as_str)),
            );
        }
    }

    /// The symbol for a name that stands outside any expression. It joins [`texts`](Self::texts).
    pub fn text(&mut self, text: &str) -> Symbol {
        self.uses.text(text)
    }

    /// The texts that the expressions so far hold, for [`World::learn`](crate::World::learn).
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.uses.texts.iter()
    }

    /// Whether an expression so far calls `playing`, which needs
    /// [`World::follow_assets`](crate::World::follow_assets).
    pub fn reads_assets(&self) -> bool {
        self.uses.reads_assets
    }

    /// What was wrong with the expressions.
    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    pub(crate) fn term(&mut self, expr: &Expr, address: &Address, wanted: Type) -> Term {
        let typed = self.typed(expr, address);
        self.convert(typed, 0..expr.0.trim_end().len(), wanted)
    }

    /// A condition keeps its object, which may become a stimulus.
    pub(crate) fn condition(&mut self, expr: &Expr, address: &Address) -> Typed {
        let typed = self.typed(expr, address);
        self.require_condition(typed, 0..expr.0.trim_end().len())
    }

    pub(crate) fn typed(&mut self, expr: &Expr, address: &Address) -> Typed {
        // An id such as `guard-1` is no name in the language, but on its own it is clear enough.
        if let Some(index) = self.setting.objects.and_then(|names| names.get(expr.0.trim()))
            && parse(&expr.0, address).is_ok_and(|syntax| matches!(syntax.form, Form::Infix(..)))
        {
            return Typed::new(Term::Named(*index, expr.0.trim().into()), Type::Object);
        }
        let typed = self.parse(expr, address).map_or(Typed::UNKNOWN, |syntax| self.syntax(&syntax));
        if self.within_limits() { typed } else { Typed::UNKNOWN }
    }

    /// Reports the latest expression if it is too large.
    pub(crate) fn within_limits(&mut self) -> bool {
        let limit = match self.extent {
            Extent { terms, .. } if terms > NODES => format!("{} nodes", grouped(NODES)),
            Extent { depth, .. } if depth > EXPRESSION_DEPTH => {
                format!("{EXPRESSION_DEPTH} levels")
            }
            _ => return true,
        };
        let message =
            format!("the expression and its preconditions expand beyond the limit of {limit}");
        self.findings.push(Finding::error(&self.address, message));
        self.extent = Extent::default();
        false
    }

    pub(crate) fn parse<'e>(&mut self, expr: &'e Expr, address: &Address) -> Option<Syntax<'e>> {
        (self.address, self.extent, self.unknown) = (address.clone(), Extent::default(), None);
        parse(&expr.0, address).map_err(|finding| self.findings.push(finding)).ok()
    }

    /// True once there are too many problems to go on. That is itself reported, as an error.
    pub(crate) fn is_flooded(&mut self) -> bool {
        if self.findings.len() >= FILE_PROBLEMS && !std::mem::replace(&mut self.has_flooded, true) {
            let message = format!(
                "checking stopped at the limit of {} problems in one file",
                grouped(FILE_PROBLEMS)
            );
            self.findings.push(Finding::error(&Address::TOP, message));
        }
        self.has_flooded
    }

    pub(super) fn syntax(&mut self, syntax: &Syntax<'_>) -> Typed {
        if self.is_flooded() {
            return Typed::UNKNOWN;
        }
        self.depth += 1;
        self.grow(Extent { terms: 1, depth: 0 });
        let bytes = syntax.bytes.clone();
        let typed = deeper(|| match &syntax.form {
            Form::Number(number) => Typed::constant(Value::Number(*number), Type::Number),
            Form::Text(text) => Typed::constant(self.uses.text(text).into(), Type::Text),
            Form::Name(name) => self.name(name, bytes),
            Form::Variable(owner, name) => self.read(owner, name, bytes),
            Form::Call(name, arguments) => self.call(name, arguments, bytes),
            Form::List(items) => self.list(items),
            Form::Item(sides) => self.item(sides),
            Form::Choice(parts) => self.choice(parts, bytes),
            Form::Prefix(sign, operand) => self.prefix(*sign, operand),
            Form::Infix(sign, sides) => self.infix(*sign, sides, bytes),
        });
        self.depth -= 1;
        if self.depth == 0 {
            self.uses.deepest =
                self.uses.deepest.max((typed.term.stack_bytes(), self.extent.depth));
        }
        typed
    }

    pub(crate) fn grow(&mut self, by: Extent) {
        self.extent.terms = self.extent.terms.saturating_add(by.terms);
        self.extent.depth = self.extent.depth.max(self.depth + by.depth);
    }

    pub(crate) fn operand(&mut self, syntax: &Syntax<'_>, wanted: Type) -> Term {
        let typed = self.syntax(syntax);
        self.convert(typed, syntax.bytes.clone(), wanted)
    }

    pub(super) fn convert(&mut self, typed: Typed, bytes: Range<usize>, wanted: Type) -> Term {
        self.note_use(typed.ty, bytes.end, wanted);
        match typed.ty {
            ty if !ty.fits(wanted) => {
                let finding = self.error(bytes, format!("expected {}, found {ty}", Ty::Is(wanted)));
                self.report(finding).term
            }
            _ if wanted == Type::Bool => Term::Truth(Box::new(typed.term)),
            _ => typed.term,
        }
    }

    pub(super) fn require_condition(&mut self, typed: Typed, bytes: Range<usize>) -> Typed {
        self.note_use(typed.ty, bytes.end, Type::Bool);
        if typed.ty.fits(Type::Bool) {
            return typed;
        }
        let finding = self.error(bytes, format!("expected a condition, found {}", typed.ty));
        if matches!(typed.ty, Ty::Is(ty) if ty.item().is_some()) {
            return self.report(finding.help("ask for its length, as in `len(...) > 0`"));
        }
        let example = if typed.ty.fits(Type::Number) { "> 0" } else { "!= none" };
        self.report(finding.help(format!("compare it with something, as in `... {example}`")))
    }

    pub(crate) fn error(&self, bytes: Range<usize>, message: impl Into<String>) -> Finding {
        Finding::error(&self.address, message).within(bytes)
    }

    pub(crate) fn warning(&self, bytes: Range<usize>, message: impl Into<String>) -> Finding {
        Finding::warning(&self.address, message).within(bytes)
    }

    /// Notes an error and gives a stand-in for the faulty part.
    pub(crate) fn report(&mut self, finding: Finding) -> Typed {
        self.findings.push(finding);
        Typed::UNKNOWN
    }
}
