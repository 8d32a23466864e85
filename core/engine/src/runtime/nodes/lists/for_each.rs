//! `ForEach`: a `Sequential` with one child for each item of a list.

use super::in_order::Progress;
use crate::base::{Value, mix};
use crate::program::{ForEach, NodeId, Program};
use crate::runtime::eval::{Buffer, Layer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Status, Tested, Verdict};
use crate::runtime::think::{Run, Shown, Think};

impl Run for ForEach {
    type State = Progress;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let list = think.living_items(self, scope);
        let Some(first) = think.first_position(id, list, scope) else {
            return think.verdict(
                Tested::BLOCKED,
                || "the item at which it was interrupted has left its list",
            );
        };
        for (item, position) in think.eval.items_from(list, first).zip(first as u32..) {
            let mut layer = scope.new_layer(&think.eval);
            layer.extend([list, item]);
            let tested = think
                .test(think.node(id).children[0], &scope.with(&think.at_item(id, layer, position)));
            if tested.verdict() != Verdict::Done {
                return tested;
            }
        }
        think.verdict(Tested::DONE, || {
            format!("there is nothing left to do for {}", think.eval.describe(list))
        })
    }

    #[inline(never)]
    fn fix<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        _: Tested,
        scope: &Scope<'_>,
        values: &mut Buffer<'_>,
    ) {
        values.extend([think.living_items(self, scope), Value::None]);
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        let list = think.agent_state.values[think.node(id).room.value as usize];
        think.set_state(
            id,
            Progress { current: think.first_position(id, list, scope).unwrap_or(0) as u32 },
        );
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let (child, slot) = (think.node(id).children[0], think.node(id).room.value as usize);
        let (list, Progress { mut current }) = (think.agent_state.values[slot], think.state(id));
        while let Some(item) = think.eval.stored(list, |items| items.get(current as usize).copied())
        {
            if think.is_active(child) || think.eval.world_state.living(item) != Value::None {
                think.agent_state.values[slot + 1] = item;
                think.set_state(id, Progress { current });
                let layer = think.current_layer(id, scope);
                let status = think.run(child, &scope.with(&layer));
                if status != Status::Success {
                    return status;
                }
            }
            current += 1;
        }
        Status::Success
    }

    #[inline(never)]
    fn end<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Ending, outer: &Scope<'_>) {
        let layer = think.current_layer(id, outer);
        think.interrupt_children(id, &outer.with(&layer));
    }

    #[inline(never)]
    fn protector<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Option<NodeId> {
        think.protector(think.active_child(id)?, &outer.with(&think.current_layer(id, outer)))
    }

    fn shown<'p>(&self, state: Self::State, program: &'p Program) -> Shown<'p> {
        let progress = Some(format!("it is at item {}", u64::from(state.current) + 1));
        Shown {
            progress,
            local_names: vec![program.text(self.item).unwrap_or_default()],
            ..Shown::default()
        }
    }
}

impl<'a, H: AnyHost> Think<'a, H> {
    /// Without removed objects, so that positions in it stay as they are.
    fn living_items(&self, each: &ForEach, scope: &Scope<'_>) -> Value {
        match self.eval.value(&each.list, scope) {
            list @ Value::List(_) if !self.eval.has_objects(list) => list,
            list => self.eval.list(self.eval.items(list), scope.salt),
        }
    }

    /// Where it begins: at the item that its `Resume` remembers, if it is entered there.
    fn first_position(&self, id: NodeId, list: Value, scope: &Scope<'_>) -> Option<usize> {
        if scope.entry != Some(&self.node(id).children[0]) {
            return Some(0);
        }
        let (position, remembered) = self.agent_state.item(self.node(id).parent?)?;
        let item = self.eval.items(remembered.into()).next()?;
        self.eval.stored(list, |items| {
            if items.get(position) == Some(&item) {
                Some(position)
            } else {
                items.iter().position(|it| *it == item)
            }
        })
    }

    fn at_item<'s>(&self, id: NodeId, mut layer: Layer<'s>, position: u32) -> Layer<'s> {
        layer.draws = mix(layer.draws ^ self.node(id).salt, position.into());
        layer
    }

    fn current_layer<'s>(&self, id: NodeId, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        self.at_item(id, self.saved_layer(id, outer), self.state::<Progress>(id).current)
    }
}
