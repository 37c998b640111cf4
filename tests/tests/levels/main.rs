//! Level files, the rules and the solver.

mod check;
mod collections;
mod convert;
mod editor;
mod explaining;
mod limits;
mod lookup;
mod manual;
mod mistakes;
mod native;
mod other_games;
mod own_game;
mod own_rules;
mod plain_grids;
#[cfg(unix)]
mod programs;
mod properties;
mod saved_forms;
mod slide;
mod sokoban;
mod sokoban_names;
mod sokoban_rules;
mod sokoban_xml;
mod solve;
mod solve_write;
mod support;
mod text;
mod undo;
