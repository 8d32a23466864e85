//! The form for a list of actions.

use egui::Ui;
use greenroom_engine::Address;
use greenroom_engine::project::{
    Action, AssetKind, Broadcast, DeleteJobs, NewJob, SendEvent, Sort,
};

use super::summary::{Summary, phrase};
use crate::panels::inspector::form::{Form, list_heading, row};
use crate::widgets::picker;

const ASSET_KINDS: [(&str, AssetKind); 3] = [
    ("Animation", AssetKind::Animation),
    ("Sound", AssetKind::Sound),
    ("Effect", AssetKind::Effect),
];

fn blank_actions() -> Vec<Action> {
    let (mut send, mut broadcast) = (SendEvent::default(), Broadcast::default());
    (send.event, send.to) = ("alert".to_owned(), "self".into());
    (broadcast.event, broadcast.radius) = ("alert".to_owned(), "10".into());
    vec![
        Action::Set("".into(), "true".into()),
        Action::Add("".into(), "1".into()),
        Action::Push("".into(), "stimulus".into()),
        Action::Pull("".into(), "stimulus".into()),
        Action::Send(send),
        Action::Broadcast(broadcast),
        Action::Play(AssetKind::Animation, "idle".to_owned()),
        Action::Stop(AssetKind::Animation, "idle".to_owned()),
        Action::AppendJob(NewJob::default()),
        Action::InsertJob(NewJob::default()),
        Action::DeleteJobs(DeleteJobs::default()),
    ]
}

fn title(action: &Action) -> String {
    let title = match action {
        Action::Set(..) => "Set a variable",
        Action::Add(..) => "Add to a variable",
        Action::Push(..) => "Push onto a list",
        Action::Pull(..) => "Pull from a list",
        Action::Send(_) => "Send an event",
        Action::Broadcast(_) => "Broadcast an event",
        Action::Play(..) => "Play an asset",
        Action::Stop(..) => "Stop an asset",
        Action::AppendJob(_) => "Add a job at the end",
        Action::InsertJob(_) => "Add a job at the front",
        Action::DeleteJobs(_) => "Delete jobs",
    };
    title.to_owned()
}

impl Form<'_, '_> {
    pub(crate) fn actions(
        &mut self,
        ui: &mut Ui,
        [heading, help]: [&str; 2],
        actions: &mut Vec<Action>,
        at: &Address,
    ) {
        let add = list_heading(ui, heading, help);
        self.cards(ui, actions, at, title, Self::action);
        if let Some(action) =
            picker::menu_of(&add, blank_actions().into_iter().map(|it| (title(&it), it)))
        {
            self.focus_next(ui, &at.index(actions.len()).index(0));
            actions.push(action);
        }
    }

    fn action(&mut self, ui: &mut Ui, action: &mut Action, at: &Address) {
        match action {
            Action::Set(target, value)
            | Action::Add(target, value)
            | Action::Push(target, value)
            | Action::Pull(target, value) => {
                row(ui, "Variable", "", |ui| {
                    self.expr(ui, "Variable", "self.health", target, &at.index(0))
                });
                self.value_for(ui, target, value, &at.index(1));
            }
            Action::AppendJob(job) | Action::InsertJob(job) => self.new_job(ui, job, at),
            Action::DeleteJobs(delete) => self.delete_jobs(ui, delete, at),
            Action::Send(send) => {
                self.event(ui, &mut send.event, at);
                self.labelled(
                    ui,
                    "To",
                    "Who hears it, at their next think.",
                    &mut send.to,
                    &at.field("to"),
                );
                self.fields(ui, &send.event, &mut send.with, at);
            }
            Action::Broadcast(call) => {
                self.event(ui, &mut call.event, at);
                self.labelled(
                    ui,
                    "Radius",
                    "How far it carries, in metres.",
                    &mut call.radius,
                    &at.field("radius"),
                );
                self.fields(ui, &call.event, &mut call.with, at);
            }
            Action::Play(kind, asset) | Action::Stop(kind, asset) => {
                let current =
                    ASSET_KINDS.iter().find(|(_, it)| it == kind).map_or("", |(name, _)| name);
                let picked = row(ui, "Kind", "", |ui| {
                    picker::options(ui, "Kind", current, ui.available_width(), ASSET_KINDS)
                });
                *kind = picked.unwrap_or(*kind);
                let help = "Its name in the game. The sandbox shows it as a caption.";
                row(ui, "Asset", help, |ui| self.text(ui, "Asset", asset, &at.index(1)));
            }
        }
    }

    pub(crate) fn event(&mut self, ui: &mut Ui, event: &mut String, owner: &Address) {
        let document = self.document;
        row(ui, "Event", "A condition hears it with event('name').", |ui| {
            self.name(ui, "Event", event, &owner.field("event"), || {
                document.index().names(Sort::Event)
            });
        });
    }
}

impl Summary {
    pub(crate) fn actions(&mut self, label: &str, actions: &[Action]) {
        actions.iter().for_each(|action| self.line(label, describe_action(action)));
    }
}

fn describe_fields(
    with: &greenroom_engine::project::Map<greenroom_engine::project::Expr>,
) -> String {
    let values =
        Vec::from_iter(with.iter().map(|(name, value)| format!("{name}: {value}"))).join(", ");
    if values.is_empty() { values } else { format!("({values})") }
}

fn describe_action(action: &Action) -> String {
    match action {
        Action::Set(target, value) => format!("{target} = {value}"),
        Action::Add(target, value) => format!("{target} += {value}"),
        Action::Push(target, value) => format!("push {value} onto {target}"),
        Action::Pull(target, value) => format!("pull {value} from {target}"),
        Action::Send(send) => {
            format!("send {}{} to {}", send.event, describe_fields(&send.with), send.to)
        }
        Action::Broadcast(call) => {
            format!("broadcast {}{}", call.event, describe_fields(&call.with))
        }
        Action::Play(_, asset) => format!("play {asset}"),
        Action::Stop(_, asset) => format!("stop {asset}"),
        Action::AppendJob(job) => format!("queue {}{}", job.alias, phrase(" for ", &job.to)),
        Action::InsertJob(job) => format!("queue {} first{}", job.alias, phrase(" for ", &job.to)),
        Action::DeleteJobs(delete) => format!(
            "drop {} jobs{}",
            delete.alias.as_deref().unwrap_or("all"),
            phrase(" of ", &delete.of)
        ),
    }
}
