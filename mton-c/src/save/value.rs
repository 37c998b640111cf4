//! C's types, and their values to and from trees.

use std::ffi::{CStr, c_void};
use std::fmt::Display;

use lbp_save::dynamic::{self, Layout, Names, Native, Number, Tree};
use lbp_save::{Error, ErrorKind, Result, Uid};
use pack_runtime::save::{LevelWorlds, Progress};

use super::archive::{Pass, mton_archive};
use super::memory::{Block, Memory, Pending};
use super::names::keep;
use super::progress::mton_progress;
use super::world::mton_worlds;
use crate::boundary::Text;

/// Names each field of `value` to the archive, which reads or writes it. It must name the same fields whatever they
/// hold. It also runs on zeroed memory, to learn them, and on summaries and items of the library's own, so it
/// should reach the fields through `value`. It must return, and not throw or longjmp.
pub type mton_save_function = Option<extern "C" fn(archive: *mut mton_archive, value: *mut c_void)>;

/// What a value is saved as. Make one with MTON_U32, MTON_TEXT, MTON_STRUCT and their like.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mton_type {
    pub code: u32,
    size: usize,
    name: Text,
    variants: Text,
    function: mton_save_function,
}

/// In the order of the header's codes, which start at 1.
const NUMBERS: [Number; 11] = {
    use Number::*;
    [Bool, U8, U16, U32, U64, I8, I16, I32, I64, F32, F64]
};

/// A `mton_type` that has been checked.
pub struct Type {
    pub size: usize,
    form: Form,
}

enum Form {
    Number(Number),
    Text,
    Progress,
    Worlds,
    Uid,
    Enum(&'static str, Vec<Names>),
    Struct { name: &'static str, tagged: bool, function: extern "C" fn(*mut mton_archive, *mut c_void) },
}

pub fn misuse(message: impl Display) -> Error {
    dynamic::error(ErrorKind::Misuse, message)
}

pub fn does_not_fit(message: impl Display) -> Error {
    dynamic::error(ErrorKind::Mismatch, message)
}

pub fn text<'a>(text: &'a Text, name: &str) -> Result<&'a str> {
    text.get(name).map_err(|failure| misuse(failure.message()))
}

/// Stops a type that holds itself, which would be described for ever.
const MAX_DEPTH: u32 = 64;

impl Type {
    pub fn new(raw: mton_type) -> Result<Self> {
        let name = || text(&raw.name, "type.name").map(|name| keep(name).whole);
        let form = match (raw.code, raw.function) {
            (code @ 1..=11, _) if NUMBERS[code as usize - 1].size() == raw.size => {
                Form::Number(NUMBERS[code as usize - 1])
            }
            (12, _) if raw.size > 0 => Form::Text,
            (13, _) if raw.size == size_of::<usize>() => Form::Progress,
            (17, _) if raw.size == size_of::<usize>() => Form::Worlds,
            (18, _) if raw.size == size_of::<u64>() => Form::Uid,
            (14, _) if matches!(raw.size, 1 | 2 | 4 | 8) => {
                let variants = text(&raw.variants, "type.variants")?.split(',');
                Form::Enum(name()?, variants.map(|variant| keep(variant).names).collect())
            }
            (15 | 16, Some(function)) if raw.size > 0 => {
                Form::Struct { name: name()?, tagged: raw.code == 16, function }
            }
            _ => return Err(misuse("this is no type; make one with MTON_U32, MTON_STRUCT or their like")),
        };
        Ok(Self { size: raw.size, form })
    }

    pub fn describe(&self, version: u32, depth: u32) -> Result<Layout> {
        Ok(match &self.form {
            Form::Number(number) => Layout::Number(*number),
            Form::Text => Layout::Text,
            Form::Progress => Layout::Native(Native::of::<Progress>()),
            Form::Worlds => Layout::Native(Native::of::<LevelWorlds>()),
            Form::Uid => Layout::Native(Native::of::<Uid>()),
            Form::Enum(name, variants) => Layout::Enum { name, variants: variants.clone() },
            Form::Struct { .. } if depth == MAX_DEPTH => {
                return Err(misuse(
                    "a struct holds itself, or structs nest over 64 deep; link them by index instead",
                ));
            }
            &Form::Struct { name, tagged, function } => {
                let (blank, mut fields) = (Block::new(1, self.size)?, Vec::new());
                mton_archive::run(name, version, Pass::Describe(&mut fields, depth + 1), function, blank.0)?;
                Layout::Struct { name, tagged, fields }
            }
        })
    }

    pub fn gather(&self, value: Memory, version: u32) -> Result<Tree> {
        Ok(match &self.form {
            Form::Number(number) => Tree::Number(*number, value.number().to_le_bytes()),
            Form::Text => {
                let mut bytes = vec![0; self.size];
                value.read(&mut bytes);
                let text = CStr::from_bytes_until_nul(&bytes)
                    .map_err(|_| misuse("the text fills its array; end it with a zero byte"))?;
                Tree::Text(
                    text.to_str()
                        .map_err(|_| misuse("the text is not UTF-8; convert it, or save a list of bytes"))?
                        .to_owned(),
                )
            }
            Form::Progress => {
                // SAFETY: a field of this type is null or a live handle.
                let handle = unsafe { value.pointer::<mton_progress>().as_ref() };
                Tree::Native(Box::new(handle.map(|it| it.0.clone()).unwrap_or_default()))
            }
            Form::Worlds => {
                // SAFETY: a field of this type is null or a live handle.
                let handle = unsafe { value.pointer::<mton_worlds>().as_ref() };
                Tree::Native(Box::new(handle.map(|it| it.0.clone()).unwrap_or_default()))
            }
            Form::Uid => Tree::Native(Box::new(Uid::from_bits(value.number()))),
            Form::Enum(name, variants) => match value.number() {
                index if index < variants.len() as u64 => Tree::Variant(index as usize),
                index => {
                    return Err(misuse(format_args!(
                        "{index} has no name in {name}; list every variant, from 0"
                    )));
                }
            },
            &Form::Struct { name, function, .. } => {
                let mut fields = Vec::new();
                mton_archive::run(name, version, Pass::Gather(&mut fields), function, value)?;
                Tree::Fields(fields)
            }
        })
    }

    pub fn apply(&self, tree: Tree, value: Memory, version: u32, pending: &mut Pending) -> Result<()> {
        match (&self.form, tree) {
            (Form::Number(number), Tree::Number(saved, bytes)) if *number == saved => value.write(&bytes),
            (Form::Text, Tree::Text(text)) if text.contains('\0') => {
                return Err(does_not_fit("the saved text holds a zero byte, at which C would cut it short"));
            }
            (Form::Text, Tree::Text(text)) if text.len() >= self.size => {
                let (needed, size) = (text.len() + 1, self.size);
                return Err(does_not_fit(format_args!(
                    "the saved text needs {needed} bytes, and the field has {size}; lengthen it"
                )));
            }
            (Form::Text, Tree::Text(text)) => value.write(text.as_bytes()),
            (Form::Progress, Tree::Native(saved)) => {
                pending.load_handle(value, mton_progress(native(saved)?))
            }
            (Form::Worlds, Tree::Native(saved)) => pending.load_handle(value, mton_worlds(native(saved)?)),
            (Form::Uid, Tree::Native(saved)) => value.set_number(native::<Uid>(saved)?.to_bits()),
            (Form::Enum(..), Tree::Variant(index)) => value.set_number(index as u64),
            (&Form::Struct { name, function, .. }, Tree::Fields(fields)) => {
                mton_archive::run(name, version, Pass::Apply(fields.into_iter(), pending), function, value)?;
            }
            _ => return Err(dynamic::inconstant()),
        }
        Ok(())
    }

    /// Loads a body or a summary over `value`, and tells which fields were skipped.
    pub fn load(&self, bytes: &[u8], version: u32, value: Memory) -> Result<(Pending, Vec<String>)> {
        let (tree, skipped_fields) = dynamic::read(&self.describe(version, 0)?, bytes, version)?;
        let mut pending = Pending::default();
        self.apply(tree, value, version, &mut pending).map(|()| (pending, skipped_fields))
    }
}

fn native<T: 'static>(saved: Box<dyn std::any::Any>) -> Result<T> {
    saved.downcast().map(|it| *it).map_err(|_| dynamic::inconstant())
}

/// A whole save's value, or its summary.
pub struct Root(Type, Memory);

impl Root {
    pub fn new(raw: mton_type, value: *mut c_void) -> crate::boundary::Result<Self> {
        // SAFETY: the caller passes a value of this type, and the root ends with the call.
        let root = Type::new(raw).and_then(|ty| Ok(Self(ty, unsafe { Memory::new(value, raw.size) }?)));
        root.map_err(crate::boundary::Failure::argument)
    }

    pub fn gather(&self, version: u32) -> Result<(Layout, Tree)> {
        Ok((self.0.describe(version, 0)?, self.0.gather(self.1, version)?))
    }

    /// A failure leaves the value as it was. It loads in place, since a save function may reach the value as a global.
    pub fn load(&self, body: &[u8], version: u32) -> Result<((), Vec<String>)> {
        let before = Block::new(1, self.0.size)?;
        before.0.copy_from(self.1);
        let (pending, skipped_fields) =
            self.0.load(body, version, self.1).inspect_err(|_| self.1.copy_from(before.0))?;
        pending.hand_over();
        Ok(((), skipped_fields))
    }
}
