//! Every file of a real game in one pack, beside a tar.gz of them.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{duration, heading, megabytes, output, ratio, row, time};
use crate::workshop::{Workshop, files, total_size};

pub fn run(workshop: &Workshop) -> Result<()> {
    let (sources, archive) = (workshop.whole_package("supertux")?, workshop.path("whole.tar.gz"));
    let config = sources.join("pack.toml");
    let _ = fs::remove_file(&config);
    let count = files(&sources).len();
    let taken =
        time(|| output(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(&sources).arg(".")))?;
    let archived = archive.metadata()?.len();

    let title = format!("supertux, {count} files of {}", megabytes(total_size(&sources)));
    heading(&[&title, "size", "÷ tar.gz", "time"]);
    row("`tar -czf`", &[megabytes(archived), String::new(), duration(taken)]);
    for effort in ["true", "\"best\""] {
        fs::write(&config, rules(effort))?;
        let taken = workshop.time_fresh(&mut workshop.build_command(&sources, &["--force"]))?;
        let pack = pack_runtime::Pack::open(workshop.pack_path())?;
        pack.verify()?;
        ensure!(pack.assets().count() == count, "a file was left out");
        for blob in pack.blobs() {
            ensure!(blob.unpack()? == fs::read(sources.join(blob.name()))?, "{} differs", blob.name());
        }
        let size = workshop.pack_path().metadata()?.len();
        let cells = [megabytes(size), ratio(size as f64, archived as f64), duration(taken)];
        row(&format!("`compress = {effort}`"), &cells);
    }
    Ok(())
}

fn rules(effort: &str) -> String {
    format!(
        r#"others = "blob"
rule = [
    {{ match = "**", compress = {effort} }},
    {{ match = "**/*.ogg", stream = true }},
    {{ match = "**/*.jpg", kind = "blob" }},
]
"#
    )
}
