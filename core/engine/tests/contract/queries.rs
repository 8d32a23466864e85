//! A game's query keeps its meaning when the engine gains a function of that name.

use greenroom_engine::project::{Input, QuerySpec};
use greenroom_engine::{Project, Registry, Save, Settings, Type, Value, World};

use crate::host::Plane;

fn world_with(query: &str) -> (World<Plane>, Registry<Plane>) {
    let mut registry = Registry::new();
    let spec = QuerySpec::new(query, "", [Input::required("text", Type::Text, "")], Type::Number);
    registry.query(spec, |_| 7.0.into());
    let actor =
        format!(r#"Actor(vars: {{"n": "abs(-1)"}}, run: Do([Add("self.n", "{query}('x')")]))"#);
    let project =
        Project::from_iter([("greenroom.ron", "Project(format: 1)"), ("cat.actor", &actor)]);
    (World::load(&project, &registry, Settings::new(10)).unwrap(), registry)
}

#[test]
fn a_query_hides_any_built_in_function_also_in_a_save_game() {
    let plane = Plane::default();
    for function in greenroom_engine::FUNCTIONS {
        let (mut world, _) = world_with(function.name);
        let cat = world.spawn(world.program().actor("cat").unwrap());
        let n = world.program().variable("n").unwrap();
        world.tick(&plane);
        assert_eq!(world.get(cat, n), Value::Number(8.0), "{}", function.name);

        // Other files, so that those in the save are checked again.
        let (mut patched, registry) = world_with("renamed");
        patched.restore(&plane, &Save::read(&world.save(&plane, &[])).unwrap(), &registry).unwrap();
        assert_eq!(patched.get(cat, n), Value::Number(8.0), "{}", function.name);
    }
}
