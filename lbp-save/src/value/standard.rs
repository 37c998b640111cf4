//! The standard library's types that are saved as a simpler one.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::num::NonZero;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::stand_in::{does_not_fit, stand_in};
use crate::{Error, ErrorKind, Result, Save};

stand_in!([] usize as u64, default: 0, |size| *size as u64, |saved| narrow(saved, "u64")?);
stand_in!([] isize as i64, default: 0, |size| *size as i64, |saved| narrow(saved, "i64")?);

#[inline]
fn narrow<Wide: Copy + Display, Size: TryFrom<Wide>>(saved: Wide, wide_name: &str) -> Result<Size> {
    Size::try_from(saved).map_err(|_| does_not_fit(saved, "needs a 64-bit build of the game", wide_name))
}

macro_rules! non_zero {
    ($($ty:ty),*) => {$(
        stand_in!(
            [] NonZero<$ty> as $ty,
            placeholder: Self::MAX,
            |number| number.get(),
            |saved| Self::new(saved).ok_or_else(|| does_not_fit(0, "no `NonZero` holds", stringify!($ty)))?,
        );
    )*};
}

non_zero!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! text {
    ($($ty:ty),*) => {$(
        stand_in!([] $ty as String, default: "".into(), |text| text.to_string(), |saved| saved.into());
    )*};
}

text!(Box<str>, Rc<str>, Arc<str>, Cow<'static, str>);
stand_in!([] OsString as String, default: Self::new(), |text| unicode(text)?.to_owned(), |saved| saved.into());
stand_in!(
    [] PathBuf as String,
    default: Self::new(),
    |path| portable(path, MAIN_SEPARATOR)?,
    |saved| saved.into(),
);

fn unicode(text: &OsStr) -> Result<&str> {
    text.to_str().ok_or_else(|| {
        let message = format_args!("{text:?} is not Unicode, so other systems could not read it; rename it");
        Error::new(ErrorKind::Limit, message)
    })
}

/// A relative path gets `/`, which every system reads. An absolute one means nothing elsewhere.
fn portable(path: &Path, separator: char) -> Result<String> {
    let text = unicode(path.as_os_str())?;
    Ok(if path.is_relative() { text.replace(separator, "/") } else { text.to_owned() })
}

macro_rules! address {
    ($($ty:ty: $placeholder:expr),* $(,)?) => {$(
        stand_in!(
            [] $ty as String,
            placeholder: $placeholder,
            |address| address.to_string(),
            |saved| parse(&saved, concat!("is no `", stringify!($ty), "`"))?,
        );
    )*};
}

address!(
    Ipv4Addr: Self::UNSPECIFIED,
    Ipv6Addr: Self::UNSPECIFIED,
    IpAddr: Ipv4Addr::UNSPECIFIED.into(),
    SocketAddrV4: Self::new(Ipv4Addr::UNSPECIFIED, 0),
    SocketAddrV6: Self::new(Ipv6Addr::UNSPECIFIED, 0, 0, 0),
    SocketAddr: (Ipv4Addr::UNSPECIFIED, 0).into(),
);

pub(super) fn parse<T: FromStr>(saved: &str, problem: &str) -> Result<T> {
    saved.parse().map_err(|_| does_not_fit(format_args!("{:?}", format!("{saved:.64}")), problem, "String"))
}

stand_in!([T: ?Sized + 'static] PhantomData<T> as (), default: Self, |_marker| (), |()| Self);

const NANOS_PER_SECOND: u32 = 1_000_000_000;

#[derive(Save, Default)]
#[save(all)]
struct SavedDuration {
    seconds: u64,
    nanos: u32,
}

stand_in!(
    [] Duration as SavedDuration,
    default: Self::ZERO,
    |duration| SavedDuration { seconds: duration.as_secs(), nanos: duration.subsec_nanos() },
    |saved| Self::new(saved.seconds, below_a_second(saved.nanos)?),
);

/// The nanoseconds count forwards, before 1970 too.
#[derive(Save, Default)]
#[save(all)]
struct SavedTime {
    unix_seconds: i64,
    nanos: u32,
}

stand_in!(
    [] SystemTime as SavedTime,
    placeholder: UNIX_EPOCH,
    |time| SavedTime::of(*time)?,
    |saved| saved.to_time()?,
);

impl SavedTime {
    fn of(time: SystemTime) -> Result<Self> {
        let nanos = match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos().cast_signed(),
            Err(before) => -before.duration().as_nanos().cast_signed(),
        };
        let unix_seconds = nanos.div_euclid(NANOS_PER_SECOND.into()).try_into().map_err(|_| {
            Error::new(ErrorKind::Limit, "the time is over 2^63 seconds from 1970; save a nearer one")
        })?;
        Ok(Self { unix_seconds, nanos: nanos.rem_euclid(NANOS_PER_SECOND.into()) as u32 })
    }

    fn to_time(&self) -> Result<SystemTime> {
        let seconds = Duration::from_secs(self.unix_seconds.unsigned_abs());
        let nanos = Duration::new(0, below_a_second(self.nanos)?);
        let whole = if self.unix_seconds < 0 {
            UNIX_EPOCH.checked_sub(seconds)
        } else {
            UNIX_EPOCH.checked_add(seconds)
        };
        whole.and_then(|time| time.checked_add(nanos)).ok_or_else(|| {
            let message = format_args!(
                "the save has the Unix time {}, which this system's clock cannot hold; \
                 load it on the system that saved it",
                self.unix_seconds
            );
            Error::new(ErrorKind::Mismatch, message)
        })
    }
}

fn below_a_second(nanos: u32) -> Result<u32> {
    if nanos >= NANOS_PER_SECOND {
        let message = format_args!(
            "the save has {nanos} nanoseconds, which is a second or more; load it as the type that saved it"
        );
        return Err(Error::new(ErrorKind::Mismatch, message));
    }
    Ok(nanos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_32_bits_cannot_hold_is_an_error() {
        assert_eq!(narrow::<u64, u32>(u32::MAX.into(), "u64").unwrap(), u32::MAX);
        assert_eq!(narrow::<i64, i32>(-(1 << 31) - 1, "i64").unwrap_err().kind(), ErrorKind::Mismatch);
        assert_eq!(
            narrow::<u64, u32>(1 << 32, "u64").unwrap_err().to_string(),
            "the save has 4294967296, which needs a 64-bit build of the game; give the field the type `u64`"
        );
    }

    #[test]
    fn a_relative_path_from_windows_gets_slashes() {
        assert_eq!(portable(Path::new(r"maps\cave.lvl"), '\\').unwrap(), "maps/cave.lvl");
        assert_eq!(portable(Path::new(r"odd\name"), '/').unwrap(), r"odd\name");
    }
}
