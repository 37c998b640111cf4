//! The game's window on an X server of its own.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use mton_tests::{Project, Ran, Running, wait_until};

use crate::Player;

pub struct Desktop<'a> {
    project: &'a Project,
    game: Running,
    display: String,
    _server: Running,
}

impl<'a> Desktop<'a> {
    /// Returns once the game has drawn itself and has the keyboard.
    pub fn open(project: &'a Project, arguments: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 960x720x24 -fbdir".split(' '));
        let spawned = xvfb.arg(project.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(spawned.expect("these tests need Xvfb"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let log = File::create(project.path("game.log")).unwrap();
        let game = Running::start(project.puzzle_command(arguments).env("DISPLAY", &display).stderr(log));
        let mut desktop = Self { project, game, display, _server: server };
        wait_until("the first frame", || {
            assert!(desktop.game.0.try_wait().unwrap().is_none(), "{}", desktop.log());
            desktop.shows(SKY)
        });
        desktop.on_window("windowfocus --sync %1");
        desktop
    }

    pub fn xdotool(&self, arguments: &str) {
        Ran::of(Command::new("xdotool").env("DISPLAY", &self.display).args(arguments.split(' '))).ok();
    }

    /// The most memory that the game has held.
    pub fn peak_bytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.game.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024
    }

    pub fn on_window(&self, arguments: &str) {
        self.xdotool(&format!("search --name Cold.Rolls {arguments}"));
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// Whether more than a speck of the screen has this colour.
    pub fn shows(&self, rgb: u32) -> bool {
        self.rows_with(rgb).len() > 100
    }

    /// The row of one in seven of the pixels that have this colour, from the top down.
    pub fn rows_with(&self, rgb: u32) -> Vec<usize> {
        let screen = fs::read(self.project.path("Xvfb_screen0")).unwrap();
        let pixels = screen[screen.len() - 960 * 720 * 4..].as_chunks().0.iter().enumerate().step_by(7);
        pixels
            .filter(|&(_, &pixel)| u32::from_le_bytes(pixel) & 0xff_ffff == rgb)
            .map(|(at, _)| at / 960)
            .collect()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.project.path("game.log")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_notice(&self, words: &str) {
        wait_until(words, || self.log().contains(words));
    }

    #[track_caller]
    pub fn quit(mut self) {
        self.press("ctrl+q");
        wait_until("the game ends", || self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success(), "{}", self.log());
    }
}

const SKY: u32 = 0x1c2044;
