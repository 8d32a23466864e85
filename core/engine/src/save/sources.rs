//! Writes down what a program was made from, and makes it again.

use std::sync::Arc;

use super::wire;
use crate::base::Type;
use crate::check::{check, check_with_stand_ins};
use crate::program::Program;
use crate::project::{Catalog, CodeSpec, Expr, Input, Project, QuerySpec};

impl wire::Sources {
    pub(crate) fn of(program: &Program) -> Self {
        let (sources, host) = (&program.sources, &program.sources.host);
        let code = host.behaviors.iter().map(|spec| signature(&spec.name, &spec.inputs, None));
        let queries =
            host.queries.iter().map(|spec| signature(&spec.name, &spec.inputs, Some(spec.returns)));
        Self {
            files: sources
                .files
                .iter()
                .map(|file| (file.path().into(), file.text().into()))
                .collect(),
            host: code.chain(queries).collect(),
            with_stand_ins: sources.with_stand_ins,
        }
    }

    pub(crate) fn program(&self, declarations: &wire::Declarations) -> Option<Arc<Program>> {
        let ty = |name: &str| ron::from_str::<Type>(name).ok();
        let mut host = Catalog::default();
        let read = |signature: &wire::Signature| {
            let inputs = signature.inputs.iter().map(|(name, type_name, default)| {
                Some(Input {
                    default: default.clone().map(Expr),
                    ..Input::required(name, ty(type_name)?, "")
                })
            });
            inputs.collect::<Option<Vec<_>>>()
        };
        for event in &declarations.events {
            host.events.push(crate::project::EventSpec::new(&event.name, "", read(event)?));
        }
        for signature @ wire::Signature { name, returns, .. } in &self.host {
            let inputs = read(signature)?;
            let outputs = declarations
                .outputs
                .iter()
                .find(|it| it.name == *name)
                .map_or(Some(Vec::new()), read)?;
            match returns {
                Some(returns) => host.queries.push(QuerySpec::new(name, "", inputs, ty(returns)?)),
                None => host.behaviors.push(CodeSpec::new(name, "", inputs).with_outputs(outputs)),
            }
        }
        let project: Project = self.files.iter().map(|(path, text)| (&**path, &**text)).collect();
        let check = if self.with_stand_ins { check_with_stand_ins } else { check };
        check(&project, &host).into_program().ok()
    }
}

fn signature(name: &str, inputs: &[Input], returns: Option<Type>) -> wire::Signature {
    let inputs = inputs.iter().map(|input| {
        (input.name.clone(), input.ty.to_string(), input.default.clone().map(|expr| expr.0))
    });
    let returns = returns.map(|ty| ty.to_string());
    wire::Signature { name: name.to_owned(), inputs: inputs.collect(), returns }
}

impl wire::Declarations {
    pub(crate) fn of(program: &Program) -> Self {
        let host = &program.sources.host;
        let with_outputs = host.behaviors.iter().filter(|spec| !spec.outputs.is_empty());
        Self {
            outputs: with_outputs.map(|spec| signature(&spec.name, &spec.outputs, None)).collect(),
            events: host
                .events
                .iter()
                .map(|spec| signature(&spec.name, &spec.inputs, None))
                .collect(),
        }
    }
}
