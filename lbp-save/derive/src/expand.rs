//! Writes the `impl Save`, or what stands for it in a type without `Default`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Ident};

use crate::attributes::{Adapter, Removed};
use crate::blanks;
use crate::bounds::bounded_generics;
use crate::model::{Entry, Live, Model, Record, Shape, Variant};

pub fn implementation(model: &Model<'_>) -> TokenStream {
    let Model { input, library, tagged, no_default, shape } = model;
    let (arms, variant_items) = match shape {
        Shape::Struct(record) => (vec![save_arm(model, &quote!(Self), record)], TokenStream::new()),
        Shape::Enum(variants) => {
            let arm =
                |Variant { ident, record, .. }: &Variant<'_>| save_arm(model, &quote!(Self::#ident), record);
            (variants.iter().map(arm).collect(), variant_items(model, variants))
        }
    };
    let guard = matches!(shape, Shape::Enum(_)).then(|| quote!(__archive.check_is_for_enum::<Self>()?;));
    let blank_variant = model.starts_from_blanks().then(|| blanks::function(model));
    let name = &input.ident;
    let generics = bounded_generics(model);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let (implemented, value) = match no_default {
        None => (quote!(#library::Save), None),
        Some(span) => {
            (quote!(#library::__private::Fields), Some(value_without_default(model, &generics, *span)))
        }
    };
    quote! {
        #[automatically_derived]
        impl #parameters #implemented for #name #arguments #bounds {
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

            #variant_items
            #blank_variant
        }

        #value
    }
}

/// The library's own impls for a type and for a box of it both need `Default`.
fn value_without_default(model: &Model<'_>, generics: &Generics, attribute: Span) -> TokenStream {
    let (library, name, blank) = (&model.library, &model.input.ident, blanks::first_variant(model));
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let ty = quote!(#name #arguments);
    quote_spanned! {attribute=>
        impl #parameters #library::__private::HasDefaultSoRemoveNoDefault for #ty #bounds {}
        #library::__private::record::value_from_fields!(
            [#parameters] #ty, [#bounds], lacks_default = true, blank = #blank
        );
        #library::__private::value_from_content!(
            [#parameters] ::std::boxed::Box<#ty>, [#bounds], #ty, Self::new, |__boxed| __boxed
        );
    }
}

/// One arm of the `match` in `save`: every field in order, then the conversions.
fn save_arm(model: &Model<'_>, path: &TokenStream, record: &Record<'_>) -> TokenStream {
    let (mut bindings, mut calls, mut conversions) = (Vec::new(), Vec::new(), Vec::new());
    for (index, entry) in record.entries.iter().enumerate() {
        let local = format_ident!("__field{index}");
        match entry {
            Entry::Live(live) => {
                let member = &live.member;
                bindings.push(quote!(#member: #local));
                calls.push(save_field(model, live, &local));
            }
            Entry::Removed(removed) => {
                let Removed { name, ty, since, until, aliases, convert } = &**removed;
                calls.push(quote! {
                    let #local = __archive.rem_renamed::<#ty>(#since..#until, #name, &[#(#aliases),*])?;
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

fn save_field(model: &Model<'_>, field: &Live<'_>, local: &Ident) -> TokenStream {
    let (library, Live { name, ty, since, aliases, default, adapter, .. }) = (&model.library, field);
    let archive = Ident::new("__archive", Span::call_site());
    let names = quote!(#since, #name, &[#(#aliases),*]);
    let is_lacking = match adapter {
        None => quote_spanned!(ty.span()=> #archive.add_field::<#ty>(#names, #local)?),
        Some(Adapter::Serde) => quote! {
            <#ty as #library::__private::SerdeField>::add_to(#local, #archive, #names)?
        },
        Some(Adapter::With(module)) => quote_spanned! {module.span()=>
            #archive.add_converted::<#ty, _>(
                #names,
                #local,
                |__value| ::core::result::Result::Ok(#module::to_saved(__value)),
                |__saved, _| #module::from_saved(__saved),
            )?
        },
    };
    match default {
        Some(default) => quote!(if #is_lacking { *#local = #default; }),
        None if adapter.is_none() && model.starts_from_blanks() => {
            quote!(#is_lacking; #archive.require_unless_defaulted::<#ty>(#since, #name)?;)
        }
        None => quote!(#is_lacking;),
    }
}

fn variant_items(model: &Model<'_>, variants: &[Variant<'_>]) -> TokenStream {
    let library = &model.library;
    let names = variants.iter().map(|Variant { name, aliases, .. }| {
        quote!(#library::__private::VariantName { name: #name, aliases: &[#(#aliases),*] })
    });
    let indexes = (variants.iter().enumerate())
        .map(|(index, Variant { ident, .. })| quote!(Self::#ident { .. } => #index));
    quote! {
        const VARIANTS: &'static [#library::__private::VariantName] = &[#(#names),*];

        #[inline]
        fn variant_index(__value: &Self) -> usize {
            match __value { #(#indexes,)* }
        }
    }
}
