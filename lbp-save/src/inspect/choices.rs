//! What a save holds that its dump doesn't show, by the path in the dump.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::node::Node;
use super::{Sink, Token, walk};
use crate::Result;

#[derive(Default)]
pub(super) struct Choices {
    /// Outermost first, since an option and its content have one path.
    variants: HashMap<String, VecDeque<usize>>,
    /// Each world's data version and table of types.
    tables: BTreeMap<String, (u32, Vec<u8>)>,
    /// For each open list or object: the step to its present member, and a list's next index.
    open: Vec<(String, Option<usize>)>,
}

impl Choices {
    pub fn of(save: &[u8]) -> Result<Self> {
        let mut choices = Self::default();
        walk::save(save, &mut choices).map(|_| choices)
    }

    pub fn next(&mut self, node: &Node) -> Option<usize> {
        self.variants.get_mut(&node.path)?.pop_front()
    }

    /// That of the world which was there, or else of any other of that version.
    pub fn table(&self, world: &Node, version: u32) -> Option<Vec<u8>> {
        let mut tables = self.tables.get(&world.path).into_iter().chain(self.tables.values());
        tables.find(|(own, _)| *own == version).map(|(_, table)| table.clone())
    }

    fn path(&self) -> String {
        let step = |(key, index): &(String, Option<usize>)| match index {
            Some(index) => format!("/{index}"),
            None => format!("/{key}"),
        };
        self.open.iter().map(step).collect()
    }
}

impl Sink for Choices {
    fn put(&mut self, token: Token<'_>) -> Result<()> {
        match token {
            Token::Choice(index) => self.variants.entry(self.path()).or_default().push_back(index),
            Token::Table(version, schema) => {
                let mut table = Vec::new();
                schema.write(&mut table);
                self.tables.insert(self.path(), (version, table));
            }
            Token::Key(key) => {
                self.open.iter_mut().next_back().into_iter().for_each(|it| it.0 = key.to_owned())
            }
            Token::BeginList => self.open.push((String::new(), Some(0))),
            Token::BeginObject => self.open.push((String::new(), None)),
            whole_value => {
                if matches!(whole_value, Token::EndList | Token::EndObject) {
                    self.open.pop();
                }
                if let Some((_, Some(index))) = self.open.last_mut() {
                    *index += 1;
                }
            }
        }
        Ok(())
    }
}
