//! `greenroom export`.

use std::io::{self, Write};
use std::path::Path;

use greenroom::counted;
use greenroom_engine::project::{Catalog, Input};

use super::common::interrupt::uninterrupted;
use super::common::problems::printable;
use super::common::{Failure, Opened};

pub(crate) fn export(path: &Path, out: &Path) -> Result<(), Failure> {
    let opened = Opened::new(path)?;
    opened.report_problems().map_err(|failure| failure.and("Nothing was exported."))?;
    let files = uninterrupted(|| greenroom::export(&opened.build, Some(&opened.folder), out))
        .map_err(Failure::failed)?;
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "Exported {} to {}.", counted(files, "file"), out.display())?;

    let needs = declarations(&opened.build.needs().unwrap_or_default());
    if !needs.is_empty() {
        writeln!(stdout, "The game must provide:")?;
    }
    let built_in = declarations(&greenroom_sandbox::catalog());
    for need in &needs {
        let origin = if built_in.contains(need) { "  (built into the sandbox)" } else { "" };
        writeln!(stdout, "  {}{origin}", printable(need))?;
    }
    Ok(())
}

fn declarations(catalog: &Catalog) -> Vec<String> {
    let list = |inputs: &[Input]| {
        let inputs = inputs.iter().map(|input| format!("{}: {}", input.name, input.ty));
        inputs.collect::<Vec<_>>().join(", ")
    };
    let code =
        catalog.behaviors.iter().map(|code| format!("code  {}({})", code.name, list(&code.inputs)));
    let queries = catalog
        .queries
        .iter()
        .map(|query| format!("query {}({}) -> {}", query.name, list(&query.inputs), query.returns));
    code.chain(queries).collect()
}
