//! A type as the derive understands it: its variants, and what each saves in what order.

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields, Ident, LitStr, Member, Path, Result, Type};

use crate::attributes::{Attributes, Removed, Site, saved_name};
use crate::names::{self, Claim};

pub struct Model<'a> {
    pub input: &'a DeriveInput,
    pub library: Path,
    pub tagged: bool,
    pub shape: Shape<'a>,
}

pub enum Shape<'a> {
    Struct(Record<'a>),
    Enum(Vec<Variant<'a>>),
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub name: LitStr,
    pub aliases: Vec<LitStr>,
    pub record: Record<'a>,
}

#[derive(Default)]
pub struct Record<'a> {
    /// In the order of the save.
    pub entries: Vec<Entry<'a>>,
    pub skipped: Vec<Member>,
}

pub enum Entry<'a> {
    Live(Live<'a>),
    Removed(Box<Removed>),
}

pub struct Live<'a> {
    pub member: Member,
    pub name: LitStr,
    pub ty: &'a Type,
    pub since: u32,
    pub aliases: Vec<LitStr>,
}

impl<'a> Model<'a> {
    pub fn new(input: &'a DeriveInput, library: Path) -> Result<Self> {
        let refuse = |message| Err(Error::new(input.ident.span(), message));
        if input.generics.lifetimes().next().is_some() {
            return refuse("a saved type owns its data, so it cannot have a lifetime parameter");
        }
        let site = if matches!(input.data, Data::Enum(_)) { Site::Enum } else { Site::Struct };
        let Attributes { tagged, all, removed, library: renamed, .. } =
            Attributes::parse(&input.attrs, site)?;
        let shape = match &input.data {
            Data::Struct(data) => {
                let all = all || !matches!(data.fields, Fields::Named(_));
                let is_marked = |field: &syn::Field| field.attrs.iter().any(|a| a.path().is_ident("save"));
                if !all && !data.fields.is_empty() && !data.fields.iter().any(is_marked) {
                    return refuse(
                        "no field is marked, so nothing would be saved; put `#[save]` on fields \
                         or `#[save(all)]` on the struct, or say so with `#[save(skip)]`",
                    );
                }
                Shape::Struct(Record::new(&data.fields, all, tagged, removed)?)
            }
            Data::Enum(data) if data.variants.is_empty() => {
                return refuse("an enum with no variants has no value to save");
            }
            Data::Enum(data) => {
                let variants = (data.variants.iter())
                    .map(|variant| Variant::new(variant, tagged))
                    .collect::<Result<Vec<_>>>()?;
                let claims = variants.iter().flat_map(|v| Claim::all(&v.name, &v.aliases, 0, None));
                names::check(claims, false)?;
                Shape::Enum(variants)
            }
            Data::Union(_) => return refuse("a union cannot be saved; use an enum"),
        };
        Ok(Self { input, library: renamed.unwrap_or(library), tagged, shape })
    }

    pub fn entries(&self) -> Vec<&Entry<'a>> {
        match &self.shape {
            Shape::Struct(record) => record.entries.iter().collect(),
            Shape::Enum(variants) => variants.iter().flat_map(|v| &v.record.entries).collect(),
        }
    }
}

impl<'a> Variant<'a> {
    fn new(variant: &'a syn::Variant, tagged: bool) -> Result<Self> {
        let Attributes { aliases, removed, .. } = Attributes::parse(&variant.attrs, Site::Variant)?;
        let ident = &variant.ident;
        let name = LitStr::new(&ident.unraw().to_string(), ident.span());
        Ok(Self { ident, name, aliases, record: Record::new(&variant.fields, true, tagged, removed)? })
    }
}

impl<'a> Record<'a> {
    fn new(fields: &'a Fields, all: bool, tagged: bool, trailing: Vec<Removed>) -> Result<Self> {
        let mut record = Self::default();
        let gone = |removed| Entry::Removed(Box::new(removed));
        for (field, member) in fields.iter().zip(fields.members()) {
            let Attributes { marked, skip, since, aliases, removed, .. } =
                Attributes::parse(&field.attrs, Site::Field)?;
            record.entries.extend(removed.into_iter().map(gone));
            if skip || !(marked || all) {
                record.skipped.push(member);
                continue;
            }
            let (name, since) = (saved_name(&member, field.ty.span()), since.unwrap_or(0));
            record.entries.push(Entry::Live(Live { member, name, ty: &field.ty, since, aliases }));
        }
        record.entries.extend(trailing.into_iter().map(gone));
        let claims = record.entries.iter().flat_map(|entry| match entry {
            Entry::Live(live) => Claim::all(&live.name, &live.aliases, live.since, None),
            Entry::Removed(old) => Claim::all(&old.name, &old.aliases, old.since, Some(old.until)),
        });
        names::check(claims, tagged)?;
        Ok(record)
    }

    pub fn live(&self) -> impl Iterator<Item = &Live<'a>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Live(live) => Some(live),
            Entry::Removed(_) => None,
        })
    }
}
