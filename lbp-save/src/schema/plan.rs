//! The outcome of matching code to a save, laid out so that following it costs little per field.

use std::any::TypeId;
use std::borrow::Cow;

use crate::{Error, ErrorKind, Result};

/// How deep values may nest. Each struct, enum, option, tuple and collection is one level.
const MAX_DEPTH: u32 = 256;

#[inline(always)]
pub(crate) fn check_depth(depth: u32) -> Result<()> {
    #[cold]
    fn too_deep() -> Error {
        let remedy = "keep long chains in a list, or link their parts by `Uid`";
        Error::new(ErrorKind::Limit, format_args!("values nest over {MAX_DEPTH} deep; {remedy}"))
    }
    if depth < MAX_DEPTH { Ok(()) } else { Err(too_deep()) }
}

/// One node for each pair of a type in the code and its counterpart in the save.
pub(crate) struct Plan {
    pub version: u32,
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub(crate) struct Node {
    /// The nodes of a collection's or a tuple's parts.
    pub parts: Vec<u32>,
    /// A struct's one record, or an enum's in the save's order.
    pub records: Vec<RecordPlan>,
}

pub(crate) struct RecordPlan {
    pub owner: String,
    /// The index in the code. `None` for a variant that only the save knows.
    pub variant: Option<usize>,
    /// Whether each stored field has a length in front.
    pub tagged: bool,
    pub stored_fields: usize,
    /// One for each field that the code names, in the code's order.
    pub steps: Vec<Step>,
}

pub(crate) struct Step {
    pub name: Cow<'static, str>,
    pub rust_type: Option<TypeId>,
    /// The field's position in the save. `None` for a tagged field that the save lacks.
    pub position: Option<usize>,
    pub node: u32,
}

impl Plan {
    pub fn root(&self) -> Place<'_> {
        Place { plan: self, node: 0, depth: 0 }
    }
}

/// Where in the plan the value at hand is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    plan: &'a Plan,
    node: u32,
    depth: u32,
}

impl<'a> Place<'a> {
    #[inline(always)]
    pub(crate) fn version(self) -> u32 {
        self.plan.version
    }

    #[inline(always)]
    pub(crate) fn part(self, index: usize) -> Result<Self> {
        Ok(self.inner(self.enter()?.parts[index]))
    }

    #[inline(always)]
    pub(crate) fn records(self) -> Result<&'a [RecordPlan]> {
        Ok(&self.enter()?.records)
    }

    #[inline(always)]
    pub(crate) fn inner(self, node: u32) -> Self {
        Self { plan: self.plan, node, depth: self.depth + 1 }
    }

    #[inline(always)]
    fn enter(self) -> Result<&'a Node> {
        check_depth(self.depth)?;
        Ok(&self.plan.nodes[self.node as usize])
    }
}
