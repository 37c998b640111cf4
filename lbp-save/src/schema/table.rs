//! A schema as bytes.

use std::collections::HashSet;

use super::{Field, Name, Record, Scalar, Schema, Type, TypeIndex, Variant};
use crate::wire::{Input, put_count, put_run};
use crate::{Error, Result};

const OPTION: u8 = 32;
const LIST: u8 = 33;
const SET: u8 = 34;
const ARRAY: u8 = 35;
const MAP: u8 = 36;
const TUPLE: u8 = 37;
const STRUCT: u8 = 38;
const ENUM: u8 = 39;

const SCALARS: [Scalar; 17] = {
    use Scalar::*;
    [Bool, U8, U16, U32, U64, U128, I8, I16, I32, I64, I128, F32, F64, Char, String, Uid, World]
};

impl Schema {
    pub fn write(&self, out: &mut Vec<u8>) {
        put_count(out, self.types.len());
        self.types.iter().for_each(|ty| write_type(ty, out));
    }

    /// Every index in the result is in range, and there is a root.
    pub fn read(input: &mut Input<'_>) -> Result<Self> {
        let type_count = input.count()?;
        if type_count == 0 {
            return Err(Error::corrupt("its table of types is empty"));
        }
        let mut table = TableReader { input, type_count };
        Ok(Self { types: (0..type_count).map(|_| table.ty()).collect::<Result<_>>()? })
    }
}

fn write_type(ty: &Type, out: &mut Vec<u8>) {
    let mut put = |code, numbers: &[usize]| {
        out.push(code);
        numbers.iter().for_each(|&number| put_count(out, number));
    };
    match ty {
        Type::Scalar(scalar) => put(*scalar as u8, &[]),
        Type::Option(item) => put(OPTION, &[*item]),
        Type::List(item) => put(LIST, &[*item]),
        Type::Set(item) => put(SET, &[*item]),
        Type::Array(item, length, _) => put(ARRAY, &[*item, *length]),
        Type::Map(key, value) => put(MAP, &[*key, *value]),
        Type::Tuple(items) => put(TUPLE, &[&[items.len()], items.as_slice()].concat()),
        Type::Struct(record) => {
            put(STRUCT, &[]);
            write_record(record, out);
        }
        Type::Enum(variants) => {
            put(ENUM, &[variants.len()]);
            for variant in variants {
                put_run(out, variant.name.text.as_bytes());
                write_record(&variant.record, out);
            }
        }
    }
}

fn write_record(record: &Record, out: &mut Vec<u8>) {
    out.push(record.tagged.into());
    put_count(out, record.fields.len());
    for field in &record.fields {
        put_run(out, field.name.text.as_bytes());
        put_count(out, field.ty);
    }
}

struct TableReader<'r, 'a> {
    input: &'r mut Input<'a>,
    type_count: usize,
}

impl<'a> TableReader<'_, 'a> {
    fn ty(&mut self) -> Result<Type> {
        Ok(match self.input.byte()? {
            OPTION => Type::Option(self.index()?),
            LIST => Type::List(self.index()?),
            SET => Type::Set(self.index()?),
            ARRAY => Type::Array(self.index()?, self.input.number()?, false),
            MAP => Type::Map(self.index()?, self.index()?),
            TUPLE => Type::Tuple(self.several(Self::index)?),
            STRUCT => Type::Struct(self.record()?),
            ENUM => {
                let mut seen = HashSet::new();
                Type::Enum(
                    self.several(|table| {
                        Ok(Variant { name: table.name(&mut seen)?, record: table.record()? })
                    })?,
                )
            }
            code => match SCALARS.into_iter().find(|&scalar| scalar as u8 == code) {
                Some(scalar) => Type::Scalar(scalar),
                None => return Err(Error::corrupt(format_args!("{code} is not a type's code"))),
            },
        })
    }

    fn record(&mut self) -> Result<Record> {
        let tagged = self.input.flag()?;
        let mut seen = HashSet::new();
        let fields = self.several(|table| {
            Ok(Field {
                name: table.name(&mut seen)?,
                ty: table.index()?,
                rust_type: None,
                is_required: false,
            })
        })?;
        Ok(Record { owner: String::new(), tagged, fields })
    }

    fn several<T>(&mut self, mut one: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.input.count()?).map(|_| one(self)).collect()
    }

    fn name(&mut self, seen: &mut HashSet<&'a str>) -> Result<Name> {
        let text = self.input.text()?;
        if !Name::is_valid(text) || !seen.insert(text) {
            return Err(Error::corrupt("its table of types holds a bad or repeated name"));
        }
        Ok(Name { text: text.to_owned().into(), aliases: &[] })
    }

    fn index(&mut self) -> Result<TypeIndex> {
        let index = self.input.number()?;
        if index >= self.type_count {
            return Err(Error::corrupt("its table refers to a type that is not there"));
        }
        Ok(index)
    }
}
