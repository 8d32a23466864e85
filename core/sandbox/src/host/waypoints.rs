//! The points that a walker has yet to pass.

use glam::DVec2;

/// They are numbered from the end of the way. A step reads only the next two, so those are at hand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waypoints {
    count: usize,
    /// The next one first.
    nearest: [DVec2; 2],
    /// By number; read only for those that are not in `nearest`.
    farther: Box<[DVec2]>,
}

impl Waypoints {
    pub(crate) fn only(end: DVec2) -> Self {
        Self { count: 1, nearest: [end; 2], farther: Box::default() }
    }

    /// `route` has its last point first.
    pub(crate) fn of(route: Vec<DVec2>) -> Self {
        let nearest = [0, 1].map(|n| route.iter().nth_back(n).copied().unwrap_or_default());
        Self { count: route.len(), nearest, farther: route.into() }
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The one after the next, or any point if there is none.
    #[inline]
    pub(crate) fn second_or_any(&self) -> DVec2 {
        self.nearest[1]
    }

    /// The one after so many others.
    #[inline]
    pub(crate) fn ahead(&self, others: usize) -> Option<DVec2> {
        let number = self.count.checked_sub(others + 1)?;
        self.nearest.get(others).or_else(|| self.farther.get(number)).copied()
    }

    /// The one before so many others.
    pub(crate) fn before_end(&self, others: usize) -> Option<DVec2> {
        self.ahead(self.count.checked_sub(others + 1)?)
    }

    pub(crate) fn move_end(&mut self, to: DVec2) {
        match self.count {
            0 => {}
            1 | 2 => self.nearest[self.count - 1] = to,
            _ => self.farther[0] = to,
        }
    }

    pub(crate) fn drop_next(&mut self) {
        self.nearest = [1, 2].map(|others| self.ahead(others).unwrap_or_default());
        self.count = self.count.saturating_sub(1);
    }

    /// The next one first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = DVec2> {
        (0..).map_while(|others| self.ahead(others))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_as_a_plain_list() {
        for (count, dropped) in (1..6).flat_map(|count| (0..count).map(move |it| (count, it))) {
            let mut plain: Vec<_> = (0..count).map(|it| DVec2::splat(it.into())).collect();
            let mut waypoints = Waypoints::of(plain.clone());
            for turn in 0..=count {
                if turn == dropped {
                    plain[0] = DVec2::NEG_X;
                    waypoints.move_end(DVec2::NEG_X);
                }
                assert!(waypoints.iter().eq(plain.iter().rev().copied()));
                assert_eq!(waypoints.before_end(1), plain.get(1).copied());
                plain.pop();
                waypoints.drop_next();
            }
        }
    }
}
