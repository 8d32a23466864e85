//! The names that nodes bring into sight: locals, items, and a message with its fields.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::compile::{Compiler, Formula, with_room_for};
use super::syntax::{Form, Syntax};
use super::term::Term;
use super::typed::{Ty, Typed};
use crate::base::{Address, Finding, Symbol, Type, accents};
use crate::project::{EventSpec, Expr, Input, MESSAGE, Map};

const SENDER: &str = "sender";

/// One value that the nodes below see. The run keeps these in the very same order.
#[derive(Clone, Debug)]
pub(crate) struct Local {
    /// Empty for one that only the run reads.
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) is_writable: bool,
    /// For the fields of a message. Its sender is the local before.
    pub(crate) event: Option<String>,
}

impl Local {
    pub(crate) fn read_only(name: &str, ty: Ty) -> Self {
        Self { name: name.to_owned(), ty, is_writable: false, event: None }
    }

    pub(crate) fn message(event: &str) -> [Self; 2] {
        [
            Self::read_only("", Ty::Is(Type::Object)),
            Self { event: Some(event.to_owned()), ..Self::read_only(MESSAGE, Ty::Unknown) },
        ]
    }

    fn key(&self) -> Option<String> {
        self.event.is_none().then(|| accents::composed(&self.name).into_owned())
    }
}

/// Those in sight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locals {
    /// The innermost last. They are shared with what tools are told of each place.
    all: Vec<Arc<Local>>,
    /// Positions in `all`, by composed name. Messages are under `None`.
    positions: BTreeMap<Option<String>, Vec<usize>>,
}

impl Locals {
    pub(crate) fn all(&self) -> &[Arc<Local>] {
        &self.all
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn push(&mut self, local: impl Into<Arc<Local>>) {
        let local = local.into();
        self.positions.entry(local.key()).or_default().push(self.all.len());
        self.all.push(local);
    }

    pub(crate) fn extend(&mut self, locals: impl IntoIterator<Item: Into<Arc<Local>>>) {
        locals.into_iter().for_each(|local| self.push(local));
    }

    pub(crate) fn truncate(&mut self, count: usize) {
        for local in self.all.drain(count.min(self.all.len())..) {
            self.positions.get_mut(&local.key()).and_then(Vec::pop);
        }
    }

    /// With how many were declared after it.
    fn innermost(&self, key: Option<String>) -> Option<(usize, &Local)> {
        let position = *self.positions.get(&key)?.last()?;
        Some((self.all.len() - 1 - position, &self.all[position]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) ty: Type,
    /// The file whose `Send` gave it its type, unless a catalog did.
    pub(crate) sent_in: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct SentField {
    pub(crate) event: String,
    pub(crate) name: String,
    pub(crate) ty: Type,
}

impl Compiler<'_> {
    /// With how many were declared after it.
    pub(crate) fn local(&self, name: &str) -> Option<(usize, &Local)> {
        self.locals.innermost(Some(accents::composed(name).into_owned()))
    }

    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.local(name).is_some()
            || self.setting.params.iter().any(|(param, _)| param == name)
            || self.setting.objects.is_some_and(|objects| objects.contains_key(name))
            || self.vocabulary.preconditions.contains_key(name)
    }

    pub(super) fn means_message(&self, owner: &Syntax<'_>) -> bool {
        matches!(owner.form, Form::Name(MESSAGE)) && !self.is_declared(MESSAGE)
    }

    pub(super) fn field(&mut self, name: &str, bytes: Range<usize>) -> Typed {
        let Some((local, event)) =
            self.locals.innermost(None).and_then(|(at, it)| Some((at, it.event.clone()?)))
        else {
            let finding = self.error(bytes, "there is no `message` here");
            return self.report(
                finding.help("it comes from a `takes` above, in this file, or from an `on_event`"),
            );
        };
        if name == SENDER {
            return Typed::new(Term::Local(local + 1, "message.sender".into()), Type::Object);
        }
        let fields = || self.vocabulary.fields(&event);
        let as_written = self.vocabulary.fields.get(&event).and_then(|it| it.get_key_value(name));
        let found = as_written.map(|(name, field)| (name.as_str(), field.ty));
        if let Some((name, ty)) =
            found.or_else(|| fields().find(|(known, _)| accents::same(known, name)))
        {
            return Typed::new(Term::Field { local, name: self.uses.text(name), ty }, ty);
        }
        let finding = self.warning(
            bytes,
            format!("nothing declares the field `{name}` of `{event}`, so it reads as `none`"),
        );
        let finding = finding.help("send it with `with`, or declare the event in a catalog");
        self.findings.push(finding.suggest(name, fields().map(|(name, _)| name).chain([SENDER])));
        Typed { term: Term::NONE, ty: Ty::Undeclared }
    }

    /// Checks the `with` of the `Send` or `Broadcast` at `address`.
    pub fn fields(
        &mut self,
        event: &str,
        with: &Map<Expr>,
        address: &Address,
    ) -> Vec<(Symbol, Formula)> {
        let terms = with_room_for(&Vec::from_iter(with.iter().map(|(_, expr)| expr)), || {
            self.field_terms(event, with, address)
        });
        terms.into_iter().map(|(name, term)| (name, Formula::new(term, self.vocabulary))).collect()
    }

    /// The fields that were sent so far and that the project does not declare, for a host's catalog.
    pub fn new_fields(&self) -> impl Iterator<Item = EventSpec> {
        self.uses
            .new_fields
            .iter()
            .map(|it| EventSpec::new(&it.event, "", [Input::required(&it.name, it.ty, "")]))
    }

    pub(crate) fn field_terms(
        &mut self,
        event: &str,
        with: &Map<Expr>,
        address: &Address,
    ) -> Box<[(Symbol, Term)]> {
        let declared = self.vocabulary.fields.get(event);
        let terms = with.iter().map(|(name, expr)| {
            let address = address.field("with").key(name);
            let typed = self.typed(expr, &address);
            let known =
                declared.and_then(|fields| accents::find(name, |form| fields.get_key_value(form)));
            match (known, typed.ty) {
                _ if name == SENDER => {
                    let finding = Finding::error(&address, "`sender` cannot be a field").on_key();
                    self.findings.push(
                        finding.help("`message.sender` is whoever sent it; choose another name"),
                    );
                }
                (None, Ty::Is(ty)) => self.uses.new_fields.push(SentField {
                    event: event.to_owned(),
                    name: name.to_owned(),
                    ty,
                }),
                (Some((_, Field { ty, sent_in })), given)
                    if !given.fits(*ty)
                        || sent_in.is_some() && matches!(given, Ty::Is(own) if own != *ty) =>
                {
                    let place = sent_in
                        .as_ref()
                        .map_or("elsewhere".to_owned(), |path| format!("in {path}"));
                    let finding = Finding::error(
                        &address,
                        format!(
                            "`{name}` of `{event}` is {given} here but {} {place}",
                            Ty::Is(*ty)
                        ),
                    );
                    self.findings.push(
                        finding.help("a field has one type for its event across the project"),
                    );
                }
                _ => {}
            }
            (self.uses.text(known.map_or(name, |(name, _)| name)), typed.term)
        });
        terms.collect()
    }
}
