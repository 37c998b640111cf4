use std::collections::BTreeMap;

/// Each hash that saves may hold, with the one that has taken its place.
#[derive(Default)]
pub struct Outdated<'a>(pub BTreeMap<u64, (u64, &'a str)>);

impl<'a> Outdated<'a> {
    /// Takes a stage's old play hash and gameplay hash. True if its records are outdated.
    pub fn note(
        &mut self,
        id: &'a str,
        before: [u64; 2],
        after: u64,
        plays_like: impl Fn(u64) -> bool,
    ) -> bool {
        if before.into_iter().any(&plays_like) {
            return false;
        }
        self.0.extend(before.map(|hash| (hash, (after, id))));
        true
    }
}
