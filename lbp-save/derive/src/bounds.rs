//! The `where` clause of the derive's impls.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Generics, Type, WherePredicate, parse_quote, parse_quote_spanned};

use crate::attributes::Adapter;
use crate::model::{Entry, Model};

/// Asks of each type parameter only what the fields that mention it need.
pub fn bounded_generics(model: &Model<'_>) -> Generics {
    let (library, name) = (&model.library, &model.input.ident);
    let parameters: Vec<_> = model.input.generics.type_params().map(|parameter| &parameter.ident).collect();
    let is_generic = |ty: &Type| parameters.iter().any(|it| mentions(ty.to_token_stream(), &it.to_string()));
    let mut bounds: Vec<WherePredicate> = Vec::new();
    let (mut saved_types, mut defaulted_types) = (TokenStream::new(), Vec::new());
    for record in model.records() {
        for entry in &record.entries {
            match entry {
                Entry::Removed(removed) => removed.ty.to_tokens(&mut saved_types),
                Entry::Live(live) if live.adapter.is_none() => live.ty.to_tokens(&mut saved_types),
                Entry::Live(live) => {
                    let ty = live.ty;
                    if matches!(live.adapter, Some(Adapter::Serde)) && is_generic(ty) {
                        bounds.push(parse_quote!(#ty: #library::__private::SerdeField));
                    }
                    if live.default.is_none() && model.starts_from_blanks() {
                        defaulted_types.push(ty);
                    }
                }
            }
        }
        if model.no_default.is_some() {
            defaulted_types.extend(record.skipped.iter().filter(|it| it.default.is_none()).map(|it| it.ty));
        }
    }
    for ty in defaulted_types.into_iter().filter(|ty| is_generic(ty)) {
        bounds.push(parse_quote!(#ty: #library::__private::FieldDefault));
    }
    for parameter in &parameters {
        bounds.push(parse_quote!(#parameter: 'static));
        if mentions(saved_types.clone(), &parameter.to_string()) {
            bounds.push(parse_quote!(#parameter: #library::Value));
        }
    }
    if model.no_default.is_none() {
        // The compiler does not check a `for` bound here, so the only error is the one that names `no_default`.
        bounds.push(parse_quote!(for<'__unchecked> Self: ::core::default::Default));
        let explained = quote!(#library::__private::TypeDefault).into_iter().map(|mut token| {
            token.set_span(token.span().located_at(name.span()));
            token
        });
        bounds.push(parse_quote_spanned!(name.span()=> Self: #(#explained)*));
    }
    let mut generics = model.input.generics.clone();
    generics.make_where_clause().predicates.extend(bounds);
    generics
}

pub fn mentions(tokens: TokenStream, wanted: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == wanted,
        TokenTree::Group(group) => mentions(group.stream(), wanted),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
