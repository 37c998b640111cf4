//! Which tab may save: the first to open a game's saves, until it closes, and then the first to open or save them.
//!
//! A browser's locks end with their tab, but answer only later, so one is taken ahead of time for all the slots.
//! Until it answers, and on pages that have no locks, the check that a save is the one last loaded stands alone.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

use crate::{Error, ErrorKind, StorageLock};

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Unknown,
    ThisTab,
    AnotherTab,
}

thread_local! {
    /// Who has the lock of each folder.
    static HOLDERS: RefCell<BTreeMap<String, Holder>> = RefCell::default();
    /// The slots that this tab's own handles hold.
    static HELD: RefCell<BTreeSet<String>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    // web-sys has this only behind a flag for unstable APIs.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, options: &Object, granted: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(js_name = Promise)]
    pub type Request;

    #[wasm_bindgen(method, js_name = catch)]
    fn if_refused(this: &Request, handler: &JsValue);
}

impl Request {
    pub fn ignore_refusal(&self) {
        self.if_refused(&Closure::once_into_js(|_: JsValue| {}));
    }
}

struct Held(String);

fn holder(folder: &str) -> Holder {
    HOLDERS.with_borrow(|holders| holders.get(folder).copied()).unwrap_or(Holder::Unknown)
}

fn set_holder(folder: &str, holder: Holder) {
    HOLDERS.with_borrow_mut(|holders| holders.insert(folder.to_owned(), holder));
}

/// Takes the lock if it is free.
pub fn claim(folder: &str) {
    if holder(folder) != Holder::Unknown {
        return;
    }
    ask(folder.to_owned(), true, |folder, is_granted| {
        if is_granted {
            set_holder(&folder, Holder::ThisTab);
            // The lock is held until this settles, which it never does.
            return Promise::new(&mut |_, _| {}).into();
        }
        if holder(&folder) == Holder::Unknown {
            set_holder(&folder, Holder::AnotherTab);
            // Waiting only tells when it is free. To keep it would shut out a tab that was merely reloaded.
            ask(folder, false, |folder, _| {
                if holder(&folder) == Holder::AnotherTab {
                    set_holder(&folder, Holder::Unknown);
                }
                JsValue::UNDEFINED
            });
        }
        JsValue::UNDEFINED
    });
}

fn ask(folder: String, only_if_free: bool, on_answer: fn(String, bool) -> JsValue) {
    let (name, options) = (folder.clone(), Object::new());
    let _ = Reflect::set(&options, &"ifAvailable".into(), &only_if_free.into());
    let answered = Closure::once_into_js(move |lock: JsValue| on_answer(folder, !lock.is_null()));
    // Where locks are refused the storage is too, and says so itself.
    if let Ok(pending) = request(&name, &options, &answered) {
        pending.unchecked_ref::<Request>().ignore_refusal();
    }
}

/// A slot may have been locked before the browser answered, so every change asks this again.
pub fn may_write(folder: &str) -> io::Result<()> {
    claim(folder);
    if holder(folder) == Holder::AnotherTab {
        let conflict = Error::new(ErrorKind::Conflict, "the game is open in another tab; close that one");
        return Err(io::Error::other(conflict));
    }
    Ok(())
}

pub fn lock(folder: &str, name: &str) -> io::Result<Option<StorageLock>> {
    may_write(folder)?;
    let key = format!("{folder}{name}");
    Ok(HELD.with_borrow_mut(|held| held.insert(key.clone())).then(|| Box::new(Held(key)) as StorageLock))
}

impl Drop for Held {
    fn drop(&mut self) {
        HELD.with_borrow_mut(|held| held.remove(&self.0));
    }
}
