//! Puts a term and its value into words. It evaluates with the very code that thinking uses.

use super::term::{Arithmetic, Builtin, Comparison};
use super::{Args, Eval, FUNCTIONS, Scope, Term};
use crate::limits::deeper;
use crate::why::rounded;
use crate::{ObjectId, Symbol, Value, Why};

const ATOM: u8 = 8;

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
        Why::with_parts(text, parts)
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
            Term::Precondition { rule, arguments, site } => {
                let args: Args = arguments.iter().map(|term| self.value(term, scope)).collect();
                let inner = self.rule_scope(rule, &args, *site, scope);
                let stimulus =
                    rule.stimulus.iter().map(|term| (term, Scope { stimulus: None, ..inner }));
                let rules = rule.conditions.iter().map(|term| (term, inner));
                let is_moot = rule.stimulus.is_some() && inner.stimulus.is_none();
                let all = stimulus.chain(rules.filter(|_| !is_moot));
                parts.extend(all.map(|(term, scope)| {
                    deeper(|| self.explain(term, &scope)).after(format_args!("{}: ", rule.name))
                }));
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
        match self.shared.living(value) {
            Value::None => "none".to_owned(),
            Value::Number(number) => rounded(number).to_string(),
            Value::Bool(flag) => flag.to_string(),
            Value::Text(text) => format!(
                "'{}'",
                self.shared.text(self.program, text).unwrap_or("?").replace('\'', "''")
            ),
            Value::Point([x, y, 0.0]) => format!("point({}, {})", rounded(x), rounded(y)),
            Value::Point([x, y, z]) => {
                format!("point({}, {}, {})", rounded(x), rounded(y), rounded(z))
            }
            Value::Object(id) => self.senses.name(id).unwrap_or_else(|| {
                let name = |object: &crate::runtime::Object| {
                    format!("{}#{}", self.program.actor_name(object.actor), object.serial)
                };
                self.shared.object(id).map(name).unwrap_or_default()
            }),
        }
    }

    /// The expression that `term` came from, with only the brackets that it needs.
    pub(crate) fn spell(&self, term: &Term) -> String {
        self.spell_within(term, 0)
    }

    fn spell_within(&self, term: &Term, loosest: u8) -> String {
        let (text, binding) = deeper(|| self.spell_bare(term));
        if binding < loosest { format!("({text})") } else { text }
    }

    fn spell_bare(&self, term: &Term) -> (String, u8) {
        let vocabulary = &self.program.vocabulary;
        let infix = |sign: &str, binding: u8, [left, right]: &[Term; 2]| {
            (
                format!(
                    "{} {sign} {}",
                    self.spell_within(left, binding),
                    self.spell_within(right, binding + 1)
                ),
                binding,
            )
        };
        let call = |name: &str, arguments: &[Term]| {
            format!(
                "{name}({})",
                arguments.iter().map(|term| self.spell(term)).collect::<Vec<_>>().join(", ")
            )
        };
        let atom = match term {
            Term::Or(sides) | Term::FirstObject(sides) => return infix("or", 1, sides),
            Term::And(sides) | Term::LeftIfBoth(sides) | Term::RightIfBoth(sides) => {
                return infix("and", 2, sides);
            }
            Term::Not(inner) => match &**inner {
                Term::Equal(sides) => return infix("!=", 4, sides),
                _ => return (format!("not {}", self.spell_within(inner, 3)), 3),
            },
            Term::Equal(sides) => return infix("==", 4, sides),
            Term::Compare(Comparison::Less, sides) => return infix("<", 4, sides),
            Term::Compare(Comparison::AtMost, sides) => return infix("<=", 4, sides),
            Term::Compare(Comparison::Greater, sides) => return infix(">", 4, sides),
            Term::Compare(Comparison::AtLeast, sides) => return infix(">=", 4, sides),
            Term::Arithmetic(Arithmetic::Add, sides) => return infix("+", 5, sides),
            Term::Arithmetic(Arithmetic::Subtract, sides) => return infix("-", 5, sides),
            Term::Arithmetic(Arithmetic::Multiply, sides) => return infix("*", 6, sides),
            Term::Arithmetic(Arithmetic::Divide, sides) => return infix("/", 6, sides),
            Term::Negate(inner) => return (format!("-{}", self.spell_within(inner, 7)), 7),
            Term::Truth(inner) => return self.spell_bare(inner),
            Term::Constant(Value::Number(number)) => number.to_string(),
            Term::Constant(value) => self.describe(*value),
            Term::Me => "self".to_owned(),
            Term::Argument(_, name) | Term::Named(_, name) => name.to_string(),
            Term::Stimulus => "stimulus".to_owned(),
            Term::Elapsed => "elapsed".to_owned(),
            Term::Dt => "dt".to_owned(),
            Term::Time => "time".to_owned(),
            Term::Own(variable) => format!("self.{}", vocabulary.name_of(*variable)),
            Term::World(variable) => format!("world.{}", vocabulary.name_of(*variable)),
            Term::Of(owner, variable) => {
                format!("{}.{}", self.spell_within(owner, ATOM), vocabulary.name_of(*variable))
            }
            Term::Precondition { rule, arguments, .. } if arguments.is_empty() => rule.name.clone(),
            Term::Precondition { rule, arguments, .. } => call(&rule.name, arguments),
            Term::Builtin { function, arguments, .. } => call(
                FUNCTIONS
                    .iter()
                    .find(|known| known.builtin == *function)
                    .map_or("", |known| known.name),
                arguments,
            ),
            Term::Query { index, arguments, .. } => {
                let query = &vocabulary.queries[*index as usize];
                let is_written = |(term, default): (&Term, &Option<Value>)| !matches!(term, Term::Constant(value) if Some(*value) == *default);
                let written = arguments
                    .iter()
                    .zip(&query.defaults)
                    .rposition(is_written)
                    .map_or(0, |last| last + 1);
                call(&query.name, &arguments[..written])
            }
        };
        (atom, ATOM)
    }
}

/// Empty unless `term` is an operator.
fn operands(term: &Term) -> &[Term] {
    match term {
        Term::Truth(inner) | Term::Not(inner) | Term::Negate(inner) => std::slice::from_ref(inner),
        Term::LeftIfBoth(sides)
        | Term::RightIfBoth(sides)
        | Term::FirstObject(sides)
        | Term::And(sides)
        | Term::Or(sides)
        | Term::Equal(sides)
        | Term::Compare(_, sides)
        | Term::Arithmetic(_, sides) => &sides[..],
        _ => &[],
    }
}
