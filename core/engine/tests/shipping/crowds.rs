//! What a game offers or uses to make a crowd fast, none of which may change a result.

use std::sync::Mutex;

use greenroom_engine::{
    ActorId, Host, ObjectId, Place, Registry, Settings, Value, World, WriteFault,
};

use crate::fixture::project;

/// Its objects stand in a row, a metre apart.
#[derive(Default)]
struct Row {
    objects: Vec<(ObjectId, ActorId)>,
    /// The actors for which it answers `objects_of_near`.
    indexed: Vec<ActorId>,
    answers_for_all: bool,
    prepared: Mutex<Vec<ObjectId>>,
}

impl Row {
    /// With a few who are too far, as a grid would give.
    fn around(&self, center: ObjectId, radius: f64) -> impl Iterator<Item = &(ObjectId, ActorId)> {
        let is_near =
            move |id: ObjectId| id.index().abs_diff(center.index()) as f64 <= radius + 5.0;
        self.objects.iter().rev().filter(move |(id, _)| is_near(*id))
    }
}

impl Host for Row {
    type Command = ();

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let (Place::Object(from), Place::Object(to)) = (from, to) else { return None };
        Some(from.index().abs_diff(to.index()) as f64)
    }

    fn objects_of_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        let answers = self.indexed.contains(&actor);
        let near = self.around(center, radius).filter(|(_, its)| answers && *its == actor);
        near.for_each(|(id, _)| visit(*id));
        answers
    }

    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        let near = self.around(center, radius).filter(|_| self.answers_for_all);
        near.for_each(|(id, _)| visit(*id));
        self.answers_for_all
    }

    fn prepare_for(&self, agent: ObjectId) {
        self.prepared.lock().unwrap().push(agent);
    }
}

const FRUIT: [&str; 3] = ["apple", "pear", "plum"];

/// A picker, and then 150 fruit of the three kinds in turn.
fn orchard() -> (World<Row>, Row) {
    let picker = r#"Actor(vars: {"seen": 0, "weight": 70, "ripe": true}, run: Do([Set("self.seen", "how_many('fruit', true, 120)")]))"#;
    let data = project(&[
        ("picker.actor", picker),
        ("apple.actor", r#"Actor(tags: ["fruit"], vars: {"weight": 2})"#),
        ("pear.actor", r#"Actor(tags: ["fruit"], vars: {"ripe": false, "weight": 3})"#),
        ("plum.actor", r#"Actor(tags: ["fruit"])"#),
    ]);
    let mut world = World::load(&data, &Registry::new(), Settings::new(1)).unwrap();
    let names = ["picker"].into_iter().chain(FRUIT.into_iter().cycle().take(150));
    let spawn = |name| {
        let actor = world.program().actor(name).unwrap();
        (world.spawn(actor), actor)
    };
    let objects = names.map(spawn).collect();
    (world, Row { objects, ..Row::default() })
}

#[test]
fn a_search_finds_each_object_once_whichever_calls_the_host_refuses() {
    for choice in 0..16 {
        let (mut world, mut row) = orchard();
        let indexed = (0..3).filter(|kind| choice & 1 << kind != 0).map(|kind| FRUIT[kind]);
        row.indexed = indexed.map(|name| world.program().actor(name).unwrap()).collect();
        row.answers_for_all = choice >= 8;
        world.tick(&row);
        let seen = world.get(row.objects[0].0, world.program().variable("seen").unwrap());
        assert_eq!(seen.number(), Some(120.0), "{choice:04b}");
    }
}

#[test]
fn the_host_is_told_only_of_those_who_think() {
    let (mut world, row) = orchard();
    let picker = row.objects[0].0;
    world.set_think_every(picker, 3);
    (0..6).for_each(|_| _ = world.tick(&row));
    assert_eq!(*row.prepared.lock().unwrap(), [picker; 2]);
}

#[test]
fn rows_hold_the_numbers_that_each_living_object_has() {
    let (mut world, row) = orchard();
    let id = |position: usize| row.objects[position].0;
    world.remove(&row, id(1));
    let wanted =
        ["weight", "seen", "ripe", "unheard_of"].map(|name| world.program().variable(name));
    let rows: Vec<_> = world.number_rows(wanted).collect();
    let expected = [
        (id(0), [Some(70.0), Some(0.0), None, None]),
        (id(2), [Some(3.0), None, None, None]),
        (id(3), [None; 4]),
    ];
    assert_eq!((&rows[..3], rows.len()), (&expected[..], 150));
}

#[test]
fn a_number_is_written_only_where_it_fits() {
    let (mut world, row) = orchard();
    let [picker, apple, _, plum] = [0, 1, 2, 3].map(|position| row.objects[position].0);
    let [weight, ripe] = ["weight", "ripe"].map(|name| world.program().variable(name).unwrap());
    world.remove(&row, apple);
    assert_eq!(world.set(picker, weight, 71.0), Ok(()));
    assert_eq!(world.set(apple, weight, 1.0), Err(WriteFault::NoOwner));
    assert_eq!(world.set(plum, weight, 1.0), Err(WriteFault::NoSuchVariable));
    assert_eq!(world.set(picker, ripe, 0.0), Err(WriteFault::WrongType));
    assert_eq!(world.set(picker, weight, Value::Number(f64::NAN)), Err(WriteFault::WrongType));
    assert_eq!([weight, ripe].map(|it| world.get(picker, it)), [71.0.into(), Value::Bool(true)]);
}
