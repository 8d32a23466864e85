//! `Parallel`: branches side by side, until enough have succeeded or failed.

use crate::program::{NodeId, Parallel};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Memory, Note, ReadyBranches, Status, Tested, Verdict};
use crate::runtime::think::{Run, Sibling, Think};

struct Score {
    branches: usize,
    needed: usize,
    fatal: usize,
    successes: usize,
    failures: usize,
}

impl Score {
    fn new(parallel: &Parallel, branches: usize) -> Self {
        let needed = parallel.successes.map_or(branches, |needed| branches.min(needed as usize));
        Self { branches, needed, fatal: parallel.failures as usize, successes: 0, failures: 0 }
    }

    fn count(&mut self, has_succeeded: bool) {
        *(if has_succeeded { &mut self.successes } else { &mut self.failures }) += 1;
    }

    fn status(&self) -> Status {
        if self.successes >= self.needed {
            Status::Success
        } else if self.failures >= self.fatal || self.branches - self.failures < self.needed {
            Status::Failure
        } else {
            Status::Running
        }
    }

    fn in_words(&self) -> String {
        let Self { branches, needed, fatal, successes, failures } = self;
        format!(
            "of {branches} branches, {successes} succeeded and {failures} failed; it needs {needed}, and fails at {fatal}"
        )
    }
}

impl Run for Parallel {
    type State = ();

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let branches = &think.node(id).children;
        let (mut score, mut ready) = (Score::new(self, branches.len()), ReadyBranches::default());
        for branch in branches {
            let tested = think.test(*branch, scope);
            match tested.verdict() {
                Verdict::Ready => think.kept_tests.add_branch(&mut ready, tested),
                verdict => score.count(verdict == Verdict::Done),
            }
        }
        match score.status() {
            Status::Success => Tested::DONE,
            Status::Failure => Tested::BLOCKED,
            Status::Running => ready.first.unwrap_or(Tested::BLOCKED),
        }
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let branches = &think.node(id).children;
        let mut score = Score::new(self, branches.len());
        branches
            .iter()
            .filter_map(|branch| think.agent_state.ended(*branch))
            .for_each(|it| score.count(it));
        let (mut ended, mut kept) = (0, think.kept_tests.next_link());
        for &branch in branches {
            if score.status() != Status::Running {
                break;
            }
            if think.agent_state.ended(branch).is_none() {
                kept = think.kept_tests.go_beside(kept, branch);
                let status = think.run(branch, scope);
                if status != Status::Running {
                    think.put_aside_ending(branch, status == Status::Success);
                    ended += 1;
                    score.count(status == Status::Success);
                }
            }
        }
        if ended > 0 {
            think.note_endings(ended, score.status());
        }
        match score.status() {
            Status::Running => Status::Running,
            status => think.finish(status, || score.in_words()),
        }
    }

    fn protector<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Option<NodeId> {
        let mut active = think.node(id).children.iter().filter(|branch| think.is_active(**branch));
        active.find_map(|branch| think.protector(*branch, outer))
    }

    fn why_passed_over(&self, _: Option<Sibling<'_>>) -> Option<String> {
        Some("it has ended, and no branch runs twice".to_owned())
    }
}

/// The endings of one update are noted together, since each note moves all those of later nodes.
impl<H: AnyHost> Think<'_, H> {
    #[inline(never)]
    fn put_aside_ending(&self, branch: NodeId, has_succeeded: bool) {
        let memory = Memory { node: branch, note: Note::Ended(has_succeeded), until: i64::MAX };
        self.eval.in_scratch(|it| it.ended.push(memory));
    }

    /// The latest so many that were put aside. A `Parallel` that ends has no use for them.
    #[inline(never)]
    fn note_endings(&mut self, count: usize, status: Status) {
        self.eval.in_scratch(|it| {
            let first = it.ended.len() - count;
            if status == Status::Running {
                self.agent_state.remember_all(&it.ended[first..]);
            }
            it.ended.truncate(first);
        });
    }
}
