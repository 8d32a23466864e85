//! The samples: their expectations bite, they keep going, and their library is the shared one,
//! which has scenarios of its own.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_engine::Project;
use greenroom_engine::project::{self, File, Kind};
use greenroom_sandbox::audit::Symptom;
use greenroom_sandbox::check;
use greenroom_sandbox::scenario::{Expectation, Scenario};
use greenroom_sandbox::search::Workers;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn open(sample: &str) -> Project {
    Project::open(repository(&format!("samples/{sample}"))).unwrap()
}

/// The library's scenarios, with the library laid in as a new project gets it.
fn library() -> Project {
    let mut project = Project::open(repository("tests/library")).unwrap();
    let mut folders = vec![repository("assets/library")];
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path
                    .strip_prefix(repository("assets"))
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .replace('\\', "/");
                project.insert(&name, &fs::read_to_string(&path).unwrap());
            }
        }
    }
    project
}

/// The large scenarios would only add to the time.
fn its_scenarios_catch_85_percent_of_the_mutants(mut project: Project, wanted: fn(&File) -> bool) {
    for name in ["main", "metropolis", "demo"] {
        let Some(file) = project.find(Kind::Scenario, name).cloned() else { continue };
        let mut scenario: Scenario = file.read().0.unwrap();
        scenario.expect.clear();
        project.insert(file.path(), &project::write(&scenario, None).unwrap());
    }
    let mutation = check(&project).mutate(wanted, &Workers::default(), |_| ()).unwrap();
    let (caught, counted) = (mutation.caught, mutation.counted());
    assert!(
        counted > 50 && caught * 100 >= counted * 85,
        "caught {caught} of {counted}: {mutation:#?}"
    );
}

fn exploring_finds_nothing_amiss(sample: &str) {
    let exploration =
        check(&open(sample)).explore("explore", 20, None, &Workers::default(), |_| ()).unwrap();
    assert_eq!(exploration.found.map(|it| it.scenario), None);
    assert_eq!(Vec::from_iter(exploration.remarks.iter().map(|it| &it.message)), [""; 0]);
}

fn ten_minutes_pass_without_a_warning_or_anyone_stuck(sample: &str) {
    let mut project = open(sample);
    let file = project.find(Kind::Scenario, "main").unwrap().clone();
    let mut scenario: Scenario = file.read().0.unwrap();
    scenario.ticks = 600 * u64::from(scenario.tick_rate);
    // What happens when depends on the seed; what must always hold, such as the books, does not.
    scenario.expect.retain(|expectation| {
        matches!(expectation, Expectation::Always(_) | Expectation::Never(_))
    });
    project.insert(file.path(), &project::write(&scenario, None).unwrap());
    let build = check(&project);
    for seed in 1..=5 {
        let run = build.test("main", Some(seed), |_| true).unwrap();
        let stuck = run
            .flags
            .iter()
            .filter(|flag| flag.symptom == Symptom::Stuck)
            .map(|flag| &flag.message);
        let warnings = run.simulation.warnings().iter().map(|warning| &warning.message);
        let wrong: Vec<_> = stuck
            .chain(warnings)
            .chain(run.failures.iter().map(|failure| &failure.problem.message))
            .collect();
        assert!(wrong.is_empty(), "seed {seed}: {wrong:#?}");
    }
}

fn its_library_is_the_shared_one(sample: &str) {
    for file in open(sample).files().filter(|file| file.path().starts_with("library/")) {
        assert_eq!(
            file.text(),
            fs::read_to_string(repository(&format!("assets/{}", file.path()))).unwrap()
        );
    }
}

macro_rules! each_sample {
    ($($sample:ident)*) => {$(
        mod $sample {
            #[test]
            fn its_scenarios_catch_85_percent_of_the_mutants() {
                super::its_scenarios_catch_85_percent_of_the_mutants(super::open(stringify!($sample)), |_| true);
            }

            #[test]
            fn exploring_finds_nothing_amiss() {
                super::exploring_finds_nothing_amiss(stringify!($sample));
            }

            #[test]
            fn ten_minutes_pass_without_a_warning_or_anyone_stuck() {
                super::ten_minutes_pass_without_a_warning_or_anyone_stuck(stringify!($sample));
            }

            #[test]
            fn its_library_is_the_shared_one() {
                super::its_library_is_the_shared_one(stringify!($sample));
            }
        }
    )*};
}

each_sample!(city haunt heist invasion lumber_camp refuge);

#[test]
fn the_library_passes_its_scenarios_without_a_warning() {
    let build = check(&library());
    assert_eq!(build.problems(), []);
    assert!(build.scenarios().next().is_some());
    for (name, seed) in build.scenarios().flat_map(|name| (0..5).map(move |seed| (name, seed))) {
        let run = build.test(name, Some(seed), |_| true).unwrap();
        let flags = run.flags.iter().map(|flag| &flag.message);
        let warnings = run.simulation.warnings().iter().map(|warning| &warning.message);
        let failures = run.failures.iter().map(|failure| &failure.problem.message);
        let wrong: Vec<_> = flags.chain(warnings).chain(failures).collect();
        assert!(wrong.is_empty(), "{name}, seed {seed}: {wrong:#?}");
    }
}

#[test]
fn the_librarys_scenarios_catch_85_percent_of_its_mutants() {
    its_scenarios_catch_85_percent_of_the_mutants(library(), |file| {
        file.path().starts_with("library/")
    });
}
