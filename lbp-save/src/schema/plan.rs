//! The outcome of matching code to a save, laid out so that following it costs little per field.

use std::any::TypeId;
use std::borrow::Cow;

use super::{Scalar, Type};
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
    /// The save's tagged fields that the code lacks, each as `Type.field`.
    pub skipped_fields: Vec<String>,
}

pub(crate) struct Node {
    pub shape: Shape,
    /// The nodes of a collection's or a tuple's parts.
    pub parts: Vec<u32>,
    /// A struct's one record, or an enum's in the save's order.
    pub records: Vec<RecordPlan>,
}

/// How a value's bytes are laid out, for reading them back without its Rust type.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Scalar(Scalar),
    /// A count, then its parts that many times.
    Counted,
    /// Its parts this many times, or a filler if that is none.
    Repeated(usize),
    Struct,
    Enum,
}

impl Shape {
    pub fn of(ty: &Type) -> Self {
        match ty {
            Type::Scalar(scalar) => Self::Scalar(*scalar),
            Type::Option(_) | Type::List(_) | Type::Set(_) | Type::Map(..) => Self::Counted,
            Type::Array(_, length, _) => Self::Repeated(*length),
            Type::Tuple(parts) => Self::Repeated(parts.len().min(1)),
            Type::Struct(_) => Self::Struct,
            Type::Enum(_) => Self::Enum,
        }
    }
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

    pub(crate) fn shape(self) -> Shape {
        self.plan.nodes[self.node as usize].shape
    }

    /// How many items the save has for an array.
    #[inline(always)]
    pub(crate) fn saved_length(self) -> usize {
        if let Shape::Repeated(length) = self.shape() { length } else { 0 }
    }

    pub(crate) fn part_count(self) -> usize {
        self.plan.nodes[self.node as usize].parts.len()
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
