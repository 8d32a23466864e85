//! The small changes by which a project's tests are themselves tested.

use super::tokens::{Token, TokenKind, thresholds, tokens};
use crate::base::{Address, deeper};
use crate::project::model::{Slot, Visitor};
use crate::project::{self, Action, Behavior, Content, Expr, File, Node, Range, States};

/// One small change to one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Mutant {
    /// The file.
    pub path: String,
    /// What is changed in it.
    pub address: Address,
    /// The change in words.
    pub change: String,
    /// What must happen in a run for the change to matter.
    pub reach: Reach,
    /// Its position among the file's mutants.
    ordinal: usize,
}

/// What must happen in a run for a change to matter.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// The node at that address, or its parent, is tested.
    Tested(Address),
    /// The node at that address starts.
    Started(Address),
    /// The precondition is called.
    Called,
}

/// Those of a behavior, a precondition or an actor's tree. Some of them will not pass a check.
pub fn mutants(file: &File) -> Vec<Mutant> {
    let mut all = Vec::new();
    walk(file, &mut |address, reach, change| {
        let (path, address, reach) = (file.path().to_owned(), address.clone(), reach.clone());
        all.push(Mutant { path, address, change, reach, ordinal: all.len() });
        false
    });
    all
}

impl Mutant {
    /// The file that it came from, with the change.
    pub fn applied_to(&self, file: &File) -> Option<File> {
        let mut ordinals = 0..;
        let text = match walk(file, &mut |_, _, _| ordinals.next() == Some(self.ordinal))? {
            Content::Behavior(it) => project::write(&it, None),
            Content::Precondition(it) => project::write(&it, None),
            Content::Actor(it) => project::write(&it, None),
            _ => return None,
        };
        Some(File::new(file.path(), file.kind(), &text.ok()?))
    }
}

/// Is offered each change, and says whether to make it.
type Offer<'a> = &'a mut dyn FnMut(&Address, &Reach, String) -> bool;

fn walk(file: &File, offer: Offer<'_>) -> Option<Content> {
    let (mut content, top) = (file.content()?.clone(), &Address::TOP);
    let mut mutator = Mutator { offer, reach: Reach::Called, is_shuffled: false };
    match &mut content {
        Content::Behavior(behavior) => {
            let mut node = Node::Behavior(std::mem::take(behavior));
            mutator.node(&mut node, top);
            if let Node::Behavior(changed) = node {
                *behavior = changed;
            }
        }
        Content::Precondition(test) => {
            mutator.exprs(&mut test.rules, &top.field("rules"));
            mutator.conditions(&mut test.rules, &top.field("rules"));
        }
        Content::Actor(actor) => mutator.node(actor.run.as_mut()?, &top.field("run")),
        _ => return None,
    }
    Some(content)
}

struct Mutator<'a> {
    offer: Offer<'a>,
    /// Of the changes that are being offered.
    reach: Reach,
    /// The node is the list below a `Shuffled`.
    is_shuffled: bool,
}

impl Visitor for Mutator<'_> {
    fn expr(&mut self, expr: &mut Expr, at: &Address) {
        let source = expr.0.clone();
        for threshold in thresholds(&tokens(&source)) {
            let (before, after) =
                (&source[..threshold.bytes.start], &source[threshold.bytes.end..]);
            for moved in moved(threshold.value) {
                let changed = format!("{before}{moved}{after}");
                if self.offer(at, format!("`{source}` becomes `{changed}`")) {
                    expr.0 = changed;
                }
            }
        }
    }

    fn node(&mut self, node: &mut Node, at: &Address) {
        if node.is_disabled() {
            return;
        }
        let is_shuffled = std::mem::take(&mut self.is_shuffled);
        self.reach = Reach::Tested(at.clone());
        node.visit_settings(at, self);
        self.siblings(node, is_shuffled, at);
        match node {
            Node::Behavior(behavior) => self.behavior(behavior, at),
            Node::Check(condition) => self.condition(condition, at),
            Node::States(machine) => self.machine(machine, at),
            Node::Do(actions) => self.actions(actions, at, at),
            _ => {}
        }
        let shuffles = matches!(node, Node::Shuffled(_));
        for child in node.children_mut(at) {
            self.is_shuffled = shuffles;
            deeper(|| self.node(child.node, &child.address));
        }
    }
}

impl Mutator<'_> {
    fn offer(&mut self, at: &Address, change: String) -> bool {
        (self.offer)(at, &self.reach, change)
    }

    /// Offers to take out each item that `change` has words for.
    fn each_removed<T>(
        &mut self,
        items: &mut Vec<T>,
        at: &Address,
        change: impl Fn(&T) -> Option<String>,
    ) {
        let mut positions = 0..;
        items.retain(|item| {
            let at = at.index(positions.next().unwrap_or(0));
            !change(item).is_some_and(|change| self.offer(&at, change))
        });
    }

    fn siblings(&mut self, node: &mut Node, is_shuffled: bool, at: &Address) {
        let is_unordered = matches!(
            node,
            Node::Random(_) | Node::Parallel(_) | Node::Utility(_) | Node::States(_)
        );
        let at = |field: Option<_>| field.map_or(at.clone(), |field| at.field(field));
        match node.slot_mut() {
            Slot::None => {}
            // The removal of a whole branch is offered one part at a time.
            Slot::One(_, child)
                if *child == Node::Idle || child.children(&Address::TOP).len() > 0 => {}
            Slot::One(field, child) => {
                if removal(child).is_some_and(|change| self.offer(&at(field), change)) {
                    *child = Node::Idle;
                }
            }
            Slot::Many(field, children) => {
                self.each_removed(children, &at(field), removal);
                for second in (1..children.len()).filter(|_| !is_unordered && !is_shuffled) {
                    let (a, b) = (&children[second - 1], &children[second]);
                    let change = format!("{} and {} change places", title(a), title(b));
                    let differ = a != b && !a.is_disabled() && !b.is_disabled();
                    if differ && self.offer(&at(field).index(second), change) {
                        children.swap(second - 1, second);
                    }
                }
            }
        }
    }

    fn behavior(&mut self, behavior: &mut Behavior, at: &Address) {
        self.conditions(&mut behavior.when, &at.field("when"));
        self.conditions(&mut behavior.while_, &at.field("while"));
        self.conditions(&mut behavior.until, &at.field("until"));
        if let Some(Range::Within(range) | Range::Beyond(range)) = &mut behavior.range {
            self.amount("start", &mut range.start, &at.field("range"));
            self.amount("stop", &mut range.stop, &at.field("range"));
        }
        self.lift("range", &mut behavior.range, at);
        self.lift("limit", &mut behavior.limit, at);
        if behavior.critical && self.offer(&at.field("critical"), "`critical` is lifted".to_owned())
        {
            behavior.critical = false;
        }

        self.reach = Reach::Started(at.clone());
        behavior.timeout.iter_mut().for_each(|it| self.amount("timeout", it, at));
        self.lift("timeout", &mut behavior.timeout, at);
        self.lift("cooldown", &mut behavior.cooldown, at);
        if behavior.can_interrupt.as_ref().is_some_and(|it| it.0 != "true") {
            self.lift("can_interrupt", &mut behavior.can_interrupt, at);
        }
        self.each_removed(&mut behavior.non_blocking, &at.field("non_blocking"), removal);
        for (index, handler) in behavior.on_event.iter_mut().enumerate() {
            let handler_at = at.field("on_event").index(index);
            self.conditions(&mut handler.when, &handler_at.field("when"));
            self.actions(&mut handler.actions, at, &handler_at.field("actions"));
        }
        self.actions(&mut behavior.on_activate, at, &at.field("on_activate"));
        self.actions(&mut behavior.on_update, at, &at.field("on_update"));
        self.actions(&mut behavior.on_deactivate, at, &at.field("on_deactivate"));
    }

    fn machine(&mut self, machine: &mut States, at: &Address) {
        self.reach = Reach::Started(at.clone());
        for (index, transition) in machine.transitions.iter_mut().enumerate() {
            let transition_at = at.field("transitions").index(index);
            self.conditions(&mut transition.when, &transition_at.field("when"));
            transition.held.iter_mut().for_each(|it| self.amount("held", it, &transition_at));
            self.lift("held", &mut transition.held, &transition_at);
            self.actions(&mut transition.actions, at, &transition_at.field("actions"));
        }
        self.each_removed(&mut machine.transitions, &at.field("transitions"), |it| {
            let from = it.from.as_ref().map_or("any state".to_owned(), |from| format!("`{from}`"));
            Some(format!("the transition from {from} to `{}` is removed", it.to))
        });
    }

    fn actions(&mut self, actions: &mut Vec<Action>, node: &Address, at: &Address) {
        self.reach = Reach::Started(node.clone());
        self.each_removed(actions, at, |action| Some(format!("{} is removed", spelt(action))));
    }

    fn conditions(&mut self, conditions: &mut Vec<Expr>, at: &Address) {
        conditions
            .iter_mut()
            .enumerate()
            .for_each(|(index, it)| self.condition(it, &at.index(index)));
        self.each_removed(conditions, at, |it| Some(format!("`{it}` is dropped")));
    }

    /// Negates it, and drops each side of its outermost `and` or `or`.
    fn condition(&mut self, condition: &mut Expr, at: &Address) {
        let source = condition.0.clone();
        if self.offer(at, format!("`{source}` is negated")) {
            condition.0 = format!("not ({source})");
        }
        let joints = outermost_joints(tokens(&source));
        for side in (0..=joints.len()).filter(|_| !joints.is_empty()) {
            let (before, after) =
                (side.checked_sub(1).map(|it| &joints[it].bytes), joints.get(side));
            let end = after.map_or(source.len(), |it| it.bytes.start);
            let dropped = source[before.map_or(0, |it| it.end)..end].trim();
            if self.offer(at, format!("`{dropped}` is dropped from `{source}`")) {
                let cut = before.map_or(0..joints[0].bytes.end, |it| it.start..end);
                condition.0.replace_range(cut, "");
            }
        }
    }

    /// A setting that is a threshold of time or distance, if it is a plain number.
    fn amount(&mut self, field: &'static str, amount: &mut Expr, owner: &Address) {
        let Some(value) = amount.0.trim().parse::<f64>().ok().filter(|it| *it > 0.0) else {
            return;
        };
        for moved in [value / 2.0, value * 2.0] {
            if self.offer(&owner.field(field), format!("`{field}: {value}` becomes {moved}")) {
                amount.0 = moved.to_string();
            }
        }
    }

    fn lift<T>(&mut self, field: &'static str, setting: &mut Option<T>, owner: &Address) {
        setting.take_if(|_| self.offer(&owner.field(field), format!("`{field}` is lifted")));
    }
}

/// Half and twice the threshold. A whole number stays whole, since it may be a count.
fn moved(threshold: f64) -> [f64; 2] {
    match threshold {
        0.0 => [-1.0, 1.0],
        _ if threshold.fract() == 0.0 => [(threshold / 2.0).trunc() + 0.0, threshold * 2.0],
        _ => [threshold / 2.0, threshold * 2.0],
    }
}

/// Each `or` outside any brackets, or else each such `and`.
fn outermost_joints(mut tokens: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut depth = 0_i32;
    tokens.retain(|token| {
        depth +=
            i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"));
        depth == 0 && token.kind == TokenKind::Keyword
    });
    let has = |word| tokens.iter().any(|it| it.text == word);
    let (joint, is_choice) = (if has("or") { "or" } else { "and" }, has("if"));
    tokens.retain(|it| it.text == joint && !is_choice);
    tokens
}

fn removal(node: &Node) -> Option<String> {
    (!node.is_disabled()).then(|| format!("{} is removed", title(node)))
}

fn title(node: &Node) -> String {
    match (node, node.state_name()) {
        (Node::Code(code), _) => format!("`{}`", code.name),
        (Node::Check(it) | Node::Wait(it), _) => format!("`{}({it})`", node.kind_name()),
        (_, Some(name)) => format!("`{name}`"),
        (_, None) => format!("the `{}`", node.kind_name()),
    }
}

fn spelt(action: &Action) -> String {
    match action {
        Action::Set(target, value) => format!("`Set({target}, {value})`"),
        Action::Add(target, value) => format!("`Add({target}, {value})`"),
        Action::Push(target, value) => format!("`Push({target}, {value})`"),
        Action::Pull(target, value) => format!("`Pull({target}, {value})`"),
        Action::Send(it) => format!("`Send({})`", it.event),
        Action::Broadcast(it) => format!("`Broadcast({})`", it.event),
        Action::Play(_, asset) => format!("`Play({asset})`"),
        Action::Stop(_, asset) => format!("`Stop({asset})`"),
        Action::AppendJob(it) => format!("`AppendJob({})`", it.alias),
        Action::InsertJob(it) => format!("`InsertJob({})`", it.alias),
        Action::DeleteJobs(_) => "`DeleteJobs`".to_owned(),
    }
}
