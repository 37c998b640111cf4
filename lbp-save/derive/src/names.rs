//! Refuses names that a save could not tell apart.

use syn::{Error, LitStr, Result};

/// A name in use over a range of versions.
pub struct Claim {
    name: String,
    span: proc_macro2::Span,
    versions: std::ops::Range<u64>,
}

impl Claim {
    pub fn all(name: &LitStr, aliases: &[LitStr], since: u32, until: Option<u32>) -> Vec<Self> {
        let versions = since.into()..until.map_or(u64::MAX, u64::from);
        let claim =
            |name: &LitStr| Self { name: name.value(), span: name.span(), versions: versions.clone() };
        std::iter::once(name).chain(aliases).map(claim).collect()
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.versions.start < other.versions.end && other.versions.start < self.versions.end
    }
}

pub fn check(claims: impl Iterator<Item = Claim>, tagged: bool) -> Result<()> {
    let mut earlier: Vec<Claim> = Vec::new();
    for claim in claims {
        for other in earlier.iter().filter(|other| other.overlaps(&claim)) {
            let (name, other) = (&claim.name, &other.name);
            if name == other {
                let message = format!(
                    "the name `{name}` is used twice in one version; \
                     rename one, or give the newer field a later `since`"
                );
                return Err(Error::new(claim.span, message));
            }
            if tagged && tag(name) == tag(other) {
                let message = format!("`{name}` and `{other}` have the same hash; rename one");
                return Err(Error::new(claim.span, message));
            }
        }
        earlier.push(claim);
    }
    Ok(())
}

/// 32-bit FNV-1a, as the library computes it when loading.
fn tag(name: &str) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    for byte in name.bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    hash
}
