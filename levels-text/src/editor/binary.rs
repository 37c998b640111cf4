use super::{VERSION, empty_level, finish, place, records, set_field};
use crate::allowance::Allowance;
use crate::limits::MAX_EDITOR_BINARY_BYTES;
use crate::{Diagnostic, Dialect, FieldType, Level, Parsed, Scalar, Value};

/// Reads the binary form. It has no text to point at, so messages give the byte's offset.
///
/// The [module](super) has an example.
pub fn parse_binary(bytes: &[u8], id: &str, dialect: &Dialect) -> Parsed {
    if bytes.len() > MAX_EDITOR_BINARY_BYTES {
        let message = format!("this file is larger than the limit of {} MiB", MAX_EDITOR_BINARY_BYTES >> 20);
        return Parsed::failure(
            Diagnostic::error(message).help("check that this is a level from the editor"),
        );
    }
    let mut reader = Reader(bytes);
    match reader.level(id, dialect) {
        Ok(level) => finish(level, dialect, Parsed::default()),
        Err(mut error) => {
            error.message += &format!(" (near byte {})", bytes.len() - reader.0.len());
            Parsed::failure(error)
        }
    }
}

/// Writes the binary form. The [module](super) has an example.
///
/// # Errors
///
/// If the form can't hold the level's gameplay.
pub fn write_binary(level: &Level, dialect: &Dialect) -> Result<Vec<u8>, Diagnostic> {
    let ([width, height], records) = records(level, dialect)?;
    let mut bytes = vec![VERSION, width, height];
    bytes.extend((records.len() as u32).to_le_bytes());
    for record in records {
        bytes.extend([record.code, record.row, record.column]);
        for (field, value) in record.actor.fields.iter().zip(&record.values) {
            write_value(value, field.field_type.scalar, &mut bytes);
        }
    }
    Ok(bytes)
}

fn write_value(value: &Value, scalar: Scalar, bytes: &mut Vec<u8>) {
    match value {
        Value::Bool(value) => bytes.push(u8::from(*value)),
        Value::Integer(value) => {
            bytes.extend(&value.to_le_bytes()[..scalar.integer_layout().map_or(0, |it| it.0)])
        }
        Value::Float(value) => bytes.extend(value.to_le_bytes()),
        Value::Text(text) => bytes.extend((text.len() as u32).to_le_bytes().iter().chain(text.as_bytes())),
        Value::List(items) => {
            bytes.extend((items.len() as u32).to_le_bytes());
            items.iter().for_each(|item| write_value(item, scalar, bytes));
        }
    }
}

struct Reader<'a>(&'a [u8]);

const CHECK_FIELDS: &str = "check that pack.toml declares the fields as the editor writes them";

impl<'a> Reader<'a> {
    fn level(&mut self, id: &str, dialect: &Dialect) -> Result<Level, Diagnostic> {
        let mut level = empty_level(id, self.array()?, dialect)?;
        let mut allowance = Allowance::default();
        for _ in 0..self.count()? {
            let [code, row, column] = self.array()?;
            let actor = dialect.actors.iter().find(|actor| actor.code == Some(code)).ok_or_else(|| {
                Diagnostic::error(format!("unknown actor type {code}"))
                    .help(format!("declare a kind with `code = {code}` under `[levels.actors]` in pack.toml"))
            })?;
            let mut entity = place(&level, actor, row, column)?;
            for field in &actor.fields {
                set_field(&mut entity, field, self.value(field.field_type)?)?;
            }
            allowance.spend(&entity, 1)?;
            level.entities.push(entity);
        }
        if !self.0.is_empty() {
            return Err(
                Diagnostic::error(format!("{} bytes follow the last actor", self.0.len())).help(CHECK_FIELDS)
            );
        }
        Ok(level)
    }

    fn value(&mut self, field_type: FieldType) -> Result<Value, Diagnostic> {
        if !field_type.is_list {
            return self.scalar(field_type.scalar);
        }
        (0..self.count()?).map(|_| self.scalar(field_type.scalar)).collect::<Result<_, _>>().map(Value::List)
    }

    fn scalar(&mut self, scalar: Scalar) -> Result<Value, Diagnostic> {
        let value = match (scalar, scalar.integer_layout()) {
            (_, Some((size, signed))) => {
                let bytes = self.take(size)?;
                let mut wide = [if signed && bytes[size - 1] >= 0x80 { 0xff } else { 0 }; 16];
                wide[..size].copy_from_slice(bytes);
                Some(Value::Integer(i128::from_le_bytes(wide)))
            }
            (Scalar::Bool, _) => {
                Some(self.array()?).filter(|&[byte]| byte <= 1).map(|[byte]| Value::Bool(byte == 1))
            }
            (Scalar::F32, _) => {
                Some(f32::from_le_bytes(self.array()?)).filter(|it| it.is_finite()).map(Value::Float)
            }
            _ => {
                let len = self.count()?;
                str::from_utf8(self.take(len)?).ok().map(|text| Value::Text(text.to_owned()))
            }
        };
        value.ok_or_else(|| {
            Diagnostic::error(format!("a field is not a valid {}", scalar.name())).help(CHECK_FIELDS)
        })
    }

    fn count(&mut self) -> Result<usize, Diagnostic> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Diagnostic> {
        let bytes = self.take(N)?;
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    fn take(&mut self, len: usize) -> Result<&'a [u8], Diagnostic> {
        let truncated =
            || Diagnostic::error("the file is truncated").help(format!("save it again, or {CHECK_FIELDS}"));
        self.0.split_off(..len).ok_or_else(truncated)
    }
}
