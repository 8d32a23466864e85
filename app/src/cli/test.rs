//! `greenroom test`.

use std::io::{self, Write};
use std::path::Path;

use greenroom_engine::project::Kind;

use super::problems::{counted, printable};
use super::{Failure, Opened, progress, run};

pub(super) fn test(path: &Path) -> Result<(), Failure> {
    let opened = Opened::new(path)?;
    opened.report_problems()?;
    // A reader that has gone must not turn a failing run into a passing one.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    let (mut passed, mut failed) = (0, 0);
    for file in opened.project.files_of(Kind::Scenario) {
        let mut simulation = opened.build.start(file.name(), None).map_err(Failure::failed)?;
        let (ticks, expected) = (simulation.scenario().ticks, simulation.scenario().expect.len());
        progress::simulate(&mut simulation, ticks, Some(file.name()), |_| Ok(()))?;

        let failures = simulation.failures();
        let (verdict, met) =
            (if failures.is_empty() { "ok  " } else { "FAIL" }, expected - failures.len());
        say(format!(
            "{verdict} {}: {met} of {} met",
            printable(file.name()),
            counted(expected, "expectation")
        ));
        opened.print(&failures);
        run::print_warnings(&opened, file, &simulation);
        *(if failures.is_empty() { &mut passed } else { &mut failed }) += 1;
    }
    say(format!("{} passed, {failed} failed.", counted(passed, "scenario")));
    match failed {
        0 => Ok(()),
        _ => Err(Failure::Summary(format!(
            "Expectations failed in {}.",
            counted(failed, "scenario")
        ))),
    }
}
