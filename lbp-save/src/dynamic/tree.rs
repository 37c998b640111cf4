//! A value as data, to and from bytes.

use std::any::Any;

use super::layout::with_type;
use super::{FieldLayout, Layout, Number, blame, inconstant};
use crate::Result;
use crate::schema::Place;
use crate::value::Primitive;
use crate::wire::{Input, begin_run, end_run, out_of_range, put_count};

/// A value of some [`Layout`].
#[allow(missing_docs, reason = "each is the type of that name")]
pub enum Tree {
    /// Its bytes as they are in memory, and then zeros.
    Number(Number, [u8; 8]),
    Text(String),
    Native(Box<dyn Any>),
    /// Those of a list or an array, or an option's one or none.
    Items(Vec<Self>),
    /// The fields that live in this version. A tagged one that the save lacks is `None`.
    Fields(Vec<(&'static str, Option<Self>)>),
    Variant(usize),
}

impl Tree {
    pub(super) fn blank(layout: &Layout, version: u32) -> Self {
        match layout {
            Layout::Number(number) => Self::Number(*number, [0; 8]),
            Layout::Text => Self::Text(String::new()),
            Layout::Native(native) => Self::Native((native.blank)()),
            Layout::Option(_) | Layout::List(_) => Self::Items(Vec::new()),
            Layout::Array(item, length, _) => {
                Self::Items((0..*length).map(|_| Self::blank(item, version)).collect())
            }
            Layout::Struct { fields, .. } => {
                let living = fields.iter().filter(|field| field.lives_in(version));
                Self::Fields(living.map(|it| (it.names.0, Some(Self::blank(&it.layout, version)))).collect())
            }
            Layout::Enum { .. } => Self::Variant(0),
        }
    }

    pub(super) fn write(&mut self, layout: &Layout, out: &mut Vec<u8>, place: Place<'_>) -> Result<()> {
        match (self, layout) {
            (Self::Number(number, bytes), Layout::Number(wanted)) if number == wanted => with_type!(
                number,
                T => T::from_ne_bytes(std::array::from_fn(|at| bytes[at])).put(out),
                bool => (bytes[0] != 0).put(out)
            ),
            (Self::Text(text), Layout::Text) => text.put(out),
            (Self::Native(value), Layout::Native(native)) => (native.write)(&mut **value, out, place)?,
            (Self::Variant(index), Layout::Enum { variants, .. }) if *index < variants.len() => {
                put_count(out, *index)
            }
            (Self::Items(items), Layout::List(item) | Layout::Option(item) | Layout::Array(item, ..)) => {
                match layout {
                    Layout::Array(_, length, _) if *length != items.len() => return Err(inconstant()),
                    Layout::Option(_) if items.len() > 1 => return Err(inconstant()),
                    Layout::Array(_, 1.., _) => {}
                    // An option's flag and an empty array's filler are the same byte as a count.
                    _ => put_count(out, items.len()),
                }
                items.iter_mut().try_for_each(|it| it.write(item, out, place.part(0)?))?;
            }
            (Self::Fields(values), Layout::Struct { fields, .. }) => {
                write_fields(values, fields, out, place)?
            }
            _ => return Err(inconstant()),
        }
        Ok(())
    }

    pub(super) fn read<'a>(layout: &Layout, input: &mut Input<'a>, place: Place<'a>) -> Result<Self> {
        let items = |item, count, input: &mut Input<'a>| {
            (0..count)
                .map(|_| Self::read(item, input, place.part(0)?))
                .collect::<Result<_>>()
                .map(Self::Items)
        };
        match layout {
            Layout::Number(number) => {
                let mut bytes = [0; 8];
                with_type!(
                    number,
                    T => bytes[..size_of::<T>()].copy_from_slice(&T::get(input)?.to_ne_bytes()),
                    bool => bytes[0] = input.flag()?.into()
                );
                Ok(Self::Number(*number, bytes))
            }
            Layout::Text => String::get(input).map(Self::Text),
            Layout::Native(native) => (native.read)(input, place).map(Self::Native),
            Layout::Option(item) => items(item, input.flag()?.into(), input),
            Layout::List(item) => items(item, input.count()?, input),
            Layout::Array(..) if place.saved_length() == 0 => {
                input.filler().map(|()| Self::Items(Vec::new()))
            }
            Layout::Array(item, ..) => items(item, place.saved_length(), input),
            Layout::Struct { fields, .. } => read_fields(fields, input, place),
            Layout::Enum { .. } => {
                let plan = place.records()?.get(input.number::<usize>()?).ok_or_else(out_of_range)?;
                plan.variant.map(Self::Variant).ok_or_else(|| plan.unknown_variant())
            }
        }
    }
}

fn write_fields(
    values: &mut [(&'static str, Option<Tree>)],
    fields: &[FieldLayout],
    out: &mut Vec<u8>,
    place: Place<'_>,
) -> Result<()> {
    let plan = &place.records()?[0];
    if plan.stored_fields == 0 {
        out.push(0);
    }
    let mut values = values.iter_mut();
    for (field, step) in fields.iter().filter(|field| field.lives_in(place.version())).zip(&plan.steps) {
        let start = plan.tagged.then(|| begin_run(out));
        let written = match values.next() {
            Some((name, Some(value))) if *name == field.names.0 => {
                value.write(&field.layout, out, place.inner(step.node))
            }
            _ => Err(inconstant()),
        };
        written.map_err(|error| blame(error, &plan.owner, field.names.0))?;
        if let Some(start) = start {
            end_run(out, start);
        }
    }
    values.next().map_or(Ok(()), |(extra, _)| Err(blame(inconstant(), &plan.owner, extra)))
}

fn read_fields<'a>(fields: &[FieldLayout], input: &mut Input<'a>, place: Place<'a>) -> Result<Tree> {
    let plan = &place.records()?[0];
    if plan.stored_fields == 0 {
        input.filler()?;
    }
    let run_count = if plan.tagged { plan.stored_fields } else { 0 };
    let runs = (0..run_count).map(|_| input.run()).collect::<Result<Vec<_>>>()?;
    let mut values = Vec::new();
    for (field, step) in fields.iter().filter(|field| field.lives_in(place.version())).zip(&plan.steps) {
        let place = place.inner(step.node);
        let value = step.position.map(|position| match runs.get(position).copied() {
            Some(mut run) => {
                Tree::read(&field.layout, &mut run, place).and_then(|it| run.finish().map(|()| it))
            }
            None => Tree::read(&field.layout, input, place),
        });
        values.push((
            field.names.0,
            value.transpose().map_err(|error| blame(error, &plan.owner, field.names.0))?,
        ));
    }
    Ok(Tree::Fields(values))
}
