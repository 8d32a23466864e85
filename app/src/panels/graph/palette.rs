//! The nodes that can be added, each ready to run as far as can be guessed.

use greenroom_engine::Type;
use greenroom_engine::project::{
    Code, CodeSpec, Content, Expr, Jobs, Kind, Map, Node, Repeat, Satisfy, States, Use,
};

use crate::document::names::Sort;
use crate::document::sheet::Sheet;
use crate::document::{Document, stem};
use crate::panels::kinds;
use crate::widgets::Row;
use crate::widgets::picker::Choice;
use crate::widgets::theme::Colors;

/// The kinds of node that hold a list, and so can stand in for each other.
pub(crate) fn lists() -> [Node; 5] {
    [Node::Prioritized, Node::Sequential, Node::Selector, Node::Random, Node::Acts]
        .map(|list| list(Vec::new()))
}

/// One of each kind of node that names nothing else.
pub(crate) fn built_in() -> impl Iterator<Item = Node> {
    let others = [
        Node::States(States::default()),
        Node::Repeat(Repeat::default()),
        Node::Check("true".into()),
        Node::Do(Vec::new()),
        Node::Wait("1".into()),
        Node::Idle,
        Node::Jobs(Jobs::default()),
        Node::Satisfy(Satisfy::default()),
        Node::Transfer(Vec::new()),
    ];
    [Node::Behavior(Box::default())].into_iter().chain(lists()).chain(others)
}

pub(crate) fn choices(document: &Document, sheet: &Sheet, colors: &Colors) -> Vec<Choice<Node>> {
    let choice = |node: Node, label: Option<&str>, group: &str, help: &str| {
        let kind = kinds::of_node(&node);
        let row = Row::new(kind.glyph, (kind.tint)(colors), label.unwrap_or(kind.name));
        let help = if help.is_empty() { kind.help } else { help };
        Choice::new(Row { trailing: group.to_owned(), ..row }, help, node)
    };
    let mut all: Vec<_> = built_in().map(|node| choice(node, None, "", "")).collect();
    for spec in &document.catalog().behaviors {
        all.push(choice(Node::Code(code_of(sheet, spec)), Some(&spec.name), "code", &spec.note));
    }
    for alias in aliases(document)
        .into_iter()
        .filter(|alias| sheet.actor.is_some() || *alias != sheet.name())
    {
        let (group, note) = match document.find(Kind::Behavior, alias).map(|it| it.content()) {
            Some(Some(Content::Behavior(top))) => ("behavior", top.note.as_str()),
            _ => ("alias", ""),
        };
        all.push(choice(use_of(document, sheet, alias), Some(alias), group, note));
    }
    all
}

/// Every name that a `Use` can ask for.
pub(crate) fn aliases(document: &Document) -> Vec<&str> {
    let mut names = document.names_of(Kind::Behavior);
    names.extend(
        [Sort::AliasKey, Sort::Alias].into_iter().flat_map(|sort| document.index().names(sort)),
    );
    names.sort_unstable();
    names.dedup();
    names
}

/// The parameters of all the files that an alias may mean.
pub(crate) fn params_of(document: &Document, alias: &str) -> Map<Type> {
    let mut all = Map::default();
    for name in document.index().meanings(alias) {
        if let Some(Content::Behavior(top)) =
            document.find(Kind::Behavior, name).and_then(|it| it.content())
        {
            top.params.iter().for_each(|(param, ty)| all.insert(param, *ty));
        }
    }
    all
}

pub(crate) fn use_of(document: &Document, sheet: &Sheet, alias: &str) -> Node {
    let mut call = Use::default();
    alias.clone_into(&mut call.alias);
    for (param, ty) in params_of(document, alias).iter() {
        call.with.insert(param, guess(sheet, param, *ty));
    }
    Node::Use(call)
}

pub(crate) fn code_of(sheet: &Sheet, spec: &CodeSpec) -> Code {
    let mut code = Code::default();
    code.name.clone_from(&spec.name);
    for input in spec.inputs.iter().filter(|input| input.default.is_none()) {
        code.with.insert(&input.name, guess(sheet, &input.name, input.ty));
    }
    code
}

/// A call of the precondition at `path`.
pub(crate) fn call_of(document: &Document, sheet: &Sheet, path: &str) -> String {
    match document.project().file(path).and_then(|file| file.content()) {
        Some(Content::Precondition(test)) if !test.params.is_empty() => {
            let arguments: Vec<_> =
                test.params.iter().map(|(name, ty)| guess(sheet, name, *ty).0).collect();
            format!("{}({})", stem(path), arguments.join(", "))
        }
        _ => stem(path).to_owned(),
    }
}

/// A likely argument: a parameter of this file if one fits, else a plain value of the type.
fn guess(sheet: &Sheet, name: &str, ty: Type) -> Expr {
    let is_object = matches!(ty, Type::Object | Type::Place);
    let fits =
        |(param, given): &(&str, &Type)| *param == name || is_object && **given == Type::Object;
    let params = sheet.top().into_iter().flat_map(|top| top.params.iter());
    let own = params.filter(fits).min_by_key(|(param, _)| *param != name).map(|(param, _)| param);
    let plain = match ty {
        Type::Number => "1",
        Type::Bool => "true",
        Type::Text => "''",
        Type::Point => "point(0, 0)",
        _ => "stimulus",
    };
    own.unwrap_or(plain).into()
}
