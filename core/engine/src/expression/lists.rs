//! The types of lists, and of the functions that take any list.

use std::ops::Range;

use super::compile::Compiler;
use super::syntax::{Form, Syntax};
use super::term::{Builtin, OnLists, Term};
use super::typed::{Ty, Typed};
use crate::base::{List, Type, limits};

impl Compiler<'_> {
    pub(super) fn list(&mut self, items: &[Syntax<'_>]) -> Typed {
        if let [Syntax { form: Form::Name(name), .. }] = items
            && let Some(ty) = [Type::Object, Type::Point, Type::Number, Type::Text]
                .into_iter()
                .find(|ty| ty.to_string() == *name)
            && !self.is_declared(name)
        {
            return Typed::constant(List::EMPTY.into(), ty.list().unwrap_or(ty));
        }
        if let Some(extra) = items.get(limits::LIST_ITEMS) {
            return self.report(
                self.error(extra.bytes.clone(), "the list passes the limit of 1,024 items"),
            );
        }
        let (mut ty, mut terms) = (Ty::EmptyList, Vec::new());
        for item in items {
            let typed = self.syntax(item);
            match (typed.ty, ty) {
                (Ty::Nothing | Ty::Undeclared, _) | (_, Ty::Unknown) => {}
                (Ty::Unknown, _) => ty = Ty::Unknown,
                (Ty::Is(own), _) if let Some(list) = own.list().filter(|list| ty.fits(*list)) => {
                    ty = Ty::Is(list)
                }
                (own, _) => {
                    let finding =
                        self.error(item.bytes.clone(), format!("this list cannot hold {own}"));
                    ty = self
                        .report(
                            finding.help(
                                "a list holds objects, points, numbers or texts, of one type",
                            ),
                        )
                        .ty;
                }
            }
            terms.push(typed.term);
        }
        Typed { term: Term::List(terms.into()), ty }
    }

    /// The type of the items of the list at those bytes.
    pub(crate) fn item_type(&mut self, list: Ty, bytes: Range<usize>) -> Ty {
        match list {
            Ty::Is(ty) => ty.item().map_or_else(
                || self.report(self.error(bytes, format!("expected a list, found {list}"))).ty,
                Ty::Is,
            ),
            Ty::EmptyList | Ty::Nothing | Ty::Undeclared => Ty::Undeclared,
            Ty::Unknown => list,
        }
    }

    pub(super) fn item(&mut self, [list, index]: &[Syntax<'_>; 2]) -> Typed {
        let typed = self.syntax(list);
        let ty = self.item_type(typed.ty, list.bytes.clone());
        Typed { term: Term::Item(Box::new([typed.term, self.operand(index, Type::Number)])), ty }
    }

    pub(super) fn with_it(&mut self, it: Ty, syntax: &Syntax<'_>, wanted: Type) -> Term {
        self.searches.push(it);
        let term = self.operand(syntax, wanted);
        self.searches.pop();
        term
    }

    pub(super) fn list_function(
        &mut self,
        function: OnLists,
        arguments: &[Syntax<'_>],
        site: u32,
    ) -> Typed {
        let list = self.syntax(&arguments[0]);
        let item = self.item_type(list.ty, arguments[0].bytes.clone());
        let (second, ty) = match (function, item) {
            (OnLists::Contains, Ty::Is(item)) => {
                (Some(self.operand(&arguments[1], item)), Ty::Is(Type::Bool))
            }
            (OnLists::Contains, _) => (Some(self.syntax(&arguments[1]).term), Ty::Is(Type::Bool)),
            (OnLists::Filter, _) => (Some(self.with_it(item, &arguments[1], Type::Bool)), list.ty),
            (OnLists::Best, _) => (Some(self.with_it(item, &arguments[1], Type::Number)), item),
            (OnLists::Len | OnLists::Every | OnLists::Ring | OnLists::Grid, _) => {
                (None, Ty::Is(Type::Number))
            }
        };
        let arguments = [list.term].into_iter().chain(second).collect();
        Typed { term: Term::Builtin { function: Builtin::OnLists(function), arguments, site }, ty }
    }
}
