//! A type as the derive understands it: its variants, and what each saves in what order.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Expr, Fields, Ident, LitStr, Member, Path, Result, Type};

use crate::attributes::{Adapter, Attributes, Removed, Site, saved_name};
use crate::names::{self, Claim};

pub struct Model<'a> {
    pub input: &'a DeriveInput,
    pub library: Path,
    pub tagged: bool,
    /// Where the attribute stands, if the type has it.
    pub no_default: Option<Span>,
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
    pub skipped: Vec<Skipped<'a>>,
}

pub struct Skipped<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub default: Option<Expr>,
}

pub enum Entry<'a> {
    Live(Box<Live<'a>>),
    Removed(Box<Removed>),
}

pub struct Live<'a> {
    pub member: Member,
    pub name: LitStr,
    pub ty: &'a Type,
    pub since: u32,
    pub aliases: Vec<LitStr>,
    pub default: Option<Expr>,
    pub adapter: Option<Adapter>,
}

impl<'a> Model<'a> {
    pub fn new(input: &'a DeriveInput, library: Path) -> Result<Self> {
        let refuse = |message| Err(Error::new(input.ident.span(), message));
        if input.generics.lifetimes().next().is_some() {
            return refuse("a saved type owns its data, so it cannot have a lifetime parameter");
        }
        let site = if matches!(input.data, Data::Enum(_)) { Site::Enum } else { Site::Struct };
        let Attributes { tagged, all, no_default, removed, library: renamed, .. } =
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
                let record = Record::new(&data.fields, all, tagged, removed)?;
                if no_default.is_none()
                    && let Some(unused) = record.skipped.iter().find_map(|field| field.default.as_ref())
                {
                    let message = "a skipped field starts as the struct's `Default` makes it; \
                                   set it there, or mark the struct `#[save(no_default)]`";
                    return Err(Error::new_spanned(unused, message));
                }
                Shape::Struct(record)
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
        Ok(Self { input, library: renamed.unwrap_or(library), tagged, no_default, shape })
    }

    pub fn records(&self) -> Vec<&Record<'a>> {
        match &self.shape {
            Shape::Struct(record) => vec![record],
            Shape::Enum(variants) => variants.iter().map(|variant| &variant.record).collect(),
        }
    }

    /// Whether loading makes a value field by field, and not with the type's `Default`.
    pub fn starts_from_blanks(&self) -> bool {
        self.no_default.is_some() || matches!(self.shape, Shape::Enum(_))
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
            let Attributes { marked, skip, since, aliases, removed, default, adapter, .. } =
                Attributes::parse(&field.attrs, Site::Field)?;
            record.entries.extend(removed.into_iter().map(gone));
            if skip || !(marked || all) {
                record.skipped.push(Skipped { member, ty: &field.ty, default });
                continue;
            }
            let (name, since) = (saved_name(&member, field.ty.span()), since.unwrap_or(0));
            let live = Live { member, name, ty: &field.ty, since, aliases, default, adapter };
            record.entries.push(Entry::Live(Box::new(live)));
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
            Entry::Live(live) => Some(&**live),
            Entry::Removed(_) => None,
        })
    }
}
