//! Level files, the rules and the solver.

mod convert;
mod editor;
mod limits;
mod lookup;
mod manual;
mod mistakes;
mod native;
mod own_game;
mod properties;
mod saved_forms;
mod slide;
mod sokoban;
mod sokoban_names;
mod sokoban_rules;
mod sokoban_xml;
mod solve;
mod support;
mod undo;
