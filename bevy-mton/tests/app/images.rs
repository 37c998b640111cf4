use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::{AssetMetaCheck, RenderAssetUsages};
use bevy::image::{
    CompressedImageFormatSupport, CompressedImageFormats, ImageArrayLayout, ImageLoaderSettings, ImageSampler,
};
use bevy::prelude::*;
use bevy_mton::MtonPlugins;
use wgpu_types::TextureFormat;

use crate::support::*;

#[test]
fn however_it_is_stored_an_image_is_what_bevy_makes_of_the_png() {
    let project = Project::new(
        "[[rule]]\nmatch = 'zip*'\ncompress = true\n[[rule]]\nmatch = '*page.png'\natlas = 'all'\n\
         [[rule]]\nmatch = 'blob.png'\nkind = 'blob'",
    );
    let names =
        ["raw.png", "zip.png", "page.png", "zip-page.png", "blob.png", "Café/a b.png", "x/../raw.png"];
    names[..6].iter().for_each(|name| _ = project.png(name, [9, 16], gradient));
    project.write("x/keep", "");
    let mut loose = loose_app(&project.sources());
    for meta_check in [AssetMetaCheck::Always, AssetMetaCheck::Never] {
        let mut app = app_with(project.build(), AssetPlugin { meta_check, ..default() });
        for name in names {
            assert_eq!(value::<Image>(&mut app, name), value::<Image>(&mut loose, name), "{name}");
        }
    }
}

#[test]
fn settings_apply_from_code_and_from_meta_files() {
    let project = Project::new("");
    project.png("stack.png", [4, 12], gradient).png("linear.png", [4, 4], gradient).write(
        "linear.png.meta",
        r#"(meta_format_version: "1.0", asset: Load(loader: "bevy_image::image_loader::ImageLoader",
            settings: (format: FromExtension, is_srgb: false, sampler: Default, asset_usage: ("MAIN_WORLD"))))"#,
    );
    let [packed, loose] = [project.app(), loose_app(&project.sources())].map(|mut app| {
        let settings = |it: &mut ImageLoaderSettings| {
            (it.sampler, it.array_layout) =
                (ImageSampler::nearest(), Some(ImageArrayLayout::RowCount { rows: 3 }));
        };
        let handle: Handle<Image> = server(&app).load_builder().with_settings(settings).load("stack.png");
        let stack = settle(&mut app, handle).unwrap();
        [get(&app, &stack).clone(), value(&mut app, "linear.png")]
    });
    let mut app = project.app();
    let picture: bevy_mton::Picture = value(&mut app, "linear.png");
    assert_eq!(get(&app, &picture.image), &loose[1]);
    assert_eq!(packed, loose);
    assert_eq!(packed[0].texture_descriptor.size.depth_or_array_layers, 3);
    assert_eq!(packed[1].texture_descriptor.format, TextureFormat::Rgba8Unorm);
    assert_eq!(packed[1].asset_usage, RenderAssetUsages::MAIN_WORLD);
}

#[test]
fn blocks_go_to_a_gpu_that_takes_them_and_are_decoded_for_one_that_does_not() {
    let project = Project::new("[[rule]]\nmatch = '*.png'\nformat = 'bc7'\nmips = true\nfilter = 'nearest'");
    let pack = project.png("even.png", [16, 8], gradient).png("odd.png", [6, 6], gradient).build();
    let decoded = |name| -> Vec<u8> {
        pack.texture(name).unwrap().mips().unwrap().flat_map(|mip| mip.decode().unwrap()).collect()
    };
    let mut app = App::new();
    app.add_plugins(MtonPlugins::new(plugins(default()), pack.clone()));
    app.insert_resource(CompressedImageFormatSupport(CompressedImageFormats::BC));
    let mut app = finish(app);

    let even: Image = value(&mut app, "even.png");
    assert_eq!(even.texture_descriptor.format, TextureFormat::Bc7RgbaUnormSrgb);
    assert_eq!((even.texture_descriptor.mip_level_count, even.sampler), (5, ImageSampler::nearest()));
    assert_eq!(even.data.unwrap(), pack.texture("even.png").unwrap().mips().unwrap().as_bytes());
    for (name, app) in [("odd.png", &mut app), ("even.png", &mut project.app())] {
        let image: Image = value(app, name);
        assert_eq!(image.texture_descriptor.format, TextureFormat::Rgba8UnormSrgb);
        assert_eq!(image.data.unwrap(), decoded(name));
    }
}

#[test]
fn another_source_keeps_bevys_loader_even_under_a_name_that_the_pack_has() {
    let project = Project::new("");
    let blue = std::fs::read(project.png("a.png", [1, 1], |_, _| BLUE).sources().join("a.png")).unwrap();
    let mut app = project.png("a.png", [1, 1], |_, _| RED).app();
    app.world().resource::<EmbeddedAssetRegistry>().insert_asset(default(), "a.png".as_ref(), blue);
    assert_eq!(value::<Image>(&mut app, "embedded://a.png").data.unwrap(), BLUE);
    assert_eq!(value::<Image>(&mut app, "a.png").data.unwrap(), RED);
}

#[test]
fn a_plugin_can_load_while_the_app_is_still_being_built() {
    let pack = Project::island().build();
    let mut app = App::new();
    app.add_plugins(MtonPlugins::new(plugins(default()), pack));
    let image: Handle<Image> = server(&app).load("tiles.png");
    let sheet: Handle<bevy_mton::Sheet> = server(&app).load("hero.png");
    std::thread::sleep(std::time::Duration::from_millis(50));
    let mut app = finish(app);
    let (image, sheet) = (settle(&mut app, image).unwrap(), settle(&mut app, sheet).unwrap());
    assert_eq!((get(&app, &image).width(), get(&app, &sheet).frames().len()), (64, 2));
}
