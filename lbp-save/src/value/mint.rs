//! mint's types are saved just as glam's are: as arrays, and matrices as arrays of columns.

use mint::*;

use super::stand_in::stand_in;
use crate::Value;

/// For `#[save(with = via_mint)]`: saves a type of any maths library that has its own `mint` feature on.
///
/// The bytes are those of the `glam` feature, so a game can change between the two.
///
/// ```
/// use lbp_save::{Save, via_mint};
///
/// #[derive(Save, Default)]
/// struct Ship {
///     #[save(with = via_mint)]
///     position: other_glam::Vec2,
/// }
/// ```
pub mod via_mint {
    use mint::IntoMint;

    use crate::Result;

    /// Its counterpart in mint.
    pub fn to_saved<T: IntoMint + Clone>(value: &T) -> T::MintType {
        value.clone().into()
    }

    /// The way back, which never fails.
    pub fn from_saved<T: IntoMint + From<T::MintType>>(saved: T::MintType) -> Result<T> {
        Ok(saved.into())
    }
}

/// `$by` is the type that converts to `$saved`: for a matrix of rows, the same matrix as columns.
macro_rules! arrays {
    ($($ty:ident by $by:ident as $saved:ty),* $(,)?) => {$(
        stand_in!(
            [T: Value + Clone] $ty<T> as $saved,
            placeholder: $by::from(<$saved>::blank_value()).into(),
            |value| Into::<$by<T>>::into(value.clone()).into(),
            |saved| $by::from(saved).into(),
        );
    )*};
}

arrays! {
    Vector2 by Vector2 as [T; 2],
    Vector3 by Vector3 as [T; 3],
    Vector4 by Vector4 as [T; 4],
    Point2 by Point2 as [T; 2],
    Point3 by Point3 as [T; 3],
    Quaternion by Quaternion as [T; 4],
}

macro_rules! matrices {
    ($($of_columns:ident $of_rows:ident $rows:literal x $columns:literal),* $(,)?) => {$(
        arrays! {
            $of_columns by $of_columns as [[T; $rows]; $columns],
            $of_rows by $of_columns as [[T; $rows]; $columns],
        }
    )*};
}

matrices! {
    ColumnMatrix2 RowMatrix2 2 x 2,
    ColumnMatrix2x3 RowMatrix2x3 2 x 3,
    ColumnMatrix2x4 RowMatrix2x4 2 x 4,
    ColumnMatrix3x2 RowMatrix3x2 3 x 2,
    ColumnMatrix3 RowMatrix3 3 x 3,
    ColumnMatrix3x4 RowMatrix3x4 3 x 4,
    ColumnMatrix4x2 RowMatrix4x2 4 x 2,
    ColumnMatrix4x3 RowMatrix4x3 4 x 3,
    ColumnMatrix4 RowMatrix4 4 x 4,
}

stand_in!(
    [T: Value + Clone, Basis: 'static] EulerAngles<T, Basis> as [T; 3],
    placeholder: <[T; 3]>::blank_value().into(),
    |angles| [angles.a.clone(), angles.b.clone(), angles.c.clone()],
    |saved| saved.into(),
);
