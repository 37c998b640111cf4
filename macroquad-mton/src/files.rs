//! Files to and from the player's own device, such as a copy of a save, which a browser may forget. Only on the web.
//!
//! A browser allows the first two only just after a click, a touch or a key.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = mton)]
extern "C" {
    /// Has the browser download these bytes under this name.
    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer(name: &str, bytes: &[u8]);

    /// Lets the player choose a file, which [`take`] then gives.
    #[wasm_bindgen(js_name = askForFile)]
    pub fn ask();

    /// The file that the player has chosen since the last call, if any.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take() -> Option<Vec<u8>>;
}
