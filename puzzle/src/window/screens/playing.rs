//! A level being played.

use anyhow::{Context, Result};
use pack_runtime::Level;

use super::replay::Replay;
use super::{Go, bars, lessons, win};
use crate::advice::{Adviser, Hint};
use crate::catalog::Catalog;
use crate::proofs::Proof;
use crate::run::{Run, Step};
use crate::session::Session;
use crate::window::animator::Animator;
use crate::window::audio::{Effect, Speaker};
use crate::window::canvas::Canvas;
use crate::window::input::Command;
use crate::window::pointer::main_direction;
use crate::window::{rating, theme};

/// How long the penguin is seen cheering before the panel covers it.
const SECONDS_TO_CHEER: f32 = 0.5;

pub struct Playing {
    run: Run,
    listing: Listing,
    animator: Animator,
    adviser: Adviser,
    /// Takes the screen while it lasts.
    replay: Option<Replay>,
    is_new_best: bool,
}

/// What the catalog has to say of the level.
struct Listing {
    /// The level's name and gameplay, to know it again after a reload.
    name: String,
    gameplay_hash: u64,
    place: usize,
    lesson: Option<&'static str>,
}

impl Listing {
    fn of(catalog: &Catalog, level: &Level) -> Self {
        let place = catalog.place_of(level.id()).unwrap_or(0);
        Self {
            name: catalog.named_levels().nth(place).map_or("", |(name, _)| name).to_owned(),
            gameplay_hash: level.gameplay_hash(),
            place,
            lesson: lessons::for_level(catalog, level),
        }
    }
}

impl Playing {
    pub fn enter(catalog: &Catalog, level: &Level, session: &mut Session) -> Result<Self> {
        Ok(Self::new(catalog, level, session.enter(level)?))
    }

    pub fn new(catalog: &Catalog, level: &Level, run: Run) -> Self {
        Self {
            listing: Listing::of(catalog, level),
            animator: Animator::new(run.play()),
            adviser: Adviser::default(),
            replay: None,
            is_new_best: false,
            run,
        }
    }

    /// Goes on after the levels have changed. An edited Sokoban level has a new id, so it is found by its name.
    pub fn reload(self, catalog: &Catalog, session: &mut Session) -> Result<Self> {
        let level = self.level(catalog).or_else(|gone| catalog.find(&self.listing.name).ok_or(gone))?;
        if level.gameplay_hash() != self.listing.gameplay_hash || level.id() != self.run.level_id {
            return Self::enter(catalog, &level, session);
        }
        Ok(Self { listing: Listing::of(catalog, &level), ..self })
    }

    fn level<'a>(&self, catalog: &'a Catalog) -> Result<Level<'a>> {
        catalog
            .find(&self.run.level_id)
            .with_context(|| format!("{} is no longer in the pack.", self.listing.name))
    }

    pub fn is_moving(&self) -> bool {
        self.animator.is_moving()
    }

    pub fn update(&mut self, seconds: f32, catalog: &Catalog, speaker: &Speaker) {
        self.animator.advance(seconds, speaker);
        self.adviser.poll(self.run.play());
        let Ok(level) = self.level(catalog) else { return };
        catalog.proofs.borrow_mut().work_on(&level);
        if let Some(replay) = &mut self.replay {
            replay.update(seconds, &level, speaker);
        }
    }

    pub fn obey(
        &mut self,
        command: Command,
        catalog: &Catalog,
        session: &mut Session,
        speaker: &Speaker,
    ) -> Result<Option<Go>> {
        let (level, is_won) = (self.level(catalog)?, self.run.play().is_won());
        if self.replay.is_some() {
            self.replay.take_if(|replay| replay.obey(command, &level, speaker));
            return Ok(None);
        }
        let has_changed = match command {
            Command::Back => return Ok(Some(Go::LevelMenu)),
            Command::Confirm if is_won => {
                let next = catalog.levels().nth(self.listing.place + 1);
                return Ok(Some(next.map_or(Go::LevelMenu, |level| Go::Level(level.id().to_owned()))));
            }
            Command::ShowSolution => {
                self.replay = Some(Replay::new(&level, self.run.play().rules().clone()));
                false
            }
            Command::Hint if !is_won && !matches!(self.adviser.hint(), Hint::Go(..)) => {
                self.adviser.ask(self.run.play());
                // In a browser the answer is there at once, and a second H that was typed ahead must find it.
                self.adviser.poll(self.run.play());
                false
            }
            Command::Undo => self.undo(&level, speaker),
            _ => self.step_for(command, &level).is_some_and(|step| self.take(step, &level, speaker)),
        };
        if has_changed {
            self.adviser.dismiss();
            self.is_new_best = session.keep(&level, &self.run)?;
        }
        Ok(None)
    }

    fn step_for(&self, command: Command, level: &Level) -> Option<Step> {
        match (command, self.adviser.hint()) {
            (Command::Restart, _) => Some(Step::Restart),
            (Command::Redo, _) => self.run.last_undone(),
            _ if self.run.play().is_won() => None,
            (Command::Move(direction) | Command::Swipe(direction), _)
            | (Command::Hint, Hint::Go(direction, _)) => Some(Step::Go(direction)),
            (Command::MoveTowards(cell), _) => {
                main_direction(cell.as_vec2() - self.animator.player(level)).map(Step::Go)
            }
            _ => None,
        }
    }

    fn take(&mut self, step: Step, level: &Level, speaker: &Speaker) -> bool {
        let counts = self.run.take(step);
        match step {
            Step::Go(direction) if counts => {
                self.animator.forward(level, self.run.play(), direction, speaker)
            }
            Step::Go(direction) => self.animator.face(direction),
            Step::Restart => {
                speaker.play(Effect::Undo);
                self.animator = Animator::new(self.run.play());
            }
        }
        counts
    }

    fn undo(&mut self, level: &Level, speaker: &Speaker) -> bool {
        match self.run.undo() {
            Some(Step::Go(direction)) => self.animator.backward(level, self.run.play(), direction),
            Some(Step::Restart) => self.animator = Animator::new(self.run.play()),
            None => return false,
        }
        speaker.play(Effect::Undo);
        true
    }

    pub fn draw(&self, canvas: &Canvas, top: f32, catalog: &Catalog, session: &Session) {
        let Ok(level) = self.level(catalog) else { return };
        let caption = catalog.caption(self.listing.place, canvas.words.title(&level));
        if let Some(replay) = &self.replay {
            return replay.draw(canvas, top, &level, &caption);
        }
        let area = match self.adviser.hint().words(canvas.words) {
            Some(words) => bars::remark(canvas, top, &words, theme::HINT),
            None if catalog.proofs.borrow().of(&level) == Proof::Unsolvable => {
                bars::remark(canvas, top, "This level cannot be won.", theme::HINT)
            }
            None => bars::remark(canvas, top, self.standing_remark(canvas.has_keys()), theme::TEXT),
        };
        let board = self.animator.draw(canvas, area, &level);
        board.offer_moves();
        if let Hint::Go(direction, _) = self.adviser.hint() {
            board.point(direction);
        }

        let (par, progress) = (catalog.par(&level), session.profile.progress.get(&level));
        let mut keys = vec![
            ("Z", "Undo", Command::Undo),
            ("Y", "Redo", Command::Redo),
            ("R", "Restart", Command::Restart),
            ("H", "Hint", Command::Hint),
            ("P", "Solve", Command::ShowSolution),
            ("Esc", "Levels", Command::Back),
        ];
        if self.run.play().is_won() && self.animator.seconds_at_rest() > SECONDS_TO_CHEER {
            win::draw(canvas, top, par, &self.run, progress, self.verdict(catalog, session));
            canvas.offer(area, Command::Confirm);
            keys.retain(|(.., command)| !matches!(command, Command::Redo | Command::Hint));
            keys.push(("Enter", "Next", Command::Confirm));
        }
        let record = rating::best_and_par(canvas.words, par, progress);
        let figures = format!("{}   {record}", canvas.words.fill("Moves {0}", &[&self.run.move_count()]));
        bars::header(canvas, &caption, figures.trim_end());
        bars::footer(canvas, &keys);
    }

    fn standing_remark(&self, has_keys: bool) -> &'static str {
        if !self.run.may_set_record() {
            "The level changed during this run. Restart to set a record."
        } else if self.run.has_just_restarted() {
            "Restarted. Undo brings your moves back."
        } else if self.listing.lesson == Some(lessons::WITH_KEYS) && !has_keys {
            lessons::WITHOUT_KEYS
        } else {
            self.listing.lesson.unwrap_or("")
        }
    }

    fn verdict(&self, catalog: &Catalog, session: &Session) -> &'static str {
        let summary = session.summary(|| catalog.levels());
        if !self.run.may_set_record() {
            "No record: the level changed."
        } else if summary.completed == summary.levels {
            "That is every level. Well done!"
        } else if self.is_new_best {
            "A new best!"
        } else {
            "Your best stands."
        }
    }
}
