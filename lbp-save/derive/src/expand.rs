//! Writes the `impl Save`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Ident, Path, parse_quote};

use crate::attributes::Removed;
use crate::model::{Entry, Live, Model, Record, Shape, Variant};

pub fn implementation(model: &Model<'_>) -> TokenStream {
    let Model { input, library, tagged, shape } = model;
    let (arms, enum_items) = match shape {
        Shape::Struct(record) => (vec![save_arm(&quote!(Self), record)], TokenStream::new()),
        Shape::Enum(variants) => {
            let arm = |Variant { ident, record, .. }: &Variant<'_>| save_arm(&quote!(Self::#ident), record);
            (variants.iter().map(arm).collect(), enum_items(variants, library))
        }
    };
    let guard = matches!(shape, Shape::Enum(_)).then(|| quote!(__archive.check_is_for_enum::<Self>()?;));
    let name = &input.ident;
    let generics = bounded_generics(model);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters #library::Save for #name #arguments #bounds {
            const TAGGED: bool = #tagged;
            const DERIVED: bool = true;

            // Inlined to where the direction is known. Not in debug builds, which would only
            // gain huge stack frames.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn save(&mut self, __archive: &mut #library::Archive<'_>) -> #library::Result<()> {
                #guard
                match self { #(#arms)* }
                ::core::result::Result::Ok(())
            }

            #enum_items
        }
    }
}

/// One arm of the `match` in `save`: every field in order, then the conversions.
fn save_arm(path: &TokenStream, record: &Record<'_>) -> TokenStream {
    let (mut bindings, mut calls, mut conversions) = (Vec::new(), Vec::new(), Vec::new());
    for (index, entry) in record.entries.iter().enumerate() {
        let local = format_ident!("__field{index}");
        let archive = Ident::new("__archive", Span::call_site());
        match entry {
            Entry::Live(Live { member, name, ty, since, aliases }) => {
                bindings.push(quote!(#member: #local));
                calls.push(quote_spanned! {ty.span()=>
                    #archive.add_renamed::<#ty>(#since, #name, &[#(#aliases),*], #local)?;
                });
            }
            Entry::Removed(removed) => {
                let Removed { name, ty, since, until, aliases, convert } = &**removed;
                calls.push(quote! {
                    let #local = #archive.rem_renamed::<#ty>(#since..#until, #name, &[#(#aliases),*])?;
                });
                conversions.extend(convert.iter().map(|convert| {
                    quote! {
                        if let ::core::option::Option::Some(__old) = #local {
                            let __convert: fn(&mut Self, #ty) = #convert;
                            __convert(self, __old);
                        }
                    }
                }));
            }
        }
    }
    quote!(#path { #(#bindings,)* .. } => { #(#calls)* #(#conversions)* })
}

fn enum_items(variants: &[Variant<'_>], library: &Path) -> TokenStream {
    let names = variants.iter().map(|Variant { name, aliases, .. }| {
        quote!(#library::__private::VariantName { name: #name, aliases: &[#(#aliases),*] })
    });
    let indexes = (variants.iter().enumerate())
        .map(|(index, Variant { ident, .. })| quote!(Self::#ident { .. } => #index));
    let blanks = variants.iter().enumerate().map(|(index, Variant { ident, record, .. })| {
        let saved = (record.live())
            .map(|Live { member, ty, .. }| quote!(#member: <#ty as #library::Value>::blank_value()));
        let skipped = &record.skipped;
        quote! {
            #index => Self::#ident { #(#saved,)* #(#skipped: ::core::default::Default::default(),)* }
        }
    });
    quote! {
        const VARIANTS: &'static [#library::__private::VariantName] = &[#(#names),*];

        #[inline]
        fn variant_index(__value: &Self) -> usize {
            match __value { #(#indexes,)* }
        }

        #[inline]
        fn blank_variant(__index: usize) -> Self {
            match __index {
                #(#blanks,)*
                _ => ::core::default::Default::default(),
            }
        }
    }
}

/// Asks for `Value` only of the type parameters that a saved field mentions.
fn bounded_generics(model: &Model<'_>) -> Generics {
    let library = &model.library;
    let mut generics = model.input.generics.clone();
    if generics.params.is_empty() {
        return generics;
    }
    let saved_types: TokenStream = (model.entries().into_iter())
        .map(|entry| match entry {
            Entry::Live(live) => live.ty.to_token_stream(),
            Entry::Removed(removed) => removed.ty.to_token_stream(),
        })
        .collect();
    let bounds = &mut generics.make_where_clause().predicates;
    bounds.push(parse_quote!(Self: ::core::default::Default + 'static));
    for parameter in model.input.generics.type_params().map(|parameter| &parameter.ident) {
        if mentions(saved_types.clone(), parameter) {
            bounds.push(parse_quote!(#parameter: #library::Value));
        }
    }
    generics
}

fn mentions(tokens: TokenStream, wanted: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *wanted,
        TokenTree::Group(group) => mentions(group.stream(), wanted),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
