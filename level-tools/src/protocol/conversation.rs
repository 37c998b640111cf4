//! Requests and replies on one connection, up to its first failure.

use std::cell::{OnceCell, RefCell};
use std::sync::atomic::AtomicBool;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Connection;
use crate::{Limits, Problem};

const LONGEST_QUOTED: usize = 200;

/// On Windows, many languages read a pipe in the system's code page, which agrees with UTF-8 only on ASCII.
fn in_ascii(request: &Value) -> String {
    let mut line = String::new();
    for letter in request.to_string().chars() {
        if letter.is_ascii() {
            line.push(letter);
        } else {
            line.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    line
}

pub struct Conversation<'a> {
    pub connection: RefCell<Box<dyn Connection>>,
    pub limits: Limits,
    pub cancel: &'a AtomicBool,
    /// Once it is set, nothing more is asked.
    pub failure: OnceCell<Problem>,
}

impl Conversation<'_> {
    /// Sends `{request: argument}`. `None` after a failure.
    pub fn ask<T: DeserializeOwned>(&self, request: &str, argument: Value) -> Option<T> {
        if self.failure.get().is_none() {
            self.connection.borrow_mut().send(in_ascii(&Value::from_iter([(request, argument)])));
        }
        self.listen(request)
    }

    /// The next reply to that request.
    pub fn listen<T: DeserializeOwned>(&self, request: &str) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        let received = self.connection.borrow_mut().receive(self.limits, self.cancel);
        let line = received.map_err(|failure| self.failure.set(failure)).ok()?;
        serde_json::from_str(&line).map_or_else(
            |error| {
                let quoted: String = line.trim().chars().take(LONGEST_QUOTED).collect();
                let reason: String = error.to_string().chars().take(LONGEST_QUOTED).collect();
                self.refuse(request, &format!("{reason}, in `{quoted}`"))
            },
            Some,
        )
    }

    /// Fails because of what is wrong with a reply.
    pub fn refuse<T>(&self, request: &str, fault: &str) -> Option<T> {
        let message = format!("gave a reply to `{request}` that is not valid: {fault}");
        let help = "answer each request with one line of JSON, as docs/rules.md shows, and print anything else to \
                    standard error";
        self.fail(Problem::in_rules(message, help))
    }

    pub fn fail<T>(&self, failure: Problem) -> Option<T> {
        let _ = self.failure.set(failure);
        None
    }
}
