//! The same skirmish in `bonsai-bt`, and written by hand. Both have the same code for each act, so
//! the tree only chooses among four.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

use crate::measure::Dice;
use crate::skirmish::{AGENTS, Fighters};

const DT: f64 = 1.0 / 30.0;
const ACTS: [Act; 4] = [Act::Dodge, Act::Heal, Act::Fight, Act::Stand];

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Dodge,
    Heal,
    Fight,
    Stand,
}

#[derive(Clone, Default)]
struct Fighter {
    foe: Option<usize>,
    /// The distance to the nearest who has just hit it.
    hit_from: Option<usize>,
    act: Option<Act>,
    enemy: usize,
    /// The tick at which its dodge, pause or strike is over.
    until: u64,
    is_striking: bool,
    dodges_from: u64,
}

pub(crate) struct ByHand {
    fighters: Vec<Fighter>,
    health: Vec<f64>,
    /// The attacker and the victim, to be applied once all have thought.
    blows: Vec<(usize, usize)>,
    dice: Dice,
    tick: u64,
    changes: usize,
}

impl ByHand {
    pub(crate) fn new() -> Self {
        let mut dice = Dice(3);
        Self {
            fighters: vec![Fighter::default(); AGENTS],
            health: (0..AGENTS).map(|_| 20.0 + 80.0 * dice.unit()).collect(),
            blows: Vec::with_capacity(AGENTS),
            dice,
            tick: 0,
            changes: 0,
        }
    }

    fn can_fight(&self, me: usize, enemy: usize, within: usize) -> bool {
        self.health[enemy] > 25.0 && me.abs_diff(enemy) <= within
    }

    fn goes_on_fighting(&self, me: usize) -> bool {
        let fighter = &self.fighters[me];
        fighter.act == Some(Act::Fight) && self.can_fight(me, fighter.enemy, 9)
    }

    fn wants(&self, me: usize, act: Act) -> bool {
        let (fighter, tick) = (&self.fighters[me], self.tick);
        let is_protected = fighter.is_striking && tick + 2 <= fighter.until;
        match (act, fighter.act == Some(act)) {
            (Act::Dodge, true) => tick < fighter.until,
            (Act::Dodge, false) => {
                fighter.hit_from.is_some_and(|distance| distance < 8)
                    && tick >= fighter.dodges_from
                    && !is_protected
            }
            (Act::Heal, true) => self.health[me] <= 60.0,
            (Act::Heal, false) => self.health[me] < 30.0 && !is_protected,
            (Act::Fight, _) => {
                self.goes_on_fighting(me) || fighter.foe.is_some_and(|it| self.can_fight(me, it, 6))
            }
            (Act::Stand, _) => true,
        }
    }

    fn perform(&mut self, me: usize, act: Act) {
        let goes_on = match act {
            Act::Fight => self.goes_on_fighting(me),
            _ => self.fighters[me].act == Some(act),
        };
        let (fighter, tick) = (&mut self.fighters[me], self.tick);
        let mut pause = || tick + (3.0 + 9.0 * self.dice.unit()).ceil() as u64;
        fighter.hit_from = None;
        if !goes_on {
            self.changes +=
                1 + usize::from(fighter.act.is_some()) + usize::from(fighter.is_striking);
            if fighter.act.replace(act) == Some(Act::Dodge) {
                fighter.dodges_from = tick + 9;
            }
            (fighter.enemy, fighter.is_striking) = (fighter.foe.unwrap_or(me), false);
            fighter.until = if act == Act::Fight { pause() } else { tick + 3 };
        } else if act == Act::Heal {
            self.health[me] += 40.0 * DT;
        } else if act == Act::Fight && tick >= fighter.until {
            self.changes += 1;
            self.blows.extend(fighter.is_striking.then_some((me, fighter.enemy)));
            fighter.until = if fighter.is_striking { pause() } else { tick + 3 };
            fighter.is_striking = !fighter.is_striking;
        }
    }

    fn hit(&mut self, attacker: usize, victim: usize) {
        let (distance, nearest) = (attacker.abs_diff(victim), &mut self.fighters[victim].hit_from);
        *nearest = Some(nearest.map_or(distance, |nearest| nearest.min(distance)));
    }

    fn think_with(&mut self, tick: u64, mut think: impl FnMut(&mut Self, usize)) -> usize {
        self.tick = tick;
        (0..AGENTS).for_each(|me| think(self, me));
        while let Some((attacker, victim)) = self.blows.pop() {
            self.health[victim] -= 4.0;
            self.hit(attacker, victim);
        }
        std::mem::take(&mut self.changes)
    }
}

impl Fighters for ByHand {
    fn provoke(&mut self, agent: usize, foe: usize) {
        self.fighters[agent].foe = Some(foe);
        self.hit(foe, agent);
    }

    fn think(&mut self, tick: u64) -> usize {
        self.think_with(tick, |all, me| {
            if let Some(act) = ACTS.into_iter().find(|act| all.wants(me, *act)) {
                all.perform(me, act);
            }
        })
    }
}

#[derive(Clone)]
enum Leaf {
    Wants(Act),
    Perform(Act),
}

pub(crate) struct Bonsai {
    trees: Vec<BT<Leaf, ()>>,
    all: ByHand,
}

impl Bonsai {
    pub(crate) fn new() -> Self {
        let guarded = |act| {
            let leaves = [Leaf::Wants(act), Leaf::Perform(act)].map(Behavior::Action);
            Behavior::Sequence(leaves.into()).memory(false)
        };
        let tree = Behavior::Select(ACTS.map(guarded).into()).memory(false);
        Self { trees: (0..AGENTS).map(|_| BT::new(tree.clone(), ())).collect(), all: ByHand::new() }
    }
}

impl Fighters for Bonsai {
    fn provoke(&mut self, agent: usize, foe: usize) {
        self.all.provoke(agent, foe);
    }

    fn think(&mut self, tick: u64) -> usize {
        let event: Event = UpdateArgs { dt: DT }.into();
        self.all.think_with(tick, |all, me| {
            self.trees[me].tick(
                &event,
                &mut |args: ActionArgs<Event, Leaf>, ()| match *args.action {
                    Leaf::Wants(act) if all.wants(me, act) => (Status::Success, args.dt),
                    Leaf::Wants(_) => (Status::Failure, args.dt),
                    Leaf::Perform(act) => {
                        all.perform(me, act);
                        RUNNING
                    }
                },
            );
        })
    }
}
