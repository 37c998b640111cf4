//! Parses `#[save(…)]`.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, Ident, LitInt, LitStr, Member, Meta, Path, Result, Token, Type};

/// What an attribute stands on, which decides the keys it may hold.
#[derive(Clone, Copy)]
pub enum Site {
    Struct,
    Enum,
    Variant,
    Field,
}

impl Site {
    fn noun_and_keys(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Struct => ("a struct", &["tagged", "all", "no_default", "removed", "crate"]),
            Self::Enum => ("an enum", &["tagged", "no_default", "crate"]),
            Self::Variant => ("a variant", &["alias", "removed"]),
            Self::Field => ("a field", &["since", "alias", "removed", "skip", "default", "with", "serde"]),
        }
    }
}

/// How a field whose type is not saveable gets saved.
pub enum Adapter {
    /// By this module's `to_saved` and `from_saved`.
    With(Path),
    Serde,
}

#[derive(Default)]
pub struct Attributes {
    /// Whether there is any `#[save]` at all.
    pub marked: bool,
    pub tagged: bool,
    pub all: bool,
    pub skip: bool,
    pub no_default: Option<Span>,
    pub default: Option<Expr>,
    pub adapter: Option<Adapter>,
    pub library: Option<Path>,
    pub since: Option<u32>,
    pub aliases: Vec<LitStr>,
    pub removed: Vec<Removed>,
}

impl Attributes {
    pub fn parse(attributes: &[Attribute], site: Site) -> Result<Self> {
        let mut parsed = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("save")) {
            parsed.marked = true;
            if !matches!((&attribute.meta, site), (Meta::Path(_), Site::Field)) {
                attribute.parse_nested_meta(|meta| parsed.parse_key(&meta, site))?;
            }
            if parsed.skip && (parsed.since.is_some() || !parsed.aliases.is_empty()) {
                let message = "a skipped field has no `since` or `alias`; \
                               if it was once saved, use `removed(name: Type, 1..2)`";
                return Err(Error::new_spanned(attribute, message));
            }
            if parsed.skip && parsed.adapter.is_some() {
                let message = "a skipped field is not saved, so it needs no `with` or `serde`; remove one";
                return Err(Error::new_spanned(attribute, message));
            }
        }
        Ok(parsed)
    }

    fn parse_key(&mut self, meta: &ParseNestedMeta<'_>, site: Site) -> Result<()> {
        let (noun, keys) = site.noun_and_keys();
        match keys.iter().copied().find(|key| meta.path.is_ident(key)) {
            Some("tagged") => self.tagged = true,
            Some("all") => self.all = true,
            Some("skip") => self.skip = true,
            Some("no_default") => self.no_default = Some(meta.path.span()),
            Some("default") if self.default.is_some() => return Err(meta.error("`default` is given twice")),
            Some("default") => self.default = Some(unquoted(meta, "default = expression")?),
            Some("with" | "serde") if self.adapter.is_some() => {
                return Err(meta.error("a field is saved in one way; keep one `with` or `serde`"));
            }
            Some("with") => self.adapter = Some(Adapter::With(unquoted(meta, "with = module")?)),
            Some("serde") => self.adapter = Some(Adapter::Serde),
            Some("crate") => self.library = Some(meta.value()?.parse()?),
            Some("alias") => self.aliases.push(meta.value()?.parse()?),
            Some("since") if self.since.is_some() => return Err(meta.error("`since` is given twice")),
            Some("since") => self.since = Some(version(meta.value()?)?),
            Some("removed") => {
                let content;
                syn::parenthesized!(content in meta.input);
                self.removed.push(content.parse()?);
            }
            _ => {
                let keys = keys.join("`, `");
                return Err(meta.error(format!("unknown key; on {noun}, `save` takes `{keys}`")));
            }
        }
        Ok(())
    }
}

/// Parses a key's value. serde's habits are a bare key and a quoted path, so the error shows the form.
fn unquoted<T: Parse>(meta: &ParseNestedMeta<'_>, form: &str) -> Result<T> {
    let value = meta.value().and_then(|value| value.parse());
    value.map_err(|error| Error::new(error.span(), format!("write `{form}`, without quotes")))
}

/// `name: Type, 1..3, alias = "old", convert = function`
pub struct Removed {
    pub name: LitStr,
    pub ty: Type,
    pub since: u32,
    pub until: u32,
    pub aliases: Vec<LitStr>,
    pub convert: Option<Path>,
}

impl Parse for Removed {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut removed = Self::parse_required(input).map_err(|error| {
            Error::new(error.span(), "write a removed field as `removed(name: Type, 1..3)`")
        })?;
        if removed.since >= removed.until {
            let message = "this field lived in no version; \
                           end its range at the first version without it";
            return Err(Error::new(removed.name.span(), message));
        }
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            let Some(key) = input.parse::<Option<Ident>>()? else { break };
            input.parse::<Token![=]>()?;
            match key.to_string().as_str() {
                "alias" => removed.aliases.push(input.parse()?),
                "convert" if removed.convert.is_none() => removed.convert = Some(input.parse()?),
                _ => return Err(Error::new(key.span(), "expected `alias`, or one `convert`")),
            }
        }
        Ok(removed)
    }
}

impl Removed {
    fn parse_required(input: ParseStream<'_>) -> Result<Self> {
        let name = saved_name(&input.parse()?, input.span());
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        input.parse::<Token![,]>()?;
        let since = version(input)?;
        input.parse::<Token![..]>()?;
        let until = version(input)?;
        Ok(Self { name, ty, since, until, aliases: Vec::new(), convert: None })
    }
}

fn version(input: ParseStream<'_>) -> Result<u32> {
    input.parse::<LitInt>()?.base10_parse()
}

/// A field's name in saves: without `r#`, or its number in a tuple.
pub fn saved_name(member: &Member, unnamed_span: Span) -> LitStr {
    match member {
        Member::Named(ident) => LitStr::new(&ident.unraw().to_string(), ident.span()),
        Member::Unnamed(index) => LitStr::new(&index.index.to_string(), unnamed_span),
    }
}
