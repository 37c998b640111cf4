//! glam's types are saved as arrays, and its matrices as arrays of columns.

use glam::*;

use super::stand_in::stand_in;

macro_rules! vectors {
    ($($item:ty: $($vector:ident $length:literal),+;)*) => {$($(
        stand_in!(
            [] $vector as [$item; $length],
            default: Self::default(),
            |vector| <[$item; $length]>::from(*vector),
            |saved| Self::from_array(saved),
        );
    )+)*};
}

vectors! {
    f32: Vec2 2, Vec3 3, Vec3A 3, Vec4 4, Quat 4;
    f64: DVec2 2, DVec3 3, DVec4 4, DQuat 4;
    bool: BVec2 2, BVec3 3, BVec4 4;
    i8: I8Vec2 2, I8Vec3 3, I8Vec4 4;
    u8: U8Vec2 2, U8Vec3 3, U8Vec4 4;
    i16: I16Vec2 2, I16Vec3 3, I16Vec4 4;
    u16: U16Vec2 2, U16Vec3 3, U16Vec4 4;
    i32: IVec2 2, IVec3 3, IVec4 4;
    u32: UVec2 2, UVec3 3, UVec4 4;
    i64: I64Vec2 2, I64Vec3 3, I64Vec4 4;
    u64: U64Vec2 2, U64Vec3 3, U64Vec4 4;
    usize: USizeVec2 2, USizeVec3 3, USizeVec4 4;
}

macro_rules! matrices {
    ($($matrix:ident: $columns:ty),* $(,)?) => {$(
        stand_in!(
            [] $matrix as $columns,
            default: Self::IDENTITY,
            |matrix| matrix.to_cols_array_2d(),
            |saved| Self::from_cols_array_2d(&saved),
        );
    )*};
}

matrices! {
    Mat2: [[f32; 2]; 2],
    Mat3: [[f32; 3]; 3],
    Mat3A: [[f32; 3]; 3],
    Mat4: [[f32; 4]; 4],
    Affine2: [[f32; 2]; 3],
    Affine3: [[f32; 3]; 4],
    Affine3A: [[f32; 3]; 4],
    DMat2: [[f64; 2]; 2],
    DMat3: [[f64; 3]; 3],
    DMat4: [[f64; 4]; 4],
    DAffine2: [[f64; 2]; 3],
    DAffine3: [[f64; 3]; 4],
}
