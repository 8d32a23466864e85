//! Checks a `Code` node against its declaration.

use super::builder::Builder;
use super::template::{Form, Template};
use super::{arguments, stand_ins};
use crate::base::{Address, Finding, accents};
use crate::expression::{Signature, Term};
use crate::program::{Idle, Kind};
use crate::project;

impl Builder<'_> {
    pub(crate) fn code(&mut self, code: &project::Code, address: Address) -> Template {
        self.compiler.uses.text(&code.name);
        let form = match self.inputs(code, &address) {
            Some((index, inputs)) => {
                let (vocabulary, wanted) =
                    (self.compiler.vocabulary, self.wanted(&code.into, &address));
                let outputs = Vec::from_iter(
                    vocabulary.code[index]
                        .outputs
                        .iter()
                        .map(|it| (&*it.name, crate::expression::Ty::Is(it.ty))),
                );
                let into = super::data::bind_into(
                    &wanted,
                    &outputs,
                    [&code.name, "output"],
                    &address,
                    &mut self.compiler.findings,
                );
                stand_ins::form(
                    crate::program::Code { index, inputs: Default::default(), into },
                    inputs,
                    vocabulary,
                )
            }
            None => Form::Plain(Kind::Idle(Idle)),
        };
        Template::new(form, address, &code.name, Vec::new())
    }

    /// The index of its declaration, and each input with whether it is required.
    fn inputs(
        &mut self,
        code: &project::Code,
        address: &Address,
    ) -> Option<(usize, Vec<(Term, bool)>)> {
        let (vocabulary, name) = (self.compiler.vocabulary, &code.name);
        let in_any_form = || vocabulary.code.iter().position(|it| accents::same(&it.name, name));
        let Some(index) = Signature::position(&vocabulary.code, name).or_else(in_any_form) else {
            if !vocabulary.unread.contains(&project::Kind::Catalog) {
                let known = vocabulary.code.iter().map(|signature| signature.name.as_str());
                let finding = Finding::error(
                    &address.field("name"),
                    format!("unknown code behavior `{name}`"),
                );
                self.report(
                    finding
                        .help("a `.catalog` file declares those of your game")
                        .suggest(name, known),
                );
            }
            self.arguments(&code.with, address);
            return None;
        };
        let signature = &vocabulary.code[index];
        let known = || signature.inputs.iter().map(|input| input.name.as_str());
        let unknown: Vec<_> = code
            .with
            .keys()
            .filter(|key| known().all(|input| !accents::same(input, key)))
            .collect();
        for key in &unknown {
            let finding = Finding::error(
                &address.field("with").key(key),
                format!("`{name}` has no input `{key}`"),
            );
            let help = format!("its inputs are: {}", known().collect::<Vec<_>>().join(", "));
            self.report(finding.on_key().help(help).suggest(key, known()));
        }
        let inputs = signature.inputs.iter().zip(&signature.defaults).map(|(input, default)| {
            let term = match (code.with.find(&input.name), default) {
                (Some((key, expr)), _) => {
                    self.compiler.term(expr, &address.field("with").key(key), input.ty)
                }
                (None, Some(default)) => Term::Constant(*default),
                (None, None) => {
                    if unknown.is_empty() {
                        self.report(arguments::missing(address, name, &input.name, input.ty));
                    }
                    Term::NONE
                }
            };
            (term, default.is_none())
        });
        Some((index, inputs.collect()))
    }
}
