//! What an editor is told agrees with the check.

#![cfg(feature = "tooling")]

use greenroom_engine::analysis::{self, ActorAliases, Completer, HostNames, Index};
use greenroom_engine::project::{Catalog, Kind};
use greenroom_engine::{Address, Project, check};

fn project() -> Project {
    Project::from_iter([
        ("greenroom.ron", "Project(format: 1)"),
        ("game.catalog", r#"Catalog(queries: [Query(name: "abs", note: "Ours.", returns: Bool)])"#),
        ("early.aliases", r#"Aliases(map: {"caf\u{e9}": "nap", "rest": "nap"})"#),
        ("late.aliases", r#"Aliases(map: {"rest": None})"#),
        (
            "cat.actor",
            r#"Actor(vars: {"age": 1}, aliases: ["early", "late"], overrides: {"hunt": "nap"}, offers: [Offer(need: "x", alias: "nap")])"#,
        ),
        (
            "nap.behavior",
            r#"Behavior(params: {"provider": Object, "bed": Place}, run: Behavior(when: ["event('dusk')"], run: Wait("no such thing")))"#,
        ),
    ])
}

fn suggestions(path: &str, address: &Address, source: &str) -> Vec<String> {
    let (project, index) = (project(), Index::default());
    let checked = check(&project, &Catalog::default());
    let (vocabulary, host) =
        (checked.vocabulary(), HostNames { in_query: |_| None, in_input: |_, _| None });
    let scope = analysis::scope_at(vocabulary, path, address);
    let completer = Completer { project: &project, vocabulary, index: &index, host, scope };
    completer.complete(source, source.len()).1.into_iter().map(|it| it.text).collect()
}

#[test]
fn a_name_is_suggested_where_it_has_a_value_even_in_a_file_with_errors() {
    let (top, inner) = (Address::TOP, Address::TOP.field("run"));
    for (path, address, typed, name, is_known) in [
        ("nap.behavior", top.field("when"), "", "bed", true),
        ("nap.behavior", top.field("when"), "", "elapsed", false),
        ("nap.behavior", top.field("timeout"), "", "elapsed", true),
        ("nap.behavior", inner.field("when").index(0), "", "stimulus", false),
        ("nap.behavior", inner.field("run"), "", "stimulus", true),
        ("nap.behavior", top.clone(), "i", "it", false),
        ("nap.behavior", top.clone(), "find('x', max(1, i", "it", true),
        ("nap.behavior", top.clone(), "find('x', true, i", "it", false),
        ("nap.behavior", top.clone(), "ab", "abs()", true),
        ("nap.behavior", top.clone(), "ab", "abs(", false),
        ("cat.actor", top.field("offers").index(0).field("score"), "", "provider", true),
        ("cat.actor", top.field("vars").key("age"), "", "provider", false),
        ("cat.actor", top.field("vars").key("age"), "", "distance(", false),
        ("cat.actor", top.field("vars").key("age"), "self.", "age", true),
    ] {
        assert_eq!(
            suggestions(path, &address, typed).contains(&name.to_owned()),
            is_known,
            "{name} at {address:?}"
        );
    }
}

#[test]
fn an_alias_means_what_the_check_makes_of_it() {
    let project = project();
    let aliases = ActorAliases::new(&project, project.find(Kind::Actor, "cat").unwrap()).unwrap();
    let meaning = |alias| {
        let meaning = aliases.meaning(alias);
        (meaning.stem, meaning.decided_by.map(|file| file.name()))
    };
    assert_eq!(meaning("rest"), (None, Some("late")));
    assert_eq!(meaning("cafe\u{301}"), (Some("nap"), Some("early")));
    assert_eq!(meaning("hunt"), (Some("nap"), Some("cat")));
    assert_eq!(meaning("nap"), (Some("nap"), None));
}
