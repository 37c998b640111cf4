//! Rules in another program, which answers one line of JSON with another. docs/rules.md has the requests.

mod conversation;
mod messages;
mod program;
mod remote;
mod server;

pub use program::{Connection, Program};
pub use server::{serve, serve_on};
