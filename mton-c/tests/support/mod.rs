//! Compiles C against the library, and runs the packer. The benchmark shares it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Gives what the command printed, and panics if it fails.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Such as `target/debug`, which has this program in a folder of its own.
fn profile_folder() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = profile_folder().join("mton-c").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn cargo(subcommand: &str, package: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args([subcommand, "-q", "-p", package, "--manifest-path", &format!("{CRATE}/../Cargo.toml")]);
    // These are for the programs here, and not for zstd's C code.
    command.env_remove("CC").env_remove("CFLAGS");
    command
}

/// Runs the packer that `PACKER` names, or else this checkout's.
pub fn packer(folder: &Path, arguments: &str) {
    let mut command = match env::var_os("PACKER") {
        Some(program) => Command::new(program),
        None => {
            let mut command = cargo("run", "mton-packer");
            command.arg("--target-dir").arg(profile_folder().parent().unwrap()).arg("--");
            command
        }
    };
    run(command.args(arguments.split(' ')).current_dir(folder));
}

/// An SDK that MinGW made. With it, the programs are built for Windows and run under Wine.
fn windows_sdk() -> Option<PathBuf> {
    env::var_os("MTON_WINDOWS_SDK").map(PathBuf::from)
}

/// Builds libmton in this program's profile, since Cargo builds only Rust libraries for tests. Gives its folder.
fn build_library() -> PathBuf {
    static BUILT: Once = Once::new();
    if let Some(sdk) = windows_sdk() {
        return sdk.join("lib");
    }
    let folder = profile_folder();
    BUILT.call_once(|| {
        let profile = if folder.ends_with("debug") { "dev".as_ref() } else { folder.file_name().unwrap() };
        run(cargo("build", "mton-c")
            .arg("--profile")
            .arg(profile)
            .arg("--target-dir")
            .arg(folder.parent().unwrap()));
    });
    folder
}

/// `CC` and `CFLAGS` choose it.
pub fn compiler(folder: &Path) -> cc::Tool {
    let host = env!("MTON_TARGET");
    let target = if windows_sdk().is_some() { "x86_64-pc-windows-gnu" } else { host };
    let mut build = cc::Build::new();
    build.target(target).host(host).opt_level(2).debug(true).cargo_metadata(false).out_dir(folder);
    build.include(Path::new(CRATE).join("include")).include(folder).get_compiler()
}

/// Builds a C file into `folder` with the static library, and gives the command that runs it there.
pub fn compile(source: &Path, folder: &Path) -> Command {
    let compiler = compiler(folder);
    let is_for_windows = cfg!(windows) || windows_sdk().is_some();
    let program = folder.join(if is_for_windows { "program.exe" } else { "program" });
    let libraries = build_library();
    let mut command = compiler.to_command();
    command.arg(source).current_dir(folder);
    let windows = ["advapi32", "bcrypt", "dbghelp", "ntdll", "ole32", "shell32", "userenv", "ws2_32"];
    if compiler.is_like_msvc() {
        command
            .arg(libraries.join("mton.lib"))
            .args(windows.map(|name| format!("{name}.lib")))
            .arg("/Feprogram");
    } else {
        let system: &[&str] = if is_for_windows { &windows } else { &["pthread", "dl", "m"] };
        // `-x none` ends a `-x c++` among the flags.
        command
            .args(["-x", "none"])
            .arg(libraries.join("libmton.a"))
            .args(system.iter().map(|name| format!("-l{name}")));
        command.arg("-o").arg(&program);
    }
    run(&mut command);
    let mut command = Command::new(if windows_sdk().is_some() { Path::new("wine") } else { &program });
    command.args(windows_sdk().map(|_| &program)).current_dir(folder);
    command
}
