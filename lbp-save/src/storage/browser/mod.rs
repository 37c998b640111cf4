//! A browser's local storage as a [`Storage`].

mod tab;

use std::io;
use std::sync::Once;
use std::time::{Duration, SystemTime};

use wasm_bindgen::prelude::*;
use web_sys::DomException;

use super::{Storage, StorageLock};

pub(crate) struct Browser {
    /// Starts each key, since all the games on a site such as itch.io share one storage.
    prefix: String,
}

impl Browser {
    pub fn new(folder: &str) -> Self {
        tab::claim(folder);
        Self { prefix: folder.to_owned() }
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

impl Storage for Browser {
    fn list(&self) -> io::Result<Vec<String>> {
        let keys = js_sys::Object::keys(&*local_storage()?);
        Ok(keys
            .iter()
            .filter_map(|key| Some(key.as_string()?.strip_prefix(&self.prefix)?.to_owned()))
            .collect())
    }

    /// The storage holds text, so each byte is one character. Any other is damage, which the checksums find.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let text = local_storage()?.get_item(&self.key(name)).map_err(refusal)?;
        Ok(text.map(|text| text.chars().map(|character| character as u8).collect()))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        tab::may_write(&self.prefix)?;
        ask_to_be_kept();
        let text: String = bytes.iter().copied().map(char::from).collect();
        local_storage()?.set_item(&self.key(name), &text).map_err(refusal)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        tab::may_write(&self.prefix)?;
        local_storage()?.remove_item(&self.key(name)).map_err(refusal)
    }

    fn lock(&self, name: &str) -> io::Result<Option<StorageLock>> {
        tab::lock(&self.prefix, name)
    }

    fn now(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(js_sys::Date::now() / 1000.0).ok()?)
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    fn persist() -> Result<tab::Request, JsValue>;
}

/// Otherwise a browser may clear the site's storage when the disk is short, or after some days. It may still say no.
fn ask_to_be_kept() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| persist().iter().for_each(tab::Request::ignore_refusal));
}

fn local_storage() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage()).map_err(refusal)?;
    storage.ok_or_else(|| io::Error::new(io::ErrorKind::PermissionDenied, "the browser has no storage here"))
}

fn refusal(thrown: JsValue) -> io::Error {
    match thrown.dyn_ref::<DomException>().map(DomException::name).as_deref() {
        Some("QuotaExceededError") => {
            io::Error::new(io::ErrorKind::QuotaExceeded, "the browser's storage for this site is full")
        }
        Some("SecurityError") => {
            io::Error::new(io::ErrorKind::PermissionDenied, "the browser blocks storage for this page")
        }
        name => {
            io::Error::other(format!("the browser's storage failed ({})", name.unwrap_or("no reason given")))
        }
    }
}
