//! Resolves bare names and `owner.variable`.

use crate::project::MESSAGE;
use std::ops::Range;

use super::assignment::Owner;
use super::compile::Compiler;
use super::functions::FUNCTIONS;
use super::setting::Setting;
use super::term::Term;
use super::typed::{Ty, Typed};
use super::vocabulary::Signature;
use crate::base::{Finding, Fix, Holder, MissingFile, Type, Value, Variable, accents, nearest};
use crate::expression::syntax::{Form, Syntax};
use crate::project::Kind;

/// Words of the language that are never names.
pub const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "none"];

/// A name that expressions know without a declaration.
pub(crate) struct BuiltInName {
    pub(crate) name: &'static str,
    pub(crate) note: &'static str,
    /// Whether it has a value there.
    pub(crate) is_known: fn(&Setting<'_>) -> bool,
}

pub(crate) const BUILT_IN_NAMES: [BuiltInName; 6] = [
    BuiltInName { name: "self", note: "The agent that is thinking.", is_known: |it| it.has_self },
    BuiltInName {
        name: "stimulus",
        note: "The object that made the behavior start.",
        is_known: |it| it.has_stimulus,
    },
    BuiltInName { name: "world", note: "The variables that all agents share.", is_known: |_| true },
    BuiltInName {
        name: "elapsed",
        note: "Seconds since the behavior started.",
        is_known: |it| it.has_elapsed,
    },
    BuiltInName {
        name: "dt",
        note: "Seconds since the previous think.",
        is_known: |it| it.has_elapsed,
    },
    BuiltInName { name: "time", note: "Seconds since the run began.", is_known: |_| true },
];

/// A name that has been reported as unknown.
pub(super) struct Unknown {
    /// The position of its finding.
    finding: usize,
    /// The byte of its expression at which it ends.
    end: usize,
    /// The name, if it stands alone and is no variable.
    bare: Option<String>,
}

impl Compiler<'_> {
    pub(crate) fn name(&mut self, name: &str, bytes: Range<usize>) -> Typed {
        let setting = self.setting;
        let param = setting.params.iter().position(|(param, _)| param == name);
        let object = setting.objects.and_then(|objects| objects.get(name));
        match (name, param, object) {
            ("true" | "false", ..) => Typed::constant(Value::Bool(name == "true"), Type::Bool),
            ("none", ..) => Typed { term: Term::NONE, ty: Ty::Nothing },
            ("self", ..) if setting.has_self => Typed::new(Term::Me, Type::Object),
            ("self", ..) => self.report(self.error(bytes, "there is no `self` here")),
            ("world", ..) => {
                let finding = self.error(bytes, "`world` is not a value of its own");
                self.report(finding.help("name one of its variables, as in `world.alarm`"))
            }
            ("it", ..) if !self.searches.is_empty() => Typed {
                term: Term::Argument(setting.params.len() + self.searches.len() - 1, name.into()),
                ty: self.searches[self.searches.len() - 1],
            },
            _ if let Some((distance, local)) = self.local(name) => {
                Typed { term: Term::Local(distance, name.into()), ty: local.ty }
            }
            (_, Some(index), _) => {
                Typed::new(Term::Argument(index, name.into()), setting.params[index].1)
            }
            (_, _, Some(index)) => Typed::new(Term::Named(*index, name.into()), Type::Object),
            _ if self.vocabulary.preconditions.contains_key(name) => self.call(name, &[], bytes),
            ("stimulus", ..) => {
                if !setting.has_stimulus {
                    let finding = self.warning(bytes, "`stimulus` is always `none` here");
                    let help = "it comes from a `when` above, in this file, that gives an object";
                    self.findings.push(finding.help(help));
                }
                Typed::new(Term::Stimulus, Type::Object)
            }
            ("elapsed" | "dt", ..) => {
                if !setting.has_elapsed {
                    let finding = self.warning(bytes, format!("`{name}` is always 0 here"));
                    let help = "it belongs to an enclosing behavior in the same file";
                    self.findings.push(finding.help(help));
                }
                Typed::new(if name == "dt" { Term::Dt } else { Term::Elapsed }, Type::Number)
            }
            ("time", ..) => Typed::new(Term::Time, Type::Number),
            _ => match self.declared_form(name) {
                Some(form) => self.name(&form, bytes),
                None => self.unknown_name(name, bytes),
            },
        }
    }

    fn declared_form(&self, name: &str) -> Option<String> {
        let setting = self.setting;
        let param =
            setting.params.iter().map(|(param, _)| param).find(|it| accents::same(it, name));
        param.cloned().or_else(|| {
            accents::other_forms(name).find(|form| {
                setting.objects.is_some_and(|objects| objects.contains_key(form))
                    || self.vocabulary.preconditions.contains_key(form)
            })
        })
    }

    fn unknown_name(&mut self, name: &str, bytes: Range<usize>) -> Typed {
        let (vocabulary, setting) = (self.vocabulary, self.setting);
        let (end, finding) = (bytes.end, self.error(bytes, format!("unknown name `{name}`")));
        let is_function = FUNCTIONS.iter().any(|function| function.name == name)
            || Signature::position(&vocabulary.queries, name).is_some();
        let finding = if name == MESSAGE {
            finding.help("under `takes` and in an `on_event`, name a field, as in `message.sender`")
        } else if is_function {
            finding.help(format!("did you mean `{name}(...)`?"))
        } else if setting.has_self && vocabulary.variables.contains_key(name) {
            finding.meant(name, &format!("self.{name}"))
        } else if vocabulary.world_variables.contains_key(name) {
            finding.meant(name, &format!("world.{name}"))
        } else {
            let params = setting.params.iter().map(|(param, _)| param);
            let objects = setting.objects.into_iter().flat_map(|objects| objects.keys());
            let known = params
                .chain(self.locals.all().iter().map(|it| &it.name))
                .chain(objects)
                .chain(vocabulary.preconditions.keys());
            let built_in = BUILT_IN_NAMES.iter().map(|it| it.name).chain(["true", "false", "none"]);
            let slip = nearest(
                name,
                vocabulary.suggestions.among(known).map(String::as_str).chain(built_in),
            );
            let bare = Some(name.to_owned());
            self.unknown = Some(Unknown { finding: self.findings.len(), end, bare });
            let quoted = Fix::Replace { at: 0, written: name.into(), by: format!("'{name}'") };
            let finding = finding.fix(quoted);
            match slip {
                Some(meant) => finding.meant(name, meant),
                None => finding.help(format!("text goes in single quotes: `'{name}'`")),
            }
        };
        self.report(finding)
    }

    /// Notes that the part of the expression that ends at `end`, and has the type `found`, is used
    /// as a `wanted`. If it is an unknown name, that tells what is missing.
    pub(super) fn note_use(&mut self, found: Ty, end: usize, wanted: Type) {
        let Some(unknown) = self.unknown.take_if(|it| found == Ty::Unknown && it.end == end) else {
            return;
        };
        let Some(finding) = self.findings.get_mut(unknown.finding) else { return };
        match unknown.bare {
            None => settle_type(finding, wanted),
            Some(name) if wanted != Type::Text && !self.setting.is_first_value => {
                advise_on_bare_name(finding, &name, wanted, self.setting.has_self)
            }
            Some(_) => {}
        }
    }

    pub(crate) fn read(&mut self, owner: &Syntax<'_>, name: &str, bytes: Range<usize>) -> Typed {
        if self.means_message(owner) {
            return self.field(name, bytes);
        }
        let Some((owner, variable)) = self.variable(owner, name, bytes) else {
            return Typed::UNKNOWN;
        };
        let term = match owner {
            Owner::World => Term::World(variable),
            Owner::Object(Term::Me) => Term::Own(variable),
            Owner::Object(object) => Term::Of(Box::new(object), variable),
        };
        Typed::new(term, variable.ty)
    }

    pub(crate) fn variable(
        &mut self,
        owner: &Syntax<'_>,
        name: &str,
        bytes: Range<usize>,
    ) -> Option<(Owner, Variable)> {
        let bytes = bytes.end - name.len()..bytes.end;
        let vocabulary = self.vocabulary;
        let (owner, table, kind, message) = match owner.form {
            Form::Name("world") => {
                (Owner::World, &vocabulary.world_variables, Kind::Manifest, "`world` has no")
            }
            _ => {
                let object = Owner::Object(self.operand(owner, Type::Object));
                (object, &vocabulary.variables, Kind::Actor, "no actor has a")
            }
        };
        let Some(variable) = accents::get(table, name) else {
            if !vocabulary.unread.contains(&kind) {
                let holder = match owner {
                    Owner::World => Holder::World,
                    Owner::Object(Term::Me) => Holder::Own([].into()),
                    Owner::Object(_) => Holder::Other,
                };
                self.unknown =
                    Some(Unknown { finding: self.findings.len(), end: bytes.end, bare: None });
                let finding = (self.error(bytes, format!("{message} variable `{name}`")))
                    .help("a first value under `vars` declares one")
                    .fix(Fix::Declare { name: name.to_owned(), ty: None, holder });
                self.findings.push(finding.suggest(
                    name,
                    self.vocabulary.suggestions.among(table.keys()).map(String::as_str),
                ));
            }
            return None;
        };
        let variable = (*variable)?;
        if matches!(owner, Owner::Object(Term::Me)) {
            self.uses.own.entry(variable.index).or_insert((variable, self.address.clone(), bytes));
        }
        Some((owner, variable))
    }
}

/// Gives a type to the variable that the finding offers to declare.
pub(super) fn settle_type(finding: &mut Finding, wanted: Type) {
    for fix in &mut finding.fixes {
        if let Fix::Declare { ty, .. } = fix {
            *ty = Some(if wanted == Type::Place { Type::Object } else { wanted });
        }
    }
}

/// Takes back the advice to put a name in quotes, since no text fits where it stands.
fn advise_on_bare_name(finding: &mut Finding, name: &str, wanted: Type, has_self: bool) {
    finding.fixes.pop();
    let is_slip = !finding.fixes.is_empty();
    let variable = format!("{}.{name}", if has_self { "self" } else { "world" });
    let mut help = format!("a variable is written `{variable}`");
    if wanted == Type::Bool {
        help = format!("there is no such precondition: create `{name}.precondition`");
        let (kind, name) = (MissingFile::Precondition, name.to_owned());
        finding.fixes.push(Fix::Create { kind, name, params: Vec::new() });
    }
    finding.fixes.push(Fix::Replace { at: 0, written: name.to_owned(), by: variable });
    if !is_slip {
        finding.help = Some(help);
    }
}
