//! A `Uuid` is saved as its usual text, so that a dump shows it as other tools do.

use uuid::Uuid;

use super::stand_in::stand_in;
use super::standard::parse;

stand_in!([] Uuid as String, default: Self::nil(), |uuid| uuid.to_string(), |saved| parse(&saved, "is no `Uuid`")?);
