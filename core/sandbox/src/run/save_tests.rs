//! The engine's save games, tried on the samples. The host is copied as a game would save its own.

use std::path::Path;

use greenroom_engine::{Project, Save, Settings, World};

#[test]
fn every_sample_goes_on_from_a_save_game_as_if_uninterrupted() {
    let registry = crate::run::build::registry();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples").read_dir().unwrap();
    let mut lines = 0;
    for folder in samples.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let mut whole =
            crate::run::build::check(&Project::open(&folder).unwrap()).start("main", None).unwrap();
        let mut broken = whole.clone();
        for tick in 0..400 {
            if tick % 37 == 0 {
                let save = Save::read(&broken.world.save(&broken.host, &[])).unwrap();
                let settings = Settings::new(broken.scenario().tick_rate.into());
                broken.world =
                    World::new(whole.world.program().clone(), &registry, settings).unwrap();
                broken.world.restore(&broken.host, &save, &registry).unwrap();
            }
            whole.step();
            broken.step();
            assert!(broken.trace().eq(whole.trace()), "{}, tick {tick}", folder.display());
            lines += whole.trace().count();
        }
    }
    assert!(lines > 1000);
}
