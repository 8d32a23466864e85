//! What the debugger does with its controls while a game or a recording has the sandbox's place.

use greenroom_engine::attach::client::{self, Request, View};

use super::live::for_game;
use super::{Origin, Remote, RemoteControl, Source};
use crate::debugger::breakpoints::{Trigger, describe_change};
use crate::debugger::{Control, Debugger, Headline, Stride};
use crate::document::{Document, Refusal};

impl Debugger {
    pub(crate) fn remote(&self) -> Option<&Remote> {
        self.remote.as_ref()
    }

    pub(in crate::debugger) fn control_remote(
        &mut self,
        control: RemoteControl,
        document: &Document,
    ) -> Result<(), Refusal> {
        match (control, &mut self.remote) {
            (RemoteControl::Open(origin), _) => {
                let what = if matches!(origin, Origin::Recording(_)) {
                    "The recording cannot be opened"
                } else {
                    "The game cannot be reached"
                };
                self.remote = Some(
                    Remote::open(origin).map_err(|error| Refusal(format!("{what}: {error}")))?,
                );
                (self.recording, self.destination, self.think, self.selected) =
                    (None, None, None, None);
                (self.is_playing, self.headline, self.obstacle) = (false, None, None);
                self.breakpoints.iter_mut().for_each(|breakpoint| breakpoint.forget_hits());
            }
            (RemoteControl::Close, _) => {
                (self.remote, self.is_playing) = (None, false);
                self.restart(document);
                self.select_first_agent();
            }
            (RemoteControl::Watch(id), Some(remote)) => match &remote.source {
                Source::Live(live) => live.send(Request::Watch(id)),
                _ => remote.agent = Some(id),
            },
            (RemoteControl::Push, Some(Remote { source: Source::Live(live), .. })) => {
                live.push(document)
            }
            (
                RemoteControl::PushAsIEdit(pushes),
                Some(Remote { source: Source::Live(live), .. }),
            ) => {
                live.pushes_edits = Some(pushes);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes the controls that are about the run, and gives back the others.
    pub(in crate::debugger) fn divert(&mut self, control: Control) -> Option<Control> {
        let Some(remote) = &mut self.remote else { return Some(control) };
        let agent = remote.agent;
        let doing = |view: &View| Some(view.agent(agent?)?.active.clone());
        let now = remote.view().and_then(doing);
        match (&control, &mut remote.source) {
            (Control::Remote(_) | Control::Breakpoints(_) | Control::Speed(_), _) => {
                return Some(control);
            }
            (Control::RunTests | Control::StopTests | Control::ShowHeat(_), _) => {
                return Some(control);
            }
            (Control::Visit { .. }, _) => {
                self.remote = None;
                return Some(control);
            }
            (Control::Scenario(name), _) => self.scenario = Some(name.clone()),
            (Control::PlayOrPause, Source::Live(live)) => {
                live.send(if self.is_playing { Request::Pause } else { Request::Resume });
            }
            (Control::Forwards(Stride::Tick), Source::Live(live)) => live.send(Request::Step),
            (_, Source::Playback(playback)) => {
                let (position, was_playing) = (playback.position(), self.is_playing);
                self.is_playing = matches!(control, Control::PlayOrPause) && !was_playing;
                let view = match control {
                    Control::PlayOrPause if position == playback.last() => playback.seek(0),
                    Control::Restart => playback.seek(0),
                    Control::Seek(position) => playback.seek(position as usize),
                    Control::Forwards(Stride::Tick) => playback.seek(position + 1),
                    Control::Backwards(Stride::Tick) => playback.seek(position.saturating_sub(1)),
                    Control::Forwards(Stride::Change) => playback.search(1, |it| doing(it) != now),
                    Control::Backwards(Stride::Change) => {
                        playback.search(-1, |it| doing(it) != now)
                    }
                    _ => return None,
                };
                remote.show(view.map(Some));
            }
            _ => {}
        }
        None
    }

    /// Plays a recording on by so much real time.
    pub(in crate::debugger) fn advance_remote(&mut self, seconds: f64) {
        let Some(remote) = self.remote.as_mut().filter(|_| self.is_playing) else { return };
        if let (Source::Playback(playback), Some(shown)) = (&mut remote.source, &remote.view) {
            let news = playback.play(shown, seconds.min(0.25) * self.speed);
            self.is_playing = playback.position() < playback.last();
            remote.show(news);
        }
    }

    /// Takes in the game's news, and tells it of edits and breakpoints. Returns whether another
    /// agent is now on show.
    pub(crate) fn follow_remote(&mut self, document: &Document) -> bool {
        let Some(remote) = &mut self.remote else { return false };
        let tick_before = remote.view().map(|view| view.frame().tick);
        if let Source::Live(live) = &mut remote.source {
            let news = live.poll();
            remote.show(news);
        }
        remote.compare(document);
        match (&mut remote.source, &remote.view) {
            (Source::Live(live), Some(view)) => {
                live.keep_up(document, !remote.differences.is_empty(), &self.breakpoints);
                self.is_playing = !view.frame().is_paused;
                let is_new_tick = tick_before != Some(view.frame().tick);
                self.note_hits(is_new_tick, document);
            }
            (Source::Lost(_), _) => self.is_playing = false,
            _ => {}
        }
        let name = self.remote().and_then(Remote::agent).map(|agent| agent.name.clone());
        name.is_some() && std::mem::replace(&mut self.selected_name, name) != self.selected_name
            || tick_before.is_none() && self.selected_actor().is_some()
    }

    fn note_hits(&mut self, is_new_tick: bool, document: &Document) {
        let Some((remote, view)) = self.remote.as_ref().and_then(|it| Some((it, it.view()?)))
        else {
            return;
        };
        self.headline.take_if(|_| is_new_tick);
        for breakpoint in &mut self.breakpoints {
            let sent = for_game(breakpoint);
            let mut states = view.frame().breakpoints.iter();
            let Some(state) = states.find(|it| Some(&it.breakpoint) == sent.as_ref()) else {
                continue;
            };
            breakpoint.hits = state.hits;
            let Some(agent) =
                remote.agent().filter(|it| is_new_tick && state.hit_by == Some(it.id))
            else {
                continue;
            };
            let words = match &breakpoint.trigger {
                Trigger::Node(spot, ending) => {
                    let at = client::Spot::new(&spot.path, &spot.address);
                    let node =
                        view.tree(agent).iter().find(|it| it.is_at(&at, spot.name.as_deref()));
                    self.spotlight = node.and_then(|node| remote.place_of(node, document));
                    format!(
                        "{} {}",
                        node.map_or("a node", |it| &it.label),
                        describe_change(*ending)
                    )
                }
                Trigger::Event(name) => format!("hears {name}"),
                Trigger::Changes(source) => format!("{source} changes"),
                Trigger::Holds(source) => format!("{source} comes to hold"),
            };
            self.headline = Some(Headline::of_hit(breakpoint, &agent.name, &words));
        }
    }
}
