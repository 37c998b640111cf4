//! The order of sources in a pack.

/// Sorts `2` before `10`. It fixes assets' indexes, so it is a plain key: a total order that no update
/// of a dependency can change.
pub fn natural_key(name: &str) -> Vec<u8> {
    let mut key = by_value(name);
    key.push(0);
    key.extend(name.as_bytes());
    key
}

/// The start of a [`natural_key`], which is the same for `02` and `2`.
pub(crate) fn by_value(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(name.len() * 2 + 8);
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.push(b'0');
            key.extend((digits.len() as u16).to_be_bytes().iter().chain(digits));
        } else {
            key.extend(run);
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_whatever_their_length() {
        let huge = format!("a{}.png", "9".repeat(40));
        let sorted = [
            "1.png", "02.png", "2.png", "10.png", "a.png", "a/1.png", "a2.png", "a2b.png", "a10.png", &huge,
            "b",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, sorted);
    }
}
