//! Seeded damage to all that is read from outside: it may be refused, but nothing may panic or hang.

use std::fs;
use std::net::Shutdown;

use super::*;
use crate::attach::protocol::{self, ToGame};
use crate::attach::recording::Recording;
use crate::base::mix;
use crate::debug::{Breakpoint, Occasion, Scope, Trigger};

/// Mostly swaps numbers and letters, which keeps the JSON whole and so reaches what lies behind it.
fn damaged(original: &[u8], seed: u64) -> Vec<u8> {
    const NUMBERS: [&str; 6] = ["0", "3", "99", "-1", "4294967297", "18446744073709551615"];
    let (mut bytes, mut state) = (original.to_vec(), seed);
    let mut below = |bound: usize| {
        state = mix(state, 1);
        (state % bound.max(1) as u64) as usize
    };
    for _ in 0..=below(3) {
        let at = below(bytes.len());
        let next = |is_wanted: fn(&u8) -> bool| bytes.iter().skip(at).position(is_wanted);
        match (below(8), next(u8::is_ascii_digit), next(u8::is_ascii_lowercase)) {
            (0..4, Some(digit), _) => {
                drop(bytes.splice(at + digit..=at + digit, NUMBERS[below(NUMBERS.len())].bytes()));
            }
            (4, _, Some(letter)) => bytes[at + letter] = b'a' + below(26) as u8,
            (5, ..) => bytes.insert(at, below(256) as u8),
            (6, ..) => drop(bytes.splice(at..at, [b'['; 300])),
            _ => bytes.truncate(at),
        }
    }
    bytes
}

#[test]
fn a_game_outlives_any_damaged_conversation() {
    let (mut game, editor, view) = Game::paused();
    drop(editor);
    let cat = view.frame().agents[1].id;
    let on_node = Trigger::Node { at: spot(1), name: None, on: Occasion::Start };
    let triggers = [on_node, Trigger::Holds("self.tired > 2".into()), Trigger::Event("x".into())];
    let mut script = Vec::new();
    for message in [
        ToGame::Do(Request::Watch(cat)),
        ToGame::Do(Request::Breakpoints(
            triggers.map(|it| Breakpoint::new(it, Scope::Everyone)).into(),
        )),
        ToGame::Next,
        ToGame::Push(vec![("day.behavior".into(), Some(DAY.into())), ("none.actor".into(), None)]),
        ToGame::Do(Request::Step),
        ToGame::Do(Request::Pause),
    ] {
        protocol::write(&mut script, &message).unwrap();
    }
    for seed in 0..150 {
        game.play_until(|game| !game.link.is_attached());
        assert!(!game.is_paused, "seed {seed}");
        let mut peer = game.raw_peer(HELLO);
        game.play_until(|game| game.link.is_attached());
        peer.write_all(&damaged(&script, seed)).unwrap();
        let mut frames = 0..4;
        game.play(|_| frames.next().is_none().then_some(()));
        // The game may have hung up first.
        let _ = peer.shutdown(Shutdown::Write);
    }
    game.play_until(|game| !game.link.is_attached());
    assert_eq!(game.attach(None).unwrap().view().unwrap().frame().agents.len(), 2);
}

/// A recording holds what a game sends, so this is also the editor's side of the protocol.
#[test]
fn a_damaged_recording_is_read_or_refused() {
    let file = super::recordings::recorded();
    let whole = fs::read(file.path()).unwrap();
    let short: Vec<u8> =
        whole.split_inclusive(|byte| *byte == b'\n').take(5).flatten().copied().collect();
    let (mut reasons, mut refusals) = (0, 0);
    for seed in 0..1_000 {
        fs::write(file.path(), damaged(&short, seed)).unwrap();
        let views = Recording::open(file.path()).and_then(|mut recording| {
            (0..recording.frames())
                .map(|index| recording.view(index))
                .collect::<Result<Vec<_>, _>>()
        });
        refusals += usize::from(views.is_err());
        for view in views.iter().flatten() {
            for agent in &view.frame().agents {
                reasons += (0..10).filter_map(|node| view.why(agent, node)).count();
            }
        }
    }
    assert!(reasons > 1_000 && refusals > 100, "{reasons} reasons, {refusals} refusals");
}
