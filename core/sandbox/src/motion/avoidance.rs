//! Steers a walker past those in its way. Only the walker gives way: others stay put.

use std::ops::Range;

use glam::{DVec2, Vec4};
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{ObjectId, Place};
use smallvec::SmallVec;

use super::movement::Mover;
use super::rough::{Four, each_bit, slack};
use crate::space::{Everyone, Rect};

/// How far ahead of itself a walker begins to give way.
const LOOK_AHEAD: f64 = 1.4;
/// The gap that it likes to leave.
const ELBOW: f64 = 0.15;

/// Of those in one row of the grid. Far more than fit there side by side, but it keeps a crowd on one spot
/// from costing the square of its size.
const MOST_HEEDED: usize = 100;

/// Where a walker is, and where it is going.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) heading: DVec2,
    /// The metres to its next waypoint.
    pub(crate) left: f64,
}

/// The runs of the grid's entries that lie along a course.
pub(crate) type Lane = SmallVec<[Range<u32>; 4]>;

/// Those whom walkers go round in one tick.
pub(crate) struct Obstacles {
    /// By `ObjectId::index`; minus infinity for what is in nobody's way.
    radii: Vec<f64>,
    widest: f64,
    /// The grid's entries in their order, and two blocks to spare.
    blocks: Vec<Block>,
}

/// Four entries in single precision, on one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block {
    positions: Four,
    radii: Vec4,
    /// See [`number_of`].
    numbers: Vec4,
}

/// A float that differs for each living object.
fn number_of(id: ObjectId) -> f32 {
    f32::from_bits(1.0_f32.to_bits() + id.index() as u32)
}

impl Obstacles {
    pub(crate) fn new(everyone: &Everyone, radii: Vec<f64>, widest: f64) -> Self {
        let block = |four: &[(ObjectId, DVec2); 4]| Block {
            positions: Four::of(four.map(|(_, position)| position)),
            radii: four.map(|(id, _)| radii[id.index()] as f32).into(),
            numbers: four.map(|(id, _)| number_of(id)).into(),
        };
        let (whole, rest) = everyone.entries().as_chunks();
        let last = rest.first().map(|_| block(&std::array::from_fn(|at| rest[at % rest.len()])));
        let blocks = whole.iter().map(block).chain(last).chain([Block::default(); 2]).collect();
        Self { radii, widest, blocks }
    }

    /// Finds the lane of a walker of that radius, and fetches its memory.
    #[inline(always)]
    pub(crate) fn find_lane(
        &self,
        everyone: &Everyone,
        radius: f64,
        course: &Course,
        lane: &mut Lane,
    ) {
        let Course { position, heading, left } = *course;
        let widest_berth = radius + self.widest + ELBOW;
        let farthest =
            if left < widest_berth + LOOK_AHEAD { left } else { widest_berth + LOOK_AHEAD };
        let middle = position + heading * (farthest - radius) / 2.0;
        let reach =
            heading.abs() * (farthest + radius) / 2.0 + heading.perp().abs() * widest_berth + 1e-6;
        everyone.each_run(Rect { min: middle - reach, max: middle + reach }, |run| {
            self.blocks[run.start / 4..][..2].iter().for_each(|it| prefetch(&it.numbers.x));
            lane.push(run.start as u32..run.end.min(run.start + MOST_HEEDED) as u32);
        });
    }

    /// Visits at least the entries of the lane that are in the way, in their order.
    #[inline(always)]
    pub(crate) fn sift(
        &self,
        me: &Mover,
        course: &Course,
        lane: &Lane,
        mut visit: impl FnMut(usize),
    ) {
        let Course { position, heading, left } = *course;
        let slack = slack(position, me.radius + self.widest + ELBOW + LOOK_AHEAD);
        let [behind, before, beside] =
            [-me.radius - slack, left + slack, me.radius + ELBOW + slack]
                .map(|metres| Vec4::splat(metres as f32));
        let (origin, way, own) =
            (Four::splat(position), Four::splat(heading), Vec4::splat(number_of(me.id)));
        let may_be_in_the_way = |block: &Block| {
            let (offset, berth) = (block.positions - origin, beside + block.radii);
            let (ahead, aside) = (way.dot(offset), way.perp_dot(offset));
            let is_past_the_ends =
                ahead.cmplt(behind) | ahead.cmpgt(before.min(berth + LOOK_AHEAD as f32));
            (!(is_past_the_ends | aside.abs().cmpgt(berth) | block.numbers.cmpeq(own))).bitmask()
        };
        for run in lane {
            // Two blocks hold most runs, so the processor seldom guesses their length wrong.
            let (run, mut first) = (run.start as usize..run.end as usize, run.start as usize / 4);
            loop {
                let pair = &self.blocks[first..first + 2];
                let bits = may_be_in_the_way(&pair[0]) | may_be_in_the_way(&pair[1]) << 4;
                let entries = each_bit(bits).map(|bit| 4 * first + bit);
                entries.filter(|at| run.contains(at)).for_each(&mut visit);
                first += 2;
                if 4 * first >= run.end {
                    break;
                }
            }
        }
    }

    /// A push to the right, away from the other; 0 if the other is not in the way.
    #[inline(always)]
    pub(crate) fn push_from(
        &self,
        (other, theirs): (ObjectId, DVec2),
        me: &Mover,
        target: &Place,
        course: &Course,
    ) -> f64 {
        let offset = theirs - course.position;
        let (ahead, aside) = (offset.dot(course.heading), offset.dot(course.heading.perp()));
        let berth = me.radius + self.radii[other.index()] + ELBOW;
        let is_in_the_way = (-me.radius..=course.left).contains(&ahead)
            && ahead < berth + LOOK_AHEAD
            && aside.abs() < berth;
        if !is_in_the_way || Place::Object(other) == *target {
            return 0.0;
        }
        // Head on, both keep right; two in one spot are told apart by their ids.
        let is_level = offset.length_squared() < 1e-9;
        let side = if (aside > 0.05) | (is_level & (other < me.id)) { -1.0 } else { 1.0 };
        side * (berth - aside.abs()) / (ahead - 0.5 * berth).max(0.2) * 1.5
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn sifting_keeps_all_who_push(
            crowd in prop::collection::vec(((-4.0..4.0, -4.0..4.0), prop::option::of(0.0..1.5)), 1..60),
            (angle, left, radius) in (0.0..6.3, 0.0..6.0, 0.0..1.5),
            // So far out, single precision is coarser than a body.
            origin in prop::sample::select(vec![0.0, 2e6, -3e7]),
        ) {
            let id = |index: u64| ObjectId::from_bits(1 << 32 | index).unwrap();
            let places = (0..).zip(&crowd).map(|(index, (at, _))| (id(index), DVec2::from(*at) + origin));
            let mut everyone = Everyone::default();
            everyone.refill(places.clone());
            let radii = crowd.iter().map(|(_, radius)| radius.unwrap_or(f64::NEG_INFINITY));
            let obstacles = Obstacles::new(&everyone, radii.clone().collect(), radii.fold(0.0, f64::max));
            let (me, target) = (Mover { id: id(99), speed: 1.0, radius }, Place::Object(id(0)));
            let course = Course { position: DVec2::splat(origin), heading: DVec2::from_angle(angle), left };
            let (mut lane, mut kept) = (Lane::new(), Vec::new());
            obstacles.find_lane(&everyone, radius, &course, &mut lane);
            obstacles.sift(&me, &course, &lane, |at| kept.push(everyone.entries()[at]));
            let pushes = |other: &_| obstacles.push_from(*other, &me, &target, &course) != 0.0;
            kept.retain(pushes);
            kept.sort_by_key(|(id, _)| *id);
            prop_assert_eq!(kept, places.filter(pushes).collect::<Vec<_>>());
        }
    }
}
