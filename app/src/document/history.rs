//! Undo and redo, as whole projects. They share their files, so a step costs little.

use greenroom_engine::project::Project;

/// Tells one drag, or one stay in a text field, from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gesture(pub u64);

/// The project on the other side of one step.
struct Step {
    title: String,
    project: Project,
}

#[derive(Default)]
pub(crate) struct History {
    past: Vec<Step>,
    future: Vec<Step>,
    /// Further edits of this gesture belong to the latest step.
    open: Option<Gesture>,
}

impl History {
    /// Notes that an edit has replaced `before`.
    pub(crate) fn record(&mut self, title: String, before: Project, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.open {
            self.past.push(Step { title, project: before });
        }
        self.open = gesture;
        self.future.clear();
    }

    /// Closes the latest step unless its gesture is the one still going on.
    pub(crate) fn end_gestures_but(&mut self, going_on: Option<Gesture>) {
        self.open = self.open.filter(|open| Some(*open) == going_on);
    }

    pub(crate) fn undo(&mut self, current: &Project) -> Option<Project> {
        self.open = None;
        cross(&mut self.past, &mut self.future, current)
    }

    pub(crate) fn redo(&mut self, current: &Project) -> Option<Project> {
        self.open = None;
        cross(&mut self.future, &mut self.past, current)
    }

    pub(crate) fn earlier(&self) -> impl Iterator<Item = &Project> {
        self.past.iter().rev().map(|step| &step.project)
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        self.past.last().map(|step| step.title.as_str())
    }

    pub(crate) fn next_redo(&self) -> Option<&str> {
        self.future.last().map(|step| step.title.as_str())
    }
}

fn cross(from: &mut Vec<Step>, to: &mut Vec<Step>, current: &Project) -> Option<Project> {
    let Step { title, project } = from.pop()?;
    to.push(Step { title, project: current.clone() });
    Some(project)
}
