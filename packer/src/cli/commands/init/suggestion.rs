/// One `[[rule]]`.
pub struct Suggestion {
    /// It holds none of the user's text.
    pub comment: String,
    pub glob: String,
    pub keys: String,
}
