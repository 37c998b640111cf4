//! Finds a converter's program, and the other files that it reads.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::config::Converter;
use crate::diagnostic::Diagnostic;
use crate::source::names;
use crate::source::walk::Found;

#[cfg(not(feature = "converters"))]
pub fn find_program(_: &str, _: &Path) -> Result<PathBuf, Diagnostic> {
    Err(crate::diagnostic::needs_feature("`run`", "converters"))
}

/// `root` is the source folder's absolute path.
#[cfg(feature = "converters")]
pub fn find_program(name: &str, root: &Path) -> Result<PathBuf, Diagnostic> {
    let refuse =
        |cause, help| Diagnostic::io(&format!("start `{name}`"), &io::Error::other(cause)).with_help(help);
    match which::which_in(name, std::env::var_os("PATH"), root) {
        Ok(program) => Ok(std::path::absolute(&program).unwrap_or(program)),
        Err(_) if !root.join(name).is_file() => Err(refuse(
            "there is no such program",
            "build or install it, or give its path from the source folder",
        )),
        Err(_) if name.contains(std::path::is_separator) => Err(refuse(
            "it is not executable",
            "make it so with `chmod +x`, or name its interpreter before it",
        )),
        Err(_) => Err(refuse(
            "there is no such program in `PATH`",
            "put `./` before its name to mean the file in the source folder",
        )),
    }
}

/// Each is relative to the source folder, or absolute. `listing` is what a walk of `walked` found.
pub fn find_used(
    converter: &Converter,
    listing: &[Found],
    root: &Path,
    walked: &Path,
) -> Result<BTreeSet<PathBuf>, Diagnostic> {
    let mut used = BTreeSet::new();
    for path in &converter.used_paths {
        if !root.join(path).is_file() {
            let cause = io::Error::other(if root.join(path).is_dir() {
                "it is a folder"
            } else {
                "there is no such file"
            });
            let error = Diagnostic::io(&format!("read {}, which is named in `uses`", path.display()), &cause);
            return Err(
                error.with_help("give a file's path from the source folder, or a glob such as `parts/**`")
            );
        }
        used.insert(without_dots(path));
    }
    for (written, glob) in &converter.used_globs {
        let mut matching = listing.iter().filter(|file| glob.is_match(&file.name)).peekable();
        if matching.peek().is_none() {
            let error = Diagnostic::error(format!("`{written}` in `uses` matches no file"));
            return Err(error.with_help(
                "a glob reaches neither hidden files nor outside the source folder; name those one by one",
            ));
        }
        used.extend(matching.filter_map(|file| file.path.strip_prefix(walked).ok()).map(Path::to_owned));
    }
    for argument in &converter.arguments {
        let path = path_in(argument);
        // What a relative path leads to is part of the project. An absolute one may lead to anything, such as a counter.
        if root.join(&path).is_file()
            && names::extension(argument) != "log"
            && (path.is_relative() || is_script(&path))
        {
            used.insert(path);
        }
    }
    Ok(used)
}

/// The files of `listing` that belong to a converter, whether or not this build runs it.
pub fn files_of_converter<'a>(converter: &Converter, listing: &'a [Found], root: &Path) -> Vec<&'a Path> {
    let words = [&converter.program].into_iter().chain(&converter.arguments).map(|word| path_in(word));
    let named: BTreeSet<PathBuf> =
        words.chain(converter.used_paths.iter().map(|it| without_dots(it))).collect();
    let is_used = |file: &&Found| {
        file.path.strip_prefix(root).is_ok_and(|below| named.contains(below))
            || converter.used_globs.iter().any(|(_, glob)| glob.is_match(&file.name))
    };
    listing.iter().filter(is_used).map(|file| &*file.path).collect()
}

/// An argument may be `--option=path`.
fn path_in(argument: &str) -> PathBuf {
    without_dots(Path::new(argument.split_once('=').map_or(argument, |(_, value)| value)))
}

fn is_script(path: &Path) -> bool {
    const EXTENSIONS: [&str; 15] =
        ["awk", "bash", "bat", "jar", "jq", "js", "lua", "mjs", "pl", "ps1", "py", "rb", "sed", "sh", "ts"];
    let mut start = [0; 2];
    EXTENSIONS.contains(&&*names::extension(&path.to_string_lossy()))
        || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok_and(|()| &start == b"#!")
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}
