//! The two halves of `Set` and `Add`: which variable, and what value.

use super::compile::{Compiler, with_room_for};
use super::term::Term;
use super::typed::Ty;
use crate::base::{Address, Finding, Type, Variable};
use crate::expression::syntax::Form;
use crate::project::Expr;

#[derive(Debug)]
pub(crate) enum Owner {
    World,
    Object(Term),
}

/// A checked `Set` or `Add`. [`World::assign`](crate::World::assign) carries it out.
#[derive(Debug)]
pub struct Assignment {
    pub(crate) owner: Owner,
    pub(crate) variable: Variable,
    pub(crate) value: Term,
    pub(crate) adds: bool,
    /// Of its vocabulary.
    pub(crate) stamp: u64,
}

impl Compiler<'_> {
    /// Checks the `Set(target, value)` at `address`.
    pub fn set(&mut self, target: &Expr, value: &Expr, address: &Address) -> Option<Assignment> {
        with_room_for(&[target, value], || self.assignment(target, value, address, false))
    }

    /// Checks the `Add(target, amount)` at `address`.
    pub fn add(&mut self, target: &Expr, amount: &Expr, address: &Address) -> Option<Assignment> {
        with_room_for(&[target, amount], || self.assignment(target, amount, address, true))
    }

    fn assignment(
        &mut self,
        target: &Expr,
        value: &Expr,
        address: &Address,
        adds: bool,
    ) -> Option<Assignment> {
        let target = match adds {
            true => self.number_target(target, &address.index(0)),
            false => self.target(target, &address.index(0)),
        };
        let Some((owner, variable)) = target else {
            self.typed(value, &address.index(1));
            return None;
        };
        let value = self.term(value, &address.index(1), variable.ty);
        self.check_choice(self.vocabulary.name_of(variable), &value);
        Some(Assignment { owner, variable, value, adds, stamp: self.vocabulary.stamp() })
    }

    pub(crate) fn number_target(
        &mut self,
        target: &Expr,
        address: &Address,
    ) -> Option<(Owner, Variable)> {
        let (owner, variable) = self.target(target, address)?;
        if variable.ty != Type::Number {
            let message = format!("`{target}` is {}, and this needs a Number", Ty::Is(variable.ty));
            self.findings.push(Finding::error(address, message));
            return None;
        }
        Some((owner, variable))
    }

    fn target(&mut self, target: &Expr, address: &Address) -> Option<(Owner, Variable)> {
        let syntax = self.parse(target, address)?;
        if let Form::Variable(owner, name) = &syntax.form {
            let found = self.variable(owner, name, syntax.bytes.clone());
            return found.filter(|_| self.within_limits());
        }
        let help = match syntax.form {
            Form::Name(name) if self.vocabulary.variables.contains_key(name) => {
                format!("did you mean `self.{name}`?")
            }
            _ => "name its owner too, as in `self.health` or `world.alarm`".to_owned(),
        };
        self.findings.push(Finding::error(address, "only a variable can be written").help(help));
        None
    }
}
