//! The standard library's types.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, LinkedList};
use std::ffi::OsString;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lbp_save::ErrorKind::{Mismatch, Misuse};
use lbp_save::Save;
use serde_json::json;

use crate::{assert_blames, assert_says, assert_survives, bytes_of, dumped, game, migrate};

#[derive(Save)]
#[save(all, no_default)]
struct Holder<T> {
    field: T,
}

#[test]
fn each_comes_back_equal() {
    assert_survives((
        usize::MAX,
        isize::MIN,
        NonZero::<u8>::MAX,
        NonZero::<i128>::MIN,
        NonZero::<usize>::MIN,
    ));
    assert_survives([Duration::ZERO, Duration::from_millis(1500), Duration::MAX]);
    assert_survives((3..9_u8, 0.5..=1.0_f32, 4_u8.., ..5_u8, ..=6_u8));
    assert_survives([Bound::Included(1_u8), Bound::Excluded(1), Bound::Unbounded]);
    assert_survives([Ok(7_u8), Err(String::from("no"))]);
    assert_survives((Box::<str>::from("a"), Rc::<str>::from("b"), Arc::<str>::from("é"), Cow::from("d")));
    assert_survives((PathBuf::from("maps/é.lvl"), OsString::from("name"), PhantomData::<str>));
    assert_survives((
        Cell::new(1_u8),
        RefCell::new(vec![2_u8]),
        Wrapping(3_u8),
        Saturating(4_u8),
        Reverse(5_u8),
    ));
    assert_survives((Box::<[u16]>::from([1, 300]), LinkedList::from([2_u8, 1])));
    assert_survives((IpAddr::from(Ipv6Addr::LOCALHOST), SocketAddr::from((Ipv4Addr::LOCALHOST, 7777))));
}

#[test]
fn locks_atomics_and_heaps_are_saved_as_what_they_hold() {
    let shared = (Mutex::new(1_u8), RwLock::new(2_u8), AtomicBool::new(true), AtomicUsize::new(4));
    assert_eq!(migrate::<(u8, u8, bool, u64)>(shared, 1, 1).unwrap(), (1, 2, true, 4));
    let (lock, count): (Mutex<u8>, AtomicUsize) = migrate((1_u8, 4_u64), 1, 1).unwrap();
    assert_eq!((lock.into_inner().unwrap(), count.into_inner()), (1, 4));

    assert_eq!(bytes_of(BinaryHeap::from([300_u16, 1, 20, 1])), bytes_of(vec![1_u16, 1, 20, 300]));
    assert_eq!(migrate::<BinaryHeap<u8>>(vec![1_u8, 3, 2], 1, 1).unwrap().into_sorted_vec(), [1, 2, 3]);
}

#[test]
fn sizes_have_the_bytes_of_64_bit_numbers() {
    assert_eq!(bytes_of((70_000_usize, -70_000_isize)), bytes_of((70_000_u64, -70_000_i64)));
    let loaded = migrate::<usize>(u64::MAX, 1, 1);
    assert_eq!(loaded.ok(), usize::try_from(u64::MAX).ok());
}

#[test]
fn times_on_both_sides_of_1970_are_exact() {
    let offset = Duration::new(5, 250_000_000);
    assert_survives([UNIX_EPOCH, UNIX_EPOCH + offset, UNIX_EPOCH - offset, SystemTime::now()]);
    assert_eq!(
        dumped((offset, UNIX_EPOCH - offset, 1..2_u8, 1..=2_u8)),
        json!([{"seconds": 5, "nanos": 250_000_000}, {"unix_seconds": -6, "nanos": 750_000_000},
               {"start": 1, "end": 2}, {"start": 1, "last": 2}])
    );
}

#[test]
fn a_value_that_its_type_cannot_hold_names_the_field() {
    #[derive(Save, Default)]
    #[save(all)]
    struct Overfull {
        seconds: u64,
        nanos: u32,
    }
    let zero = migrate::<Holder<NonZero<u8>>>(Holder { field: 0_u8 }, 1, 1);
    assert_says(&assert_blames(zero, Mismatch, "Holder.field"), "the type `u8`");
    let overfull = Holder { field: Overfull { seconds: u64::MAX, nanos: 1_000_000_000 } };
    assert_blames(migrate::<Holder<Duration>>(overfull, 1, 1), Mismatch, "Holder.field");
    let host = migrate::<Holder<IpAddr>>(Holder { field: String::from("home") }, 1, 1);
    assert_says(&assert_blames(host, Mismatch, "Holder.field"), "\"home\", which is no `IpAddr`");
}

#[test]
fn types_that_look_alike_are_not_taken_for_each_other() {
    assert_eq!(migrate::<SystemTime>(Duration::ZERO, 1, 1).unwrap_err().kind(), Mismatch);
    assert_eq!(migrate::<Range<u8>>(1..=2_u8, 1, 1).unwrap_err().kind(), Mismatch);
    assert_eq!(migrate::<RangeInclusive<u8>>(1..2_u8, 1, 1).unwrap_err().kind(), Mismatch);
}

#[test]
fn a_used_up_inclusive_range_is_refused_rather_than_revived() {
    let mut range = 1..=2_u8;
    range.next();
    assert_survives(range.clone());
    range.next();
    assert_blames(game(1).to_bytes(&mut Holder { field: range }), Misuse, "Holder.field");
}

#[cfg(unix)]
#[test]
fn a_path_that_is_not_unicode_is_refused() {
    use std::os::unix::ffi::OsStringExt;
    let field = PathBuf::from(OsString::from_vec(vec![b'a', 0xff]));
    let error =
        assert_blames(game(1).to_bytes(&mut Holder { field }), lbp_save::ErrorKind::Limit, "Holder.field");
    assert_says(&error, "not Unicode");
}
