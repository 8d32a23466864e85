//! The example game as a second process, with this one as its editor.

use std::io::{BufRead as _, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use std::{env, thread};

use greenroom_engine::Address;
use greenroom_engine::attach::Error;
use greenroom_engine::attach::client::{
    Breakpoint, Client, Occasion, Recording, Request, Scope, Spot, Trigger, View,
};

use crate::fixture::{night_watch, play, start};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A plain `cargo test` has just built the example. One with a filter has not, and may have left
/// it stale or without the feature.
static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("../examples/game{}", env::consts::EXE_SUFFIX);
    let path = env::current_exe().unwrap().with_file_name(name);
    let probe = Command::new(&path).args(["--token", "any", "--catalog"]).output();
    let is_filtered = env::args().skip(1).any(|word| !word.starts_with('-'));
    if !is_filtered && probe.is_ok_and(|output| output.status.success()) {
        return path;
    }
    let words = ["build", "--workspace", "--example", "game", "--message-format", "json"];
    let build = Command::new(env!("CARGO")).args(words).output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter();
    let executable = |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
    messages.flatten().find_map(executable).unwrap()
});

fn example() -> Command {
    Command::new(&*EXAMPLE)
}

struct RunningGame {
    process: Child,
    address: String,
    trace: Receiver<String>,
}

impl RunningGame {
    fn start(options: &[&str]) -> Self {
        let mut command = example();
        command.args(["--attach", "127.0.0.1:0"]).args(options);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(process.stderr.take().unwrap()).lines().next();
        let (lines, (sender, trace)) =
            (BufReader::new(process.stdout.take().unwrap()).lines(), channel());
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let greeting = greeting.unwrap().unwrap();
        let address = greeting.strip_prefix("the editor can attach to ").expect(&greeting);
        Self { process, address: address.to_owned(), trace }
    }

    fn trace_of(&self, tick: u64) -> String {
        let lines = std::iter::from_fn(|| self.trace.recv_timeout(PATIENCE).ok());
        let so_far = lines.take_while(|line| tick_of(line) <= tick);
        so_far.filter(|line| tick_of(line) == tick).collect()
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn tick_of(line: &str) -> u64 {
    serde_json::from_str::<serde_json::Value>(line).unwrap()["tick"].as_u64().unwrap()
}

fn wait_for(editor: &mut Client, is_wanted: impl Fn(&View) -> bool) -> Result<View, Error> {
    for _ in 0..PATIENCE.as_millis() {
        editor.poll()?;
        match editor.view().filter(|view| !editor.is_pushing() && is_wanted(view)) {
            Some(view) => return Ok(view.clone()),
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    panic!("it never happened");
}

#[test]
fn the_editor_stops_the_game_asks_why_changes_it_and_leaves() {
    let game = RunningGame::start(&[]);
    let mut editor = Client::connect(&game.address, None).unwrap();
    let view = wait_for(&mut editor, |_| true).unwrap();
    assert!(view.frame().agents.iter().map(|agent| &agent.name).eq(["wat", "pim"]));
    assert!(view.differences(&night_watch()).is_empty());

    let at = Spot::new("watch.behavior", &Address::TOP.field("run").index(1));
    let trigger = Trigger::Node { at, name: None, on: Occasion::Success };
    editor.send(Request::Breakpoints(vec![Breakpoint::new(trigger, Scope::Everyone)]));
    let view = wait_for(&mut editor, |view| view.frame().is_paused).unwrap();
    let wat = &view.frame().agents[0];
    let challenge = view.tree(wat).iter().position(|node| node.label == "challenge").unwrap();
    assert!(view.why(wat, challenge).is_some_and(|why| !why.text.is_empty()));
    assert_ne!(wat.variables, [("rounds".to_owned(), "0".to_owned())]);

    let mut edited = night_watch();
    edited.insert("watch.behavior", r#"Behavior(run: Code(name: "run_to"))"#);
    editor.push(&edited);
    wait_for(&mut editor, |_| true).unwrap();
    assert!(editor.push_errors()[0].contains("run_to"), "{:?}", editor.push_errors());

    edited.insert("watch.behavior", r#"Behavior(run: Behavior(name: "doze", run: Idle))"#);
    editor.push(&edited);
    editor.send(Request::Breakpoints(Vec::new()));
    let pushed = wait_for(&mut editor, |view| view.differences(&edited).is_empty()).unwrap();
    assert_eq!(pushed.frame().tick, view.frame().tick);

    drop(editor);
    let trace = game.trace_of(view.frame().tick);
    assert!(trace.contains(r#""agent":"wat","event":"activate","path":"watch/doze""#), "{trace}");
}

#[test]
fn an_attached_editor_sees_locals_lists_limits_and_waiting_messages() {
    let game = RunningGame::start(&[]);
    let mut editor = Client::connect(&game.address, None).unwrap();
    wait_for(&mut editor, |_| true).unwrap();
    let mut edited = night_watch();
    let watch = r#"Behavior(locals: {"posts": "[1, 2]"}, run: Prioritized([
        Behavior(when: ["false"], takes: Take(event: "order", within: 600), run: Idle),
        Behavior(name: "call", limit: 1, run: Do([Send(event: "order", to: "self", with: {"post": 2})])),
        Idle]))"#;
    edited.insert("watch.behavior", watch);
    editor.push(&edited);
    let has_message = |view: &View| !view.frame().agents[0].data.messages.is_empty();
    wait_for(&mut editor, |_| true).unwrap();
    assert!(editor.push_errors().is_empty(), "{:?}", editor.push_errors());
    let view = wait_for(&mut editor, has_message).unwrap();
    let data = &view.frame().agents[0].data;
    let row = |name: &str, value: &str| [(name.to_owned(), value.to_owned())];
    assert_eq!(data.locals, row("posts", "[1, 2]"));
    assert_eq!(data.remembered, row("call", "1 of 1 starts"));
    assert_eq!(data.messages, row("order", "post: 2, from wat"));
}

#[test]
fn a_game_with_a_token_asks_for_it_and_its_death_is_noticed() {
    let game = RunningGame::start(&["--token", "sesame"]);
    let mut stranger = Client::connect(&game.address, Some("barley")).unwrap();
    assert!(matches!(wait_for(&mut stranger, |_| true), Err(Error::Refused(_))));
    let mut editor = Client::connect(&game.address, Some("sesame")).unwrap();
    wait_for(&mut editor, |_| true).unwrap();
    drop(game);
    assert!(matches!(wait_for(&mut editor, |_| false), Err(Error::Closed)));
}

#[test]
fn recording_leaves_the_trace_as_it_is_and_holds_every_tick() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = example().arg("--record").arg(file.path()).output().unwrap();
    let trace = String::from_utf8(output.stdout).unwrap();
    assert_eq!(trace, play(&mut start(&night_watch())));

    let mut recording = Recording::open(file.path()).unwrap();
    assert_eq!(recording.frames(), 601);
    let whistle = trace.lines().find(|line| line.contains("whistle")).unwrap();
    let tick = tick_of(whistle);
    let mut reason = |frame: u64| {
        let view = recording.view(frame as usize).unwrap();
        let wat = &view.frame().agents[0];
        let challenge = view.tree(wat).iter().position(|node| node.label == "challenge").unwrap();
        view.why(wat, challenge).unwrap().to_string()
    };
    assert!(reason(tick + 1).starts_with("it has just started"), "{}", reason(tick + 1));
    assert!(reason(tick).contains("find('prowler'"), "{}", reason(tick));
}
