//! Moves one record's fields to or from bytes, holding its function to the plan.
//!
//! No call that may stay out of line is given a reference into an archive, only copies. One such
//! reference keeps the whole archive in memory, with its direction tested again at every field.

use std::any::TypeId;

use crate::schema::{Place, RecordPlan, Step};
use crate::wire::{Input, begin_run, end_run};
use crate::{Error, ErrorKind, Result, Value};

/// The fields that the function has yet to name.
struct Expected<'a> {
    plan: &'a RecordPlan,
    steps: &'a [Step],
    /// A derived function has no conditions, so it need not be watched.
    trusted: bool,
}

impl<'a> Expected<'a> {
    /// Runs `action` on the next step. A failure leaves the step pending, so that a function
    /// which swallows the error still fails at its end.
    #[inline(always)]
    fn next<T: Value, R>(
        &mut self,
        name: &'static str,
        action: impl FnOnce(&Step) -> Result<R>,
    ) -> Result<R> {
        match self.steps {
            [step, rest @ ..]
                if self.trusted || (step.name == name && step.rust_type == Some(TypeId::of::<T>())) =>
            {
                let plan = self.plan;
                let result = action(step).map_err(move |error| error.in_field(&plan.owner, name))?;
                self.steps = rest;
                Ok(result)
            }
            steps => Err(out_of_turn(self.plan, steps, name)),
        }
    }

    #[inline(always)]
    fn finish(&self) -> Result<()> {
        match self.steps {
            [skipped, ..] if !self.trusted => Err(conditional(self.plan, &skipped.name)),
            _ => Ok(()),
        }
    }
}

#[cold]
fn out_of_turn(plan: &RecordPlan, pending: &[Step], name: &str) -> Error {
    // If this field is due later, the fault is with the one that was passed over.
    let is_due = pending.iter().any(|step| step.name == name);
    conditional(plan, if is_due { &pending[0].name } else { name })
}

#[cold]
fn conditional(plan: &RecordPlan, name: &str) -> Error {
    let message = "this field is saved only under a condition, or in a loop; \
                   name every field once and always, and use an `Option` or a list for what varies";
    Error::new(ErrorKind::Misuse, message).in_field(&plan.owner, name)
}

pub(super) struct FieldWriter<'a> {
    out: &'a mut Vec<u8>,
    place: Place<'a>,
    expected: Expected<'a>,
    tagged: bool,
}

impl<'a> FieldWriter<'a> {
    #[inline(always)]
    pub fn new(
        out: &'a mut Vec<u8>,
        place: Place<'a>,
        plan: &'a RecordPlan,
        tagged: bool,
        trusted: bool,
    ) -> Self {
        Self { out, place, expected: Expected { plan, steps: &plan.steps, trusted }, tagged }
    }

    #[inline(always)]
    pub fn field<T: Value>(&mut self, name: &'static str, value: &mut T) -> Result<()> {
        let (out, place, tagged) = (&mut *self.out, self.place, self.tagged);
        self.expected.next::<T, _>(
            name,
            #[inline(always)]
            |step| {
                let start = if tagged { begin_run(out) } else { 0 };
                T::write_value(value, out, place.inner(step.node))?;
                if tagged {
                    end_run(out, start);
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    pub fn owner(&self) -> &'a str {
        &self.expected.plan.owner
    }

    #[inline(always)]
    pub fn finish(self) -> Result<()> {
        self.expected.finish()
    }
}

pub(super) struct FieldReader<'a> {
    input: Input<'a>,
    place: Place<'a>,
    expected: Expected<'a>,
    /// Present for a tagged record.
    seeker: Option<Seeker<'a>>,
}

impl<'a> FieldReader<'a> {
    #[inline(always)]
    pub fn new(
        input: Input<'a>,
        place: Place<'a>,
        plan: &'a RecordPlan,
        tagged: bool,
        trusted: bool,
    ) -> Self {
        let seeker = tagged.then_some(Seeker { start: input, position: 0 });
        Self { input, place, expected: Expected { plan, steps: &plan.steps, trusted }, seeker }
    }

    /// Tells whether the save had the field.
    #[inline(always)]
    pub fn field<T: Value>(&mut self, name: &'static str, value: &mut T) -> Result<bool> {
        let (mut input, place, mut seeker) = (self.input, self.place, self.seeker);
        let is_there = self.expected.next::<T, _>(
            name,
            #[inline(always)]
            |step| {
                let place = place.inner(step.node);
                let Some(seeker) = &mut seeker else {
                    return T::read_value(value, &mut input, place).map(|()| true);
                };
                let Some(position) = step.position else { return Ok(false) };
                seeker.seek(&mut input, position)?;
                let mut run = input.run()?;
                seeker.position += 1;
                T::read_value(value, &mut run, place)?;
                run.finish().map(|()| true)
            },
        )?;
        (self.input, self.seeker) = (input, seeker);
        Ok(is_there)
    }

    #[inline(always)]
    pub fn owner(&self) -> &'a str {
        &self.expected.plan.owner
    }

    /// Gives what follows the record.
    #[inline(always)]
    pub fn finish(mut self) -> Result<Input<'a>> {
        self.expected.finish()?;
        if let Some(seeker) = &mut self.seeker {
            seeker.seek(&mut self.input, self.expected.plan.stored_fields)?;
        }
        Ok(self.input)
    }
}

/// Finds a tagged record's fields by their lengths. They are nearly always wanted in order.
#[derive(Clone, Copy)]
struct Seeker<'a> {
    start: Input<'a>,
    position: usize,
}

impl<'a> Seeker<'a> {
    #[inline(always)]
    fn seek(&mut self, input: &mut Input<'a>, position: usize) -> Result<()> {
        if position < self.position {
            (*input, self.position) = (self.start, 0);
        }
        while self.position < position {
            input.run()?;
            self.position += 1;
        }
        Ok(())
    }
}
