//! What a think costs, in time and memory. `cargo bench -p greenroom-sandbox -- NAME` runs only the
//! parts with that in their name: `calm`, `priorities`, `scaling`, `skirmish`, `errands`, `market`, `picking`, `judgement`, `metropolis` or `sprawl`.

mod calm;
mod errands;
mod judgement;
mod market;
mod measure;
mod priorities;
mod rivals;
mod skirmish;
mod skirmish_rivals;
mod town;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 10] = [
        ("calm", calm::run),
        ("priorities", priorities::against_rivals),
        ("scaling", priorities::scaling),
        ("skirmish", skirmish::run),
        ("errands", errands::run),
        ("market", market::run),
        ("picking", judgement::picking),
        ("judgement", judgement::crowd),
        ("metropolis", town::metropolis),
        ("sprawl", town::sprawl),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("{name}");
            run();
        }
    }
}
