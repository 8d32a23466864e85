//! Puts a term and its value into words. It evaluates with the very code that thinking uses.

use super::evaluator::{Args, Eval, Scope};
use crate::base::{Mention, ObjectId, Subject, Symbol, Value, Why, deeper, rounded};
use crate::expression::{Builtin, Rule, Term};

impl Eval<'_> {
    /// As in "`self.health < 30` is false: health is 100". Preconditions unfold into their rules.
    pub(crate) fn explain(&self, term: &Term, scope: &Scope<'_>) -> Why {
        let term = if let Term::Truth(inner) = term { inner } else { term };
        let (mut seen, mut parts) = (Vec::new(), Vec::new());
        self.gather(term, scope, &mut seen, &mut parts);
        let mut text =
            format!("`{}` is {}", self.spell(term), self.describe(self.value(term, scope)));
        if !seen.is_empty() && !operands(term).is_empty() {
            text = format!("{text}: {}", seen.join(", "));
        }
        Why::with_parts(text, parts).mentioning(|| self.mentions(term, scope))
    }

    /// The object and the name in each `active(...)` that the operators of `term` work on.
    pub(crate) fn activity_asked(&self, term: &Term, scope: &Scope<'_>) -> Vec<(ObjectId, Symbol)> {
        if let Term::Builtin { function: Builtin::Active, arguments, .. } = term {
            return Vec::from_iter(
                self.value(&arguments[0], scope)
                    .object()
                    .zip(self.value(&arguments[1], scope).text()),
            );
        }
        operands(term)
            .iter()
            .flat_map(|operand| deeper(|| self.activity_asked(operand, scope)))
            .collect()
    }

    /// Notes the values that the operators of `term` work on.
    fn gather(&self, term: &Term, scope: &Scope<'_>, seen: &mut Vec<String>, parts: &mut Vec<Why>) {
        match term {
            Term::Constant(_) | Term::Me => return,
            Term::Precondition { rule, arguments, site } if let Some(pick) = &rule.pick => {
                let args: Args = arguments.iter().map(|term| self.value(term, scope)).collect();
                let inner = self.rule_scope(rule, &args, *site, scope);
                let why = deeper(|| self.explain_pick(rule, pick, &inner));
                let why = why.after(format_args!("{}: ", rule.name));
                parts.push(why.mentioning(|| [Mention::of_precondition(rule)]));
            }
            Term::Precondition { rule, arguments, site } => {
                let args: Args = arguments.iter().map(|term| self.value(term, scope)).collect();
                let inner = self.rule_scope(rule, &args, *site, scope);
                let stimulus =
                    rule.stimulus.iter().map(|term| (term, Scope { stimulus: None, ..inner }));
                let rules = rule.conditions.iter().map(|term| (term, inner));
                let is_moot = rule.stimulus.is_some() && inner.stimulus.is_none();
                let all = stimulus.chain(rules.filter(|_| !is_moot));
                let earlier = parts.len();
                for (term, scope) in all {
                    let why = deeper(|| self.explain(term, &scope));
                    let why = why.after(format_args!("{}: ", rule.name));
                    let why = why.mentioning(|| [Mention::of_precondition(rule)]);
                    // An expression may name one precondition twice.
                    if !parts[..earlier].contains(&why) {
                        parts.push(why);
                    }
                }
            }
            _ if !operands(term).is_empty() => {
                return operands(term)
                    .iter()
                    .for_each(|operand| deeper(|| self.gather(operand, scope, seen, parts)));
            }
            _ => {}
        }
        let name = match term {
            Term::Own(variable) => self.program.vocabulary.name_of(*variable).to_owned(),
            _ => self.spell(term),
        };
        let value = self.describe(self.value(term, scope));
        let fact = format!("{name} is {value}");
        if name != value && !seen.contains(&fact) {
            seen.push(fact);
        }
    }

    /// A value as an expression would spell it, with numbers rounded.
    pub(crate) fn describe(&self, value: Value) -> String {
        match self.world_state.living(value) {
            Value::None => "none".to_owned(),
            Value::Number(number) => rounded(number).to_string(),
            Value::List(_) => {
                const MOST_SHOWN: usize = 16;
                let item = |item: Value| {
                    if item.list().is_some() { "[…]".to_owned() } else { self.describe(item) }
                };
                let more = self
                    .items(value)
                    .count()
                    .checked_sub(MOST_SHOWN + 1)
                    .map(|more| format!("… {} more", more + 1));
                format!(
                    "[{}]",
                    Vec::from_iter(self.items(value).take(MOST_SHOWN).map(item).chain(more))
                        .join(", ")
                )
            }
            Value::Bool(flag) => flag.to_string(),
            Value::Text(text) => format!(
                "'{}'",
                self.world_state.text(self.program, text).unwrap_or("?").replace('\'', "''")
            ),
            Value::Point([x, y, 0.0]) => format!("point({}, {})", rounded(x), rounded(y)),
            Value::Point([x, y, z]) => {
                format!("point({}, {}, {})", rounded(x), rounded(y), rounded(z))
            }
            Value::Object(id) => self.host_access.name(id).unwrap_or_else(|| {
                let name = |object: &crate::runtime::state::Object| {
                    format!("{}#{}", self.program.actor_name(object.actor), object.serial)
                };
                self.world_state.object(id).map(name).unwrap_or_default()
            }),
        }
    }
}

/// Empty unless `term` is an operator.
fn operands(term: &Term) -> &[Term] {
    match term {
        Term::Of(..)
        | Term::Item(_)
        | Term::Builtin { .. }
        | Term::Precondition { .. }
        | Term::Query { .. } => &[],
        _ => term.parts(),
    }
}

impl Mention {
    pub(super) fn of_precondition(rule: &Rule) -> Self {
        Self { words: rule.name.clone(), subject: Subject::Precondition(rule.name.clone()) }
    }
}

/// What the words of an explanation stand for, so that a debugger can lead there.
impl Eval<'_> {
    /// The names and values in the line that [`explain`](Self::explain) makes of `term`.
    pub(crate) fn mentions(&self, term: &Term, scope: &Scope<'_>) -> Vec<Mention> {
        let mut found = Vec::new();
        self.mention(term, scope, true, &mut found);
        found
    }

    /// The line gives the value of a term that `is_shown`. Any other is inside a call.
    fn mention(&self, term: &Term, scope: &Scope<'_>, is_shown: bool, found: &mut Vec<Mention>) {
        let variable = |owner, variable| {
            let value = self.describe(self.value(term, scope));
            Subject::Variable { owner, variable, value }
        };
        let subject = match term {
            Term::Own(it) => self.me.map(|me| variable(Some(me.id), *it)),
            Term::World(it) => Some(variable(None, *it)),
            // Inside a call, a name may be the call's own item, which `scope` does not have.
            Term::Of(owner, it) if is_shown || !may_read_an_item(owner, scope) => {
                self.value(owner, scope).object().map(|owner| variable(Some(owner), *it))
            }
            Term::Argument(index, _) if *index >= scope.args.len() => None,
            Term::Argument(_, name) | Term::Local(_, name) => {
                Some(Subject::Local(name.to_string()))
            }
            Term::Builtin { function: Builtin::Event, arguments, .. } => match arguments[0] {
                Term::Constant(Value::Text(event)) => Some(Subject::Event(event)),
                _ => None,
            },
            Term::Precondition { rule, .. } => {
                found.push(Mention::of_precondition(rule));
                None
            }
            _ => None,
        };
        let is_operator = !operands(term).is_empty();
        let value = (is_shown && !is_operator).then(|| self.value(term, scope));
        let object = value.and_then(|it| self.world_state.living(it).object());
        if let Some(subject) = subject {
            let spelt = self.spell(term);
            if let Subject::Variable { variable, value, .. } = &subject
                && is_shown
            {
                let is_own = matches!(term, Term::Own(_));
                let name = if is_own { self.program.vocabulary.name_of(*variable) } else { &spelt };
                let words =
                    if object.is_some() { name.to_owned() } else { format!("{name} is {value}") };
                found.push(Mention { words, subject: subject.clone() });
            }
            found.push(Mention { words: spelt, subject });
        }
        found.extend(
            object.map(|id| Mention {
                words: self.describe(id.into()),
                subject: Subject::Object(id),
            }),
        );
        for part in term.parts() {
            deeper(|| self.mention(part, scope, is_shown && is_operator, found));
        }
    }
}

fn may_read_an_item(term: &Term, scope: &Scope<'_>) -> bool {
    match term {
        Term::Local(..) | Term::Field { .. } => true,
        // The `it` of a search comes after the arguments.
        Term::Argument(index, _) => *index >= scope.args.len(),
        _ => term.parts().iter().any(|part| deeper(|| may_read_an_item(part, scope))),
    }
}
