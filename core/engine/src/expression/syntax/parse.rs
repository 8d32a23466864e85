//! Turns tokens into a syntax tree.

use std::ops::Range;

use super::binding::{AND, COMPARISON, MINUS, NOT, OR, PRODUCT, SUM};
use super::operator::{Arithmetic, Comparison, Infix, Prefix};
use super::token::{Spanned, Token, tokens};
use crate::base::{Address, EXPRESSION_DEPTH, Finding, deeper};

#[derive(Debug)]
pub(crate) struct Syntax<'a> {
    pub(crate) form: Form<'a>,
    pub(crate) bytes: Range<usize>,
    depth: usize,
}

#[derive(Debug)]
pub(crate) enum Form<'a> {
    Number(f64),
    Text(String),
    Name(&'a str),
    /// `owner.name`; the name is the tail of the bytes.
    Variable(Box<Syntax<'a>>, &'a str),
    /// `name(arguments)`; the name is the head of the bytes.
    Call(&'a str, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    /// `list[index]`.
    Item(Box<[Syntax<'a>; 2]>),
    /// `first if second else third`.
    Choice(Box<[Syntax<'a>; 3]>),
    Prefix(Prefix, Box<Syntax<'a>>),
    Infix(Infix, Box<[Syntax<'a>; 2]>),
}

pub(crate) fn parse<'a>(text: &'a str, address: &Address) -> Result<Syntax<'a>, Finding> {
    let mut parser = Parser { text, address, tokens: tokens(text, address)?, next: 0, depth: 0 };
    if parser.tokens.len() == 1 {
        return Err(Finding::error(address, "the expression is empty"));
    }
    let syntax = parser.expression(0)?;
    match parser.peek() {
        Token::End => Ok(syntax),
        Token::Sign(",") => {
            Err(parser.unexpected("an operator").help("a decimal takes a point: `1.5`"))
        }
        Token::Name(word) => Err(parser.unexpected("an operator").suggest(word, ["and", "or"])),
        _ => Err(parser.unexpected("an operator")),
    }
}

/// The names in `text` that stand alone or are called, each with whether it is called.
pub(crate) fn names_in(text: &str) -> Vec<(&str, bool)> {
    let tokens = tokens(text, &Address::TOP).unwrap_or_default();
    let is = |index: Option<usize>, sign| index.is_some_and(|at| tokens[at].0 == Token::Sign(sign));
    let names = tokens.iter().enumerate().filter_map(|(index, (token, _))| match token {
        Token::Name(name) if !is(index.checked_sub(1), ".") => {
            Some((*name, is(Some(index + 1), "(")))
        }
        _ => None,
    });
    names.collect()
}

/// The names in `text` that follow a dot.
pub(crate) fn variables_in(text: &str) -> Vec<&str> {
    let tokens = tokens(text, &Address::TOP).unwrap_or_default();
    let names = tokens.windows(2).filter_map(|pair| match (&pair[0].0, &pair[1].0) {
        (Token::Sign("."), Token::Name(name)) => Some(*name),
        _ => None,
    });
    names.collect()
}

struct Parser<'a, 'b> {
    text: &'a str,
    address: &'b Address,
    tokens: Vec<Spanned<'a>>,
    next: usize,
    depth: usize,
}

type Parsed<'a> = Result<Syntax<'a>, Finding>;

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn bytes(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, token: &Token<'_>) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn unexpected(&self, expected: &str) -> Finding {
        let found = match self.peek() {
            Token::End => "the end".to_owned(),
            _ => format!("`{}`", &self.text[self.bytes()]),
        };
        Finding::error(self.address, format!("expected {expected}, found {found}"))
            .within(self.bytes())
    }

    fn too_deep(&self) -> Finding {
        Finding::error(
            self.address,
            format!("the expression passes the limit of {EXPRESSION_DEPTH} levels"),
        )
    }

    /// Wraps up what began at `start` and ended with the previous token.
    fn finish(&self, start: usize, form: Form<'a>) -> Parsed<'a> {
        let below = match &form {
            Form::Variable(inner, _) | Form::Prefix(_, inner) => inner.depth,
            Form::Call(_, inner) | Form::List(inner) => {
                inner.iter().map(|part| part.depth).max().unwrap_or(0)
            }
            Form::Choice(parts) => parts.iter().map(|part| part.depth).max().unwrap_or(0),
            Form::Infix(_, sides) | Form::Item(sides) => sides[0].depth.max(sides[1].depth),
            _ => 0,
        };
        if below >= EXPRESSION_DEPTH {
            return Err(self.too_deep());
        }
        Ok(Syntax { form, bytes: start..self.tokens[self.next - 1].1.end, depth: below + 1 })
    }

    fn infix(&self) -> Option<(Infix, u8)> {
        Some(match *self.peek() {
            Token::Name("or") => (Infix::Or, OR),
            Token::Name("and") => (Infix::And, AND),
            Token::Sign("==") => (Infix::Equal, COMPARISON),
            Token::Sign("!=") => (Infix::Unequal, COMPARISON),
            Token::Sign("<") => (Infix::Compare(Comparison::Less), COMPARISON),
            Token::Sign("<=") => (Infix::Compare(Comparison::AtMost), COMPARISON),
            Token::Sign(">") => (Infix::Compare(Comparison::Greater), COMPARISON),
            Token::Sign(">=") => (Infix::Compare(Comparison::AtLeast), COMPARISON),
            Token::Sign("+") => (Infix::Arithmetic(Arithmetic::Add), SUM),
            Token::Sign("-") => (Infix::Arithmetic(Arithmetic::Subtract), SUM),
            Token::Sign("*") => (Infix::Arithmetic(Arithmetic::Multiply), PRODUCT),
            Token::Sign("/") => (Infix::Arithmetic(Arithmetic::Divide), PRODUCT),
            _ => return None,
        })
    }

    /// Reads operators that bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8) -> Parsed<'a> {
        self.depth += 1;
        if self.depth > EXPRESSION_DEPTH {
            return Err(self.too_deep());
        }
        let start = self.bytes().start;
        let mut left = deeper(|| self.prefixed(loosest))?;
        while let Some((sign, binding)) = self.infix().filter(|(_, binding)| *binding >= loosest) {
            self.next += 1;
            let right = self.expression(binding + 1)?;
            left = self.finish(start, Form::Infix(sign, Box::new([left, right])))?;
            if binding == COMPARISON && matches!(self.infix(), Some((_, COMPARISON))) {
                let finding = Finding::error(self.address, "comparisons do not chain");
                return Err(finding.within(self.bytes()).help("write `a < b and b < c`"));
            }
        }
        // No name can follow a value, so `if` and `else` stay free as names.
        if loosest == 0 && self.eat(&Token::Name("if")) {
            let condition = self.expression(OR)?;
            if !self.eat(&Token::Name("else")) {
                return Err(self.unexpected("`else`").help("write `a if condition else b`"));
            }
            let otherwise = deeper(|| self.expression(0))?;
            left = self.finish(start, Form::Choice(Box::new([left, condition, otherwise])))?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn prefixed(&mut self, loosest: u8) -> Parsed<'a> {
        let start = self.bytes().start;
        for (token, sign, binding) in
            [(Token::Name("not"), Prefix::Not, NOT), (Token::Sign("-"), Prefix::Minus, MINUS)]
        {
            if binding >= loosest && self.eat(&token) {
                let operand = self.expression(binding)?;
                return self.finish(start, Form::Prefix(sign, Box::new(operand)));
            }
        }
        let mut syntax = self.primary()?;
        loop {
            if self.eat(&Token::Sign("[")) {
                let index = self.expression(0)?;
                if !self.eat(&Token::Sign("]")) {
                    return Err(self.unexpected("`]`"));
                }
                syntax = self.finish(start, Form::Item(Box::new([syntax, index])))?;
                continue;
            }
            if !self.eat(&Token::Sign(".")) {
                break;
            }
            let Token::Name(name) = *self.peek() else {
                return Err(self.unexpected("a variable's name"));
            };
            self.next += 1;
            syntax = self.finish(start, Form::Variable(Box::new(syntax), name))?;
        }
        Ok(syntax)
    }

    fn primary(&mut self) -> Parsed<'a> {
        let start = self.bytes().start;
        let form = match self.peek().clone() {
            Token::Number(number) => Form::Number(number),
            Token::Text(text) => Form::Text(text),
            Token::Name("not") => return Err(self.unexpected("a value").help("write `(not ...)`")),
            Token::Name(name) if name != "and" && name != "or" => Form::Name(name),
            Token::Sign("[") => {
                self.next += 1;
                let items = self.arguments("]")?;
                return self.finish(start, Form::List(items));
            }
            Token::Sign("(") => {
                self.next += 1;
                let inner = self.expression(0)?;
                return if self.eat(&Token::Sign(")")) {
                    Ok(inner)
                } else {
                    Err(self.unexpected("`)`"))
                };
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        match form {
            Form::Name(name) if self.eat(&Token::Sign("(")) => {
                let arguments = self.arguments(")")?;
                self.finish(start, Form::Call(name, arguments))
            }
            form => self.finish(start, form),
        }
    }

    fn arguments(&mut self, close: &'static str) -> Result<Vec<Syntax<'a>>, Finding> {
        let mut arguments = Vec::new();
        while !self.eat(&Token::Sign(close)) {
            if !arguments.is_empty() && !self.eat(&Token::Sign(",")) {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
            arguments.push(self.expression(0)?);
        }
        Ok(arguments)
    }
}
