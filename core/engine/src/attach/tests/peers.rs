//! Who is let in, and that no peer can hold a game up.

use std::io::{BufRead as _, BufReader};

use super::*;
use crate::attach::listener::token_for;

/// Asks the guard itself, so that nothing is ever bound to these addresses.
#[test]
fn only_loopback_goes_without_a_token() {
    for text in ["127.0.0.1:1", "[::1]:1", "[::ffff:127.0.0.1]:1"] {
        assert_eq!(token_for(text.parse().unwrap(), None).unwrap(), None);
    }
    for text in ["0.0.0.0:1", "[::]:1", "192.0.2.1:1", "[::ffff:192.0.2.1]:1"] {
        let address = text.parse().unwrap();
        for token in [None, Some(""), Some(" ")] {
            assert!(matches!(token_for(address, token), Err(Error::NeedsToken(_))), "{text}");
        }
        assert_eq!(token_for(address, Some("sesame")).unwrap(), Some("sesame"));
    }
}

#[test]
fn a_wrong_token_is_turned_away_and_disturbs_nobody() {
    let mut game = Game::new(Some("sesame"));
    let mut editor = game.attach(Some("sesame")).unwrap();
    for token in [Some("sesamy"), Some("sesam"), Some("sesame!"), Some(""), None] {
        let refusal = game.attach(token).err().unwrap();
        assert!(matches!(&refusal, Error::Refused(why) if why.contains("token")), "{refusal}");
    }
    editor.send(Request::Pause);
    game.show(&mut editor, |view| view.frame().is_paused);
}

/// Plays until the game hangs up on the peer, and returns what it said.
fn last_words(game: &mut Game, peer: TcpStream) -> String {
    let lines = || BufReader::new(peer).lines().map_while(Result::ok).collect::<String>();
    let reader = std::thread::spawn(lines);
    game.play_until(|_| reader.is_finished());
    reader.join().unwrap()
}

#[test]
fn a_peer_that_is_not_let_in_can_neither_see_nor_pause() {
    let mut game = Game::new(Some("sesame"));
    let long = "x".repeat(6_000);
    for words in [PAUSE, &format!("{HELLO}{PAUSE}"), "GET / HTTP/1.1\r\n\r\n", &long] {
        let peer = game.raw_peer(words);
        assert!(!last_words(&mut game, peer).contains("cat"));
        assert!(!game.is_paused && !game.link.is_attached());
    }
}

#[test]
fn another_version_is_told_both_numbers() {
    let mut game = Game::new(None);
    let peer = game.raw_peer("{\"hello\":{\"version\":7,\"later\":true}}\n");
    assert!(
        last_words(&mut game, peer).contains("version 1 of the protocol, and the editor version 7")
    );
}

#[test]
fn a_paused_game_resumes_when_the_editor_hangs_up() {
    let (mut game, editor, _) = Game::paused();
    drop(editor);
    game.play_until(|game| !game.is_paused);
    assert_eq!(game.world.debug_info().watched, None);
}

#[test]
fn a_paused_game_resumes_when_the_editor_talks_nonsense() {
    let mut game = Game::new(None);
    let mut peer = game.raw_peer(&format!("{HELLO}{PAUSE}"));
    game.play_until(|game| game.is_paused);
    peer.write_all(b"\xff\xfe{{{\n").unwrap();
    game.play_until(|game| !game.is_paused && !game.link.is_attached());
}

#[test]
fn a_paused_game_resumes_when_the_editor_falls_silent() {
    let mut game = Game::new(None);
    // On a busy machine, a short patience can run out before the pause has begun.
    let was_paused = [100, 1_000, 10_000].into_iter().any(|milliseconds| {
        game.link.patience = Some(Duration::from_millis(milliseconds));
        let mut peer = game.raw_peer(&format!("{HELLO}{PAUSE}"));
        let listener = std::thread::spawn(move || std::io::copy(&mut peer, &mut std::io::sink()));
        let mut was_paused = false;
        game.play(|game| {
            was_paused |= game.is_paused;
            listener.is_finished().then_some(was_paused)
        })
    });
    game.frame();
    assert!(was_paused && !game.is_paused && !game.link.is_attached());
}

#[test]
fn a_peer_that_asks_and_never_reads_is_dropped_while_the_game_plays_on() {
    let mut game = Game::new(None);
    let cat = game.world.program().actor("cat").unwrap();
    (0..500).for_each(|_| _ = game.world.spawn(cat));
    // So long that only the bound on the queue can end this.
    game.link.patience = Some(Duration::from_secs(3_600));
    let mut peer = game.raw_peer(HELLO);
    game.play_until(|game| game.link.is_attached());
    game.play(|game| {
        assert!(!game.is_paused);
        let _ = peer.write_all(b"\"next\"\n");
        (!game.link.is_attached()).then_some(())
    });
}

#[test]
fn idlers_lock_nobody_out_and_the_newest_editor_takes_over() {
    let (mut game, mut first, _) = Game::paused();
    let _idlers: Vec<_> = (0..10).map(|_| game.raw_peer("{\"hel")).collect();
    let second = game.attach(None).unwrap();
    assert!(!second.view().unwrap().frame().is_paused);
    let farewell = game.play(|_| first.poll().err());
    assert_eq!(farewell.to_string(), "another editor has attached");
}

#[test]
fn the_editor_notices_that_the_game_has_quit() {
    let (game, mut editor, _) = Game::paused();
    drop(game);
    assert!(matches!(Game::new(None).play(|_| editor.poll().err()), Error::Closed));
}

#[test]
fn a_dropped_link_leaves_no_thread_behind() {
    let mut game = Game::new(None);
    let (mut editor, _silent) = (game.attach(None).unwrap(), game.raw_peer(""));
    let wide = format!("Behavior(run: Sequential([{}]))", "Wait(1),".repeat(20_000));
    editor.push(&super::project(&wide));
    // The world and the link hold the program, and so does the thread that checks a push.
    let program = std::sync::Arc::downgrade(game.world.program());
    game.play_until(|_| program.strong_count() != 2);
    drop(game);
    assert_eq!(program.strong_count(), 0);
}
