//! Processor time and memory for inputs that could grow badly, at one size and at ten times that.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::measure::{duration, heading, medians, output, peak_memory, processor_time, ratio, row};
use crate::shipping::page_fill;
use crate::workshop::{Workshop, write_png};

type Maker = fn(&Path, usize) -> Result<()>;

/// A label, the smaller size, what makes a folder of that size, and the command that is measured.
type Input = (&'static str, usize, Maker, fn(&Workshop, &Path) -> Result<Command>);

pub fn run(workshop: &Workshop) -> Result<()> {
    heading(&["input", "size", "processor time", "at ten times the size", "ratio", "peak memory", "ratio"]);
    let inputs: [Input; 7] = [
        ("sprites of 4 to 32 pixels, on pages of 8,192", 5000, sprites, build),
        ("newlines after a Sokoban level", 25_000_000, padded, build),
        ("maps, on a tileset with four times as many described tiles", 100, maps, build),
        ("`report` of those", 100, maps, report),
        ("frames of one sheet, four to an atlas page", 400, pages, build),
        ("sources of a converter that `uses` as many files", 100, converted, build),
        (
            "objects, from a template with as many properties; refused at the larger size",
            1000,
            template,
            check,
        ),
    ];
    for (label, count, make, command) in inputs {
        let (small, large) = (workshop.empty_folder("small")?, workshop.empty_folder("large")?);
        make(&small, count)?;
        make(&large, count * 10)?;
        let [small, large] = [command(workshop, &small)?, command(workshop, &large)?];
        let [less, more] = medians(5, [&mut || processor_time(&small), &mut || processor_time(&large)])?;
        let (least, most) = (peak_memory(&small)?, peak_memory(&large)?);
        let times = [duration(less), duration(more), ratio(more, less)];
        row(
            label,
            &[&[count.to_string()][..], &times, &[format!("{most:.0} MB"), ratio(most, least)]].concat(),
        );
    }
    for count in [5000, 50_000] {
        let folder = workshop.empty_folder("large")?;
        sprites(&folder, count)?;
        let (used, area) = page_fill(&workshop.build(&folder)?);
        println!("\n{count} sprites fill {:.1}% of their pages.", used * 100.0 / area);
    }
    Ok(())
}

fn build(workshop: &Workshop, folder: &Path) -> Result<Command> {
    Ok(workshop.build_command(folder, &["--force", "--allow-run", "-j", "2"]))
}

fn report(workshop: &Workshop, folder: &Path) -> Result<Command> {
    let pack = folder.with_extension("mton");
    output(workshop.packer("build", folder).arg("-o").arg(&pack))?;
    let mut report = workshop.packer("report", &pack);
    report.arg("-o").arg(folder.with_extension("html"));
    Ok(report)
}

/// Counts a refusal as a success.
fn check(workshop: &Workshop, folder: &Path) -> Result<Command> {
    let (packer, mut shell) = (workshop.packer("check", folder), Command::new("sh"));
    shell.args(["-c", r#""$@" || test $? = 1"#, "sh"]).arg(packer.get_program()).args(packer.get_args());
    Ok(shell)
}

fn tmx(body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">{body}</map>"#
    )
}

fn maps(folder: &Path, count: usize) -> Result<()> {
    write_png(&folder.join("tiles.png"), (320, count as u32 / 5 * 16), &mut fastrand::Rng::with_seed(1))?;
    fs::write(folder.join("pack.toml"), "rule = [{ match = '*.png', compress = true }]")?;
    let tile =
        |n| format!(r#"<tile id="{n}"><properties><property name="n" value="{n}"/></properties></tile>"#);
    let tiles = String::from_iter((0..count * 4).map(tile));
    let tileset =
        format!(r#"<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/>{tiles}</tileset>"#);
    fs::write(folder.join("tiles.tsx"), tileset)?;
    for n in 1..=count {
        let layer = format!(r#"<layer width="2" height="1"><data encoding="csv">1,{n}</data></layer>"#);
        let text = tmx(&format!(r#"<tileset firstgid="1" source="tiles.tsx"/>{layer}"#));
        fs::write(folder.join(format!("{n}.tmx")), text)?;
    }
    Ok(())
}

fn pages(folder: &Path, count: usize) -> Result<()> {
    let rules =
        "rule = [{ match = '*', kind = 'sheet', grid = [30, 30], atlas = 'all' }]\natlas.all.page_size = 64";
    fs::write(folder.join("pack.toml"), rules)?;
    write_png(&folder.join("a.png"), (600, count as u32 / 20 * 30), &mut fastrand::Rng::with_seed(1))
}

fn converted(folder: &Path, count: usize) -> Result<()> {
    let rules =
        "rule = [{ match = '*.in', run = ['cp', '{in}', '{out}'], output = 'txt', uses = ['*.inc'] }]";
    fs::write(folder.join("pack.toml"), rules)?;
    for n in 0..count {
        fs::write(folder.join(format!("{n}.in")), n.to_string())?;
        fs::write(folder.join(format!("{n}.inc")), n.to_string())?;
    }
    Ok(())
}

fn template(folder: &Path, count: usize) -> Result<()> {
    let properties = String::from_iter((0..count).map(|n| format!(r#"<property name="{n}" value="a"/>"#)));
    let objects = String::from_iter((1..=count).map(|id| format!(r#"<object id="{id}" template="a.tx"/>"#)));
    let template = format!("<template><object><properties>{properties}</properties></object></template>");
    fs::write(folder.join("a.tx"), template)?;
    Ok(fs::write(folder.join("a.tmx"), tmx(&format!("<objectgroup>{objects}</objectgroup>")))?)
}

fn sprites(folder: &Path, count: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    fs::write(
        folder.join("pack.toml"),
        "rule = [{ match = '*', atlas = 'all' }]\natlas.all.page_size = 8192",
    )?;
    (0..count).try_for_each(|n| {
        write_png(&folder.join(format!("{n}.png")), (random.u32(4..=32), random.u32(4..=32)), &mut random)
    })
}

fn padded(folder: &Path, newlines: usize) -> Result<()> {
    Ok(fs::write(folder.join("a.xsb"), "#####\n#@$.#\n#####".to_owned() + &"\n".repeat(newlines))?)
}
