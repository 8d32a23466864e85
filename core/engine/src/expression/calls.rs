//! Resolves calls: preconditions first, then the host's queries, then built-in functions.
//!
//! So a new built-in function never changes what a project that has that name means.

use super::typed::Ty;
use std::ops::{Range, RangeInclusive};

use super::compile::Compiler;
use super::functions::{FUNCTIONS, Function};
use super::names::{BUILT_IN_NAMES, KEYWORDS};
use super::term::{Builtin, Term};
use super::typed::Typed;
use super::vocabulary::{Callable, Signature};
use crate::base::{Fix, MissingFile, Type, Value, accents};
use crate::expression::syntax::{Form, Syntax};
use crate::project::Kind;

/// One call, as written.
struct Written<'s> {
    name: &'s str,
    arguments: &'s [Syntax<'s>],
    name_bytes: Range<usize>,
    /// Its second argument has an `it`.
    is_search: bool,
    /// Its first argument may be `world`.
    takes_world: bool,
}

impl Compiler<'_> {
    pub(crate) fn call(
        &mut self,
        name: &str,
        arguments: &[Syntax<'_>],
        bytes: Range<usize>,
    ) -> Typed {
        let vocabulary = self.vocabulary;

        let declared = |form: &str| {
            let precondition = vocabulary.preconditions.get(form);
            let query = Signature::position(&vocabulary.queries, form);
            (precondition.is_some() || query.is_some()).then_some((precondition, query))
        };
        let (precondition, query) = accents::find(name, declared).unwrap_or_default();
        // A first value cannot ask the host, so there no query hides a function.
        let is_hidden = query.is_some() && !self.setting.is_first_value;
        let function = FUNCTIONS.iter().find(|function| function.name == name && !is_hidden);
        self.site += 1;
        let is_search =
            precondition.is_none() && function.is_some_and(|function| function.builtin.is_search());
        let call = Written {
            name,
            arguments,
            name_bytes: bytes.start..bytes.end.min(bytes.start + name.len()),
            is_search,
            takes_world: precondition.is_none()
                && function.is_some_and(|function| function.builtin == Builtin::Claims),
        };

        let asks_host =
            function.is_none_or(|function| function.builtin == Builtin::Distance || is_search);
        let is_known = precondition.is_some() || function.is_some() || query.is_some();
        match (precondition, function, query) {
            _ if self.setting.is_first_value && is_known && asks_host => {
                let finding =
                    self.error(call.name_bytes, format!("a first value cannot use `{name}`"));
                self.report(
                    finding.help("give the variable a plain value here, and set it in the spawn"),
                )
            }
            (Some(Some(callable)), ..) => self.precondition(&call, callable),
            (Some(None), ..) if function.is_none() || !self.setting.is_first_value => {
                self.give_up(&call)
            }
            (_, Some(function), _) => self.builtin(&call, function),
            (.., Some(index)) => self.query(&call, index as u32, &vocabulary.queries[index]),
            _ => self.unknown_function(&call),
        }
    }

    /// Still checks the arguments, which may have faults of their own.
    fn give_up(&mut self, call: &Written<'_>) -> Typed {
        self.types_of_arguments(call);
        Typed::UNKNOWN
    }

    fn types_of_arguments(&mut self, call: &Written<'_>) -> Vec<Ty> {
        let outer = self.searches.len();
        self.searches.push(Ty::Unknown);
        let types = call.arguments.iter().map(|argument| self.syntax(argument).ty).collect();
        self.searches.truncate(outer);
        types
    }

    fn unknown_function(&mut self, call: &Written<'_>) -> Typed {
        let (vocabulary, types) = (self.vocabulary, self.types_of_arguments(call));
        if !vocabulary.unread.contains(&Kind::Catalog) {
            let known = (FUNCTIONS.iter().map(|function| function.name))
                .chain(vocabulary.preconditions.keys().map(String::as_str))
                .chain(vocabulary.queries.iter().map(|query| query.name.as_str()));
            let message = format!("unknown function or precondition `{}`", call.name);
            let mut finding = self.error(call.name_bytes.clone(), message);
            if !self.setting.is_first_value {
                let (kind, params) =
                    (MissingFile::Precondition, params_for(call.arguments, &types));
                finding = finding.fix(Fix::Create { kind, name: call.name.to_owned(), params });
            }
            self.findings.push(finding.suggest(call.name, vocabulary.suggestions.among(known)));
        }
        Typed::UNKNOWN
    }

    fn arguments(
        &mut self,
        call: &Written<'_>,
        types: impl Iterator<Item = Type>,
        count: RangeInclusive<usize>,
        usage: impl FnOnce() -> String,
    ) -> Option<Vec<Term>> {
        self.count_arguments(call, count, usage)?;
        let terms = call.arguments.iter().zip(types).enumerate().map(|(position, (syntax, ty))| {
            match (position, &syntax.form) {
                (0, Form::Name("world")) if call.takes_world => Term::WholeWorld,
                (1, _) if call.is_search => self.with_it(Ty::Is(Type::Object), syntax, ty),
                _ => self.operand(syntax, ty),
            }
        });
        Some(terms.collect())
    }

    fn count_arguments(
        &mut self,
        call: &Written<'_>,
        count: RangeInclusive<usize>,
        usage: impl FnOnce() -> String,
    ) -> Option<()> {
        let given = call.arguments.len();
        if !count.contains(&given) {
            let wanted = match count.into_inner() {
                (1, 1) => "1 argument".to_owned(),
                (least, most) if least == most => format!("{least} arguments"),
                (least, most) => format!("{least} to {most} arguments"),
            };
            let message = format!("`{}` takes {wanted}, not {given}", call.name);
            let finding = self.error(call.name_bytes.clone(), message);
            self.findings.push(finding.help(format!("write `{}`", usage())));
            self.give_up(call);
            return None;
        }
        Some(())
    }

    fn precondition(&mut self, call: &Written<'_>, callable: &Callable) -> Typed {
        let (site, params) = (self.site, &callable.params);
        let usage = || usage(call.name, params.iter().map(|(name, _)| name.as_str()));
        let types = params.iter().map(|(_, ty)| *ty);
        let Some(arguments) = self.arguments(call, types, params.len()..=params.len(), usage)
        else {
            return Typed::UNKNOWN;
        };
        self.grow(callable.extent);
        self.uses.queries.extend(&callable.uses.queries);
        for (index, (variable, ..)) in &callable.uses.own {
            let mention = (*variable, self.address.clone(), call.name_bytes.clone());
            self.uses.own.entry(*index).or_insert(mention);
        }
        let (rule, ty) = (callable.rule.clone(), callable.rule.returns());
        Typed::new(Term::Precondition { rule, arguments: arguments.into(), site }, ty)
    }

    fn builtin(&mut self, call: &Written<'_>, function: &Function) -> Typed {
        let (site, vocabulary) = (self.site, self.vocabulary);
        let (types, count) =
            (function.inputs.iter().copied(), function.required..=function.inputs.len());
        if let Builtin::OnLists(on_lists) = function.builtin
            && function.inputs[0].item().is_some()
        {
            let counted = self.count_arguments(call, count, || function.usage.to_owned());
            return counted
                .map_or(Typed::UNKNOWN, |()| self.list_function(on_lists, call.arguments, site));
        }
        let Some(mut arguments) = self.arguments(call, types, count, || function.usage.to_owned())
        else {
            return Typed::UNKNOWN;
        };
        let mut is_declared = false;
        if function.builtin == Builtin::Active
            && let Form::Text(written) = &call.arguments[1].form
            && let Some(name) = accents::find(written, |form| vocabulary.behaviors.get(form))
        {
            arguments[1] = Term::Constant(self.uses.text(name).into());
            is_declared = true;
        }
        let constant =
            |term: &Term| if let Term::Constant(value) = term { *value } else { Value::None };
        match (function.builtin, &arguments[..]) {
            (Builtin::Event, _) if !self.setting.has_self => {
                let message = "`event` needs a `self` that hears it, and there is none here";
                return self.report(self.error(call.name_bytes.clone(), message));
            }
            (Builtin::Event, [event, seconds]) => {
                let seconds = constant(seconds).number().unwrap_or(f64::INFINITY);
                self.uses.remember_event(constant(event).text(), seconds);
            }
            (Builtin::Active, _)
                if !vocabulary.unread.contains(&Kind::Behavior) && !is_declared =>
            {
                self.doubt(
                    &call.arguments[1],
                    &vocabulary.behaviors,
                    "no behavior or alias is called",
                );
            }
            (Builtin::Jobs, [_, _]) if vocabulary.unread.is_empty() => {
                self.doubt(&call.arguments[1], &vocabulary.jobs, "no `Jobs` node accepts");
            }
            (Builtin::Claims, _) if vocabulary.unread.is_empty() => {
                self.doubt(&call.arguments[1], &vocabulary.claims, "no `Claim` has the name");
            }
            (Builtin::Playing, _) => self.uses.reads_assets = true,
            _ if call.is_search && !vocabulary.unread.contains(&Kind::Actor) => {
                self.doubt(&call.arguments[0], &vocabulary.tags, "no actor has the tag");
            }
            (Builtin::HasTag, _) if !vocabulary.unread.contains(&Kind::Actor) => {
                self.doubt(&call.arguments[1], &vocabulary.tags, "no actor has the tag");
            }
            _ => {}
        }
        let term = Term::Builtin { function: function.builtin, arguments: arguments.into(), site };
        Typed::new(term, function.returns)
    }

    /// Warns of a quoted name that can never match.
    fn doubt(
        &mut self,
        syntax: &Syntax<'_>,
        known: &std::collections::BTreeSet<String>,
        lack: &str,
    ) {
        if let Form::Text(name) = &syntax.form
            && !known.contains(name)
        {
            let finding = self.warning(syntax.bytes.clone(), format!("{lack} `{name}`"));
            self.findings.push(
                finding.suggest(name, self.vocabulary.suggestions.among(known).map(String::as_str)),
            );
        }
    }

    fn query(&mut self, call: &Written<'_>, index: u32, query: &Signature) -> Typed {
        let site = self.site;
        let required = query.defaults.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        let usage = || usage(call.name, query.inputs.iter().map(|input| input.name.as_str()));
        let (types, count) =
            (query.inputs.iter().map(|input| input.ty), required..=query.inputs.len());
        let Some(mut arguments) = self.arguments(call, types, count, usage) else {
            return Typed::UNKNOWN;
        };
        for (input, syntax) in query.inputs.iter().zip(call.arguments) {
            if input.name == "tag" && !self.vocabulary.unread.contains(&Kind::Actor) {
                self.doubt(syntax, &self.vocabulary.tags, "no actor has the tag");
            }
        }
        let left_out = query.defaults[arguments.len()..].iter().flatten();
        arguments.extend(left_out.map(|default| Term::Constant(*default)));
        self.uses.queries.insert(index);
        let returns = query.returns.unwrap_or_default();
        Typed::new(Term::Query { index, returns, arguments: arguments.into(), site }, returns)
    }
}

fn usage<'a>(name: &str, params: impl Iterator<Item = &'a str>) -> String {
    format!("{name}({})", params.collect::<Vec<_>>().join(", "))
}

/// Parameters that would take these arguments, each named after its argument if that has a name.
fn params_for(arguments: &[Syntax<'_>], types: &[Ty]) -> Vec<(String, Type)> {
    let is_free = |name: &str| {
        !KEYWORDS.contains(&name) && name != "it" && BUILT_IN_NAMES.iter().all(|it| it.name != name)
    };
    let mut taken = std::collections::BTreeSet::new();
    let params = arguments.iter().zip(types).enumerate().map(|(position, (argument, ty))| {
        let ty = ty.declares().unwrap_or_default();
        let name = match argument.form {
            Form::Name(name) | Form::Variable(_, name) if is_free(name) => name,
            _ if ty == Type::Object => "target",
            _ => "value",
        };
        (if taken.insert(name) { name.to_owned() } else { format!("{name}_{}", position + 1) }, ty)
    });
    params.collect()
}
