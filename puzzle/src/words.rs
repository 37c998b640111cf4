//! The game's texts in the player's language. Each one's English is its id in `assets-src/text`.

use std::fmt::Display;

use pack_runtime::{Language, Level, save};

/// What a player is told of an error. In a browser there are no files for them to look at, so none is named.
pub fn explain(error: &anyhow::Error) -> String {
    let file = error
        .downcast_ref::<save::Error>()
        .and_then(save::Error::path)
        .filter(|_| cfg!(target_family = "wasm"));
    let message = format!("{error:#}");
    file.map_or(message.clone(), |file| message.replace(&format!("{}: ", file.display()), ""))
}

/// `None` for English.
pub struct Words<'a>(pub Option<Language<'a>>);

impl Words<'_> {
    pub fn get<'b>(&'b self, english: &'b str) -> &'b str {
        self.0.map_or(english, |language| language.get(english))
    }

    /// With these values for `{0}`, `{1}` and so on.
    pub fn fill(&self, english: &str, values: &[&dyn Display]) -> String {
        let put = |text: String, (at, value): (usize, &&dyn Display)| {
            text.replace(&format!("{{{at}}}"), &value.to_string())
        };
        values.iter().enumerate().fold(self.get(english).to_owned(), put)
    }

    pub fn title<'b>(&'b self, level: &Level<'b>) -> &'b str {
        self.0.map_or(level.title(), |language| language.title(level))
    }
}
