//! Matches the code's schema to a save's, once, so that drift is found before any value is read.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::fmt::Display;

use super::plan::Node;
use super::{Field, OWN_MARK, Plan, Record, RecordPlan, Schema, Shape, Step, Type, TypeIndex, Variant, tag};
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Strictness {
    /// Enough to load: tagged fields and variants may have come and gone.
    Loadable,
    /// Also, the code accounts for every field and variant of the save.
    Lossless,
    /// Also, the code has nothing that the save lacks.
    Same,
}

pub(crate) fn bind(code: &Schema, saved: &Schema, version: u32, strictness: Strictness) -> Result<Plan> {
    let (known, queue, skipped_fields) = Default::default();
    let mut binder = Binder { version, strictness, known, queue, skipped_fields };
    binder.node_for(0, 0, None);
    let mut nodes = Vec::new();
    // A queue and not recursion, since the save decides how long a chain of types is.
    while let Some((code_type, saved_type, holder)) = binder.queue.pop_front() {
        let node = binder.node(&code.types[code_type], &saved.types[saved_type], holder);
        nodes.push(node.map_err(|error| match holder {
            Some((record, field)) => error.in_field(&record.owner, &field.name.text),
            None => error,
        })?);
    }
    Ok(Plan { version, nodes, skipped_fields: binder.skipped_fields.into_iter().collect() })
}

/// The nearest field around a type, to blame for it.
type Holder<'a> = Option<(&'a Record, &'a Field)>;

struct Binder<'a> {
    version: u32,
    strictness: Strictness,
    known: HashMap<(TypeIndex, TypeIndex), u32>,
    queue: VecDeque<(TypeIndex, TypeIndex, Holder<'a>)>,
    skipped_fields: BTreeSet<String>,
}

impl<'a> Binder<'a> {
    fn node_for(&mut self, code: TypeIndex, saved: TypeIndex, holder: Holder<'a>) -> u32 {
        let next = self.known.len() as u32;
        *self.known.entry((code, saved)).or_insert_with(|| {
            self.queue.push_back((code, saved, holder));
            next
        })
    }

    fn node(&mut self, code: &'a Type, saved: &Type, holder: Holder<'a>) -> Result<Node> {
        let mut node = Node { shape: Shape::of(saved), parts: Vec::new(), records: Vec::new() };
        let is_same_version = self.strictness == Strictness::Same;
        let mut pair = |code: &TypeIndex, saved: &TypeIndex| self.node_for(*code, *saved, holder);
        match (code, saved) {
            (Type::Scalar(a), Type::Scalar(b)) if a == b => {}
            (Type::Option(a), Type::Option(b))
            | (Type::List(a), Type::List(b))
            | (Type::Set(a), Type::Set(b)) => node.parts = vec![pair(a, b)],
            (Type::Array(_, m, true), Type::Array(_, n, _)) if m > n && is_same_version => {
                return Err(
                    self.mismatch(format_args!("has {n} items here, not {m}; raise the data version"))
                );
            }
            (Type::Array(a, m, may_grow), Type::Array(b, n, _)) if m == n || m > n && *may_grow => {
                node.parts = vec![pair(a, b)];
            }
            (Type::Map(a, x), Type::Map(b, y)) => node.parts = vec![pair(a, b), pair(x, y)],
            (Type::Tuple(a), Type::Tuple(b)) if a.len() == b.len() => {
                node.parts = a.iter().zip(b).map(|(a, b)| pair(a, b)).collect();
            }
            (Type::Struct(a), Type::Struct(b)) => node.records = vec![self.record(a, b, 0)?],
            (Type::Enum(a), Type::Enum(b)) => node.records = self.variants(a, b)?,
            _ => {
                return Err(self.mismatch(format_args!(
                    "has {} where the code has {}; to change a type, declare the old field as \
                     removed, add the new one in a new version, and convert",
                    saved.label(),
                    code.label()
                )));
            }
        }
        Ok(node)
    }

    fn variants(&mut self, code: &'a [Variant], saved: &[Variant]) -> Result<Vec<RecordPlan>> {
        let by_name: HashMap<&str, usize> = (code.iter().enumerate())
            .flat_map(|(index, variant)| variant.name.spellings().map(move |name| (name, index)))
            .collect();
        let mut unseen: Vec<_> = code.iter().map(Some).collect();
        let mut plans = Vec::new();
        for variant in saved {
            if let Some(&index) = by_name.get(&*variant.name.text) {
                unseen[index] = None;
                plans.push(self.record(&code[index].record, &variant.record, index)?);
                continue;
            }
            let sibling = code.first().map_or("", |first| &first.record.owner);
            let enum_name = sibling.split("::").next().unwrap_or_default();
            let plan = RecordPlan {
                owner: format!("{enum_name}::{}", variant.name.text),
                variant: None,
                tagged: false,
                stored_fields: 0,
                steps: Vec::new(),
            };
            if self.strictness >= Strictness::Lossless {
                return Err(plan.unknown_variant());
            }
            plans.push(plan);
        }
        match unseen.into_iter().flatten().next() {
            Some(new) if self.strictness == Strictness::Same => {
                Err(self.mismatch("lacks this variant; raise the data version").at(&new.record.owner))
            }
            _ => Ok(plans),
        }
    }

    fn record(&mut self, code: &'a Record, saved: &Record, variant: usize) -> Result<RecordPlan> {
        if self.strictness == Strictness::Same && code.tagged != saved.tagged {
            let problem = "differs in whether this type is tagged; raise the data version";
            return Err(self.mismatch(problem).at(&code.owner));
        }
        let positions = if code.tagged && saved.tagged {
            self.match_by_tag(code, saved)?
        } else {
            self.match_by_order(code, saved)?
        };
        let steps = code.fields.iter().zip(positions).map(|(field, position)| Step {
            name: field.name.text.clone(),
            rust_type: field.rust_type,
            position,
            node: position.map_or(0, |at| self.node_for(field.ty, saved.fields[at].ty, Some((code, field)))),
        });
        Ok(RecordPlan {
            owner: code.owner.clone(),
            variant: Some(variant),
            tagged: saved.tagged,
            stored_fields: saved.fields.len(),
            steps: steps.collect(),
        })
    }

    fn match_by_order(&self, code: &Record, saved: &Record) -> Result<Vec<Option<usize>>> {
        let same = |ours: &Field, theirs: &Field| ours.name.spellings().any(|name| name == theirs.name.text);
        let agreed = code.fields.iter().zip(&saved.fields).take_while(|(a, b)| same(a, b)).count();
        match (code.fields.get(agreed), saved.fields.get(agreed)) {
            (None, None) => Ok((0..agreed).map(Some).collect()),
            (Some(ours), _) if !saved.fields.iter().any(|theirs| same(ours, theirs)) => {
                let instead = saved.fields.get(agreed);
                Err(self.added(code, ours, instead))
            }
            (_, Some(theirs)) if !code.fields.iter().any(|ours| same(ours, theirs)) => {
                Err(self.dropped(code, theirs))
            }
            (Some(moved), _) | (_, Some(moved)) => Err(self
                .mismatch("has this field in another place; put the fields back in their order")
                .in_field(&code.owner, &moved.name.text)),
        }
    }

    fn match_by_tag(&mut self, code: &Record, saved: &Record) -> Result<Vec<Option<usize>>> {
        let by_tag: HashMap<u32, usize> =
            saved.fields.iter().enumerate().map(|(at, field)| (tag(&field.name.text), at)).collect();
        // The name is compared too: a new field may share its hash with one that is long gone.
        let find = |name| by_tag.get(&tag(name)).copied().filter(|&at| saved.fields[at].name.text == name);
        let positions: Vec<_> =
            code.fields.iter().map(|field| field.name.spellings().find_map(find)).collect();
        let is_the_games = |field: &Field| !field.name.text.starts_with(OWN_MARK);
        let lost = saved.fields.iter().enumerate().filter(|(at, _)| !positions.contains(&Some(*at)));
        for field in lost.map(|(_, field)| field).filter(|field| is_the_games(field)) {
            if self.strictness >= Strictness::Lossless {
                return Err(self.dropped(code, field));
            }
            self.skipped_fields.insert(format!("{}.{}", code.owner, field.name.text));
        }
        if self.strictness == Strictness::Same
            && let Some((new, _)) =
                code.fields.iter().zip(&positions).find(|(it, at)| at.is_none() && is_the_games(it))
        {
            return Err(self.added(code, new, None));
        }
        match code.fields.iter().zip(&positions).find(|(field, at)| field.is_required && at.is_none()) {
            Some((field, _)) => Err(no_default(self.version).in_field(&code.owner, &field.name.text)),
            None => Ok(positions),
        }
    }

    fn added(&self, code: &Record, field: &Field, instead: Option<&Field>) -> Error {
        let rename = instead.map_or(String::new(), |old| {
            format!(", or if it was called `{}`, give it that `alias`", old.name.text)
        });
        self.mismatch(format_args!(
            "lacks this field; if it is new, raise the data version and give that as its \
             `since`{rename}"
        ))
        .in_field(&code.owner, &field.name.text)
    }

    fn dropped(&self, code: &Record, field: &Field) -> Error {
        self.mismatch(
            "has this field and the code does not; declare it as removed, \
             or if it was renamed, give the new field an `alias`, or if its `since` was raised, put that back",
        )
        .in_field(&code.owner, &field.name.text)
    }

    fn mismatch(&self, problem: impl Display) -> Error {
        let message = format_args!("the save of version {} {problem}", self.version);
        Error::new(ErrorKind::Mismatch, message)
    }
}

pub(super) fn no_default(version: u32) -> Error {
    let message = format_args!(
        "the save of version {version} lacks this field, and its type has no default; \
         mark it `#[save(default = expression)]`"
    );
    Error::new(ErrorKind::Mismatch, message)
}

impl RecordPlan {
    #[cold]
    pub fn unknown_variant(&self) -> Error {
        let message = "the save has this variant and the code does not; \
                       put it back, or give its name to another as an `alias`";
        Error::new(ErrorKind::Mismatch, message).at(&self.owner)
    }
}
