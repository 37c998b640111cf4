//! Which tab may save: the first to open a game's saves, until it closes.
//!
//! A browser's locks end with their tab, but answer only later, so one is taken ahead of time for all the slots.
//! Until it answers, and on pages that have no locks, the check that a save is the one last loaded stands alone.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

use crate::{Error, ErrorKind, StorageLock};

thread_local! {
    /// For each folder that is claimed, whether another tab has it.
    static IS_TAKEN: RefCell<BTreeMap<String, bool>> = RefCell::default();
    /// The slots that this tab's own handles hold.
    static HELD: RefCell<BTreeSet<String>> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    // web-sys has this only behind a flag for unstable APIs.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"])]
    fn request(name: &str, options: &Object, granted: &JsValue) -> Result<Promise, JsValue>;

    #[wasm_bindgen(js_name = Promise)]
    type Request;

    #[wasm_bindgen(method, js_name = catch)]
    fn if_refused(this: &Request, handler: &JsValue);
}

struct Held(String);

pub fn claim(folder: &str) {
    if !IS_TAKEN.with_borrow(|folders| folders.contains_key(folder)) {
        IS_TAKEN.with_borrow_mut(|folders| folders.insert(folder.into(), false));
        ask(folder.to_owned(), true);
    }
}

/// Asks for the lock if it is free, and failing that waits for it.
fn ask(folder: String, only_if_free: bool) {
    let (name, options) = (folder.clone(), Object::new());
    let _ = Reflect::set(&options, &"ifAvailable".into(), &only_if_free.into());
    let answered = Closure::once_into_js(move |lock: JsValue| {
        IS_TAKEN.with_borrow_mut(|folders| folders.insert(folder.clone(), lock.is_null()));
        if lock.is_null() {
            ask(folder, false);
            return JsValue::UNDEFINED;
        }
        // The lock is held until this settles, which it never does.
        Promise::new(&mut |_, _| {}).into()
    });
    // Where locks are refused the storage is too, and says so itself.
    if let Ok(pending) = request(&name, &options, &answered) {
        pending.unchecked_ref::<Request>().if_refused(&Closure::once_into_js(|_: JsValue| {}));
    }
}

/// A slot may have been locked before the browser answered, so every change asks this again.
pub fn may_write(folder: &str) -> io::Result<()> {
    if IS_TAKEN.with_borrow(|folders| folders.get(folder) == Some(&true)) {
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
