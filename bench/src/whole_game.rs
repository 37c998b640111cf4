//! Every file of a real game in one pack, beside a tar.gz of them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{duration, heading, megabytes, output, ratio, row, time};
use crate::workshop::{Workshop, files, total_size};

pub fn run(workshop: &Workshop) -> Result<()> {
    let (sources, archive) = (workshop.whole_package("supertux")?, workshop.path("whole.tar.gz"));
    let config = sources.join("pack.toml");
    let _ = fs::remove_file(&config);
    let all = files(&sources);
    let count = all.len();
    let taken =
        time(|| output(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(&sources).arg(".")))?;
    let archived = archive.metadata()?.len();

    let title = format!("supertux, {count} files of {}", megabytes(total_size(&sources)));
    heading(&[&title, "size", "÷ tar.gz", "time"]);
    row("`tar -czf`", &[megabytes(archived), String::new(), duration(taken)]);
    // Editors' working files need a rule to be packed.
    for (label, blobs) in [("`--small`", "pot,xcf"), ("the same, with JPEGs as blobs", "pot,xcf,jpg")] {
        fs::write(
            &config,
            format!("others = 'blob'\nrule = [{{ match = '**/*.{{{blobs}}}', kind = 'blob' }}]"),
        )?;
        let taken = workshop.time_fresh(&mut workshop.build_command(&sources, &["--force", "--small"]))?;
        let pack = pack_runtime::Pack::open(workshop.pack_path())?;
        pack.verify()?;
        let is_packed = |file: &PathBuf| {
            pack.find_asset(&file.to_string_lossy()[sources.as_os_str().len() + 1..]).is_some()
        };
        let left_out = Vec::from_iter(all.iter().filter(|file| !is_packed(file)));
        ensure!(left_out.is_empty(), "{left_out:?} are left out");
        for blob in pack.blobs() {
            ensure!(blob.unpack()? == fs::read(sources.join(blob.name()))?, "{} differs", blob.name());
        }
        let size = workshop.pack_path().metadata()?.len();
        let cells = [megabytes(size), ratio(size as f64, archived as f64), duration(taken)];
        row(label, &cells);
    }
    Ok(())
}
