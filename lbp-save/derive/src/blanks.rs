//! Makes a value to load into, field by field: a variant, or a struct without `Default`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, Type};

use crate::bounds::mentions;
use crate::model::{Live, Model, Record, Shape, Skipped, Variant};

pub fn function(model: &Model<'_>) -> TokenStream {
    let body = match &model.shape {
        Shape::Struct(record) => blank(model, &quote!(Self), record),
        Shape::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(index, Variant { ident, record, .. })| {
                let pattern = if index + 1 == variants.len() { quote!(_) } else { quote!(#index) };
                let value = blank(model, &quote!(Self::#ident), record);
                quote!(#pattern => #value)
            });
            quote!(match __index { #(#arms,)* })
        }
    };
    quote! {
        #[inline]
        fn blank_variant(__index: usize) -> Self {
            #body
        }
    }
}

fn blank(model: &Model<'_>, path: &TokenStream, record: &Record<'_>) -> TokenStream {
    let library = &model.library;
    let default_of = |ty: &Type, given: &Option<Expr>| match given {
        Some(given) => given.to_token_stream(),
        None => quote!(<#ty as #library::__private::FieldDefault>::field_default()),
    };
    let saved = record.live().map(|Live { member, ty, default, adapter, .. }| {
        let value = match (default, adapter) {
            (None, None) => quote!(<#ty as #library::Value>::blank_value()),
            _ => default_of(ty, default),
        };
        quote!(#member: #value)
    });
    let skipped = record.skipped.iter().map(|Skipped { member, ty, default }| {
        let value = default_of(ty, default);
        quote!(#member: #value)
    });
    quote!(#path { #(#saved,)* #(#skipped,)* })
}

/// The variant that an enum without `Default` starts as. One that holds the enum again would
/// never finish being made, so this is the first of those that look least likely to.
pub fn first_variant(model: &Model<'_>) -> usize {
    let own_name = model.input.ident.to_string();
    let risk = |record: &Record<'_>| {
        let made_blank = record.live().filter(|field| field.default.is_none());
        let types: TokenStream = made_blank.map(|field| field.ty.to_token_stream()).collect();
        let has = |name: &str| mentions(types.clone(), name);
        (has("Box") && (has("Self") || has(&own_name)), has("Box"), !types.is_empty())
    };
    let records = model.records().into_iter().enumerate();
    records.min_by_key(|(_, record)| risk(record)).map_or(0, |(index, _)| index)
}
