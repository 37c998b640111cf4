/// One `[[rule]]`.
pub struct Suggestion {
    /// It holds none of the user's text.
    pub comment: String,
    pub glob: String,
    pub keys: String,
}

impl Suggestion {
    pub fn rule(&self) -> String {
        format!("\n# {}\n{}", self.comment, self.table())
    }

    /// Commented out.
    pub fn rule_for_later(&self, advice: &str) -> String {
        let lines: String = self.table().lines().map(|line| format!("# {line}\n")).collect();
        format!("\n# {}\n# {advice}\n{lines}", self.comment)
    }

    fn table(&self) -> String {
        format!("[[rule]]\nmatch = {}\n{}\n", toml::Value::from(&*self.glob), self.keys)
    }
}
