//! A solution's steps, side by side in the terminal.

use level_tools::Frame;

use crate::diagnostic::printable;

const COLUMNS: usize = 80;
const GAP: usize = 3;

pub fn steps(frames: &[Frame], moves: usize) -> String {
    if frames.is_empty() {
        return "  these rules don't draw their states\n".to_owned();
    }
    let lines_of =
        |frame: &Frame| [&frame.caption].into_iter().chain(&frame.rows).map(|it| printable(it)).collect();
    let frames: Vec<Vec<String>> = frames.iter().map(lines_of).collect();
    let width = frames.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    let mut text = String::new();
    for band in frames.chunks((COLUMNS / width).max(1)) {
        text += "\n";
        for at in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let line: String =
                band.iter().map(|lines| format!("{:width$}", lines.get(at).map_or("", |it| it))).collect();
            text += &format!("  {}\n", line.trim_end());
        }
    }
    if frames.len() <= moves {
        text +=
            &format!("\n  the other {} moves are too many to draw at this size\n", moves + 1 - frames.len());
    }
    text + "\n"
}
