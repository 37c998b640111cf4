//! The headers of a frame and of its scans, and how much of the picture those scans cover.

use std::ops::RangeInclusive;

use crate::diagnostic::{Diagnostic, damaged};
use crate::import::picture::Picture;

pub struct Frame {
    pub picture: Picture,
    pub components: Vec<Component>,
    /// Its bits tell the coding process.
    marker: u8,
}

pub struct Component {
    id: u8,
    /// Its blocks in each unit of an interleaved scan.
    across: usize,
    down: usize,
    /// For each coefficient, the lowest bit that a scan has given so far.
    lowest_bits: [Option<u8>; 64],
}

/// A component's part in a scan.
pub struct Member {
    pub component: usize,
    pub blocks_per_unit: usize,
    pub dc_table: usize,
    pub ac_table: usize,
}

pub struct Scan {
    pub members: Vec<Member>,
    /// The coefficients that it codes, in zigzag order.
    pub band: RangeInclusive<usize>,
    /// Whether it adds one bit to coefficients that an earlier scan began.
    pub is_refinement: bool,
    /// How many minimum coded units it has, in all and between restart markers.
    pub units: usize,
    pub units_per_interval: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    Partial,
    /// Every coefficient, but not its lowest bits.
    Coarse,
    Whole,
}

impl Frame {
    pub fn read(marker: u8, header: &[u8]) -> Result<Self, Diagnostic> {
        let invalid = || damaged("its frame header is not valid");
        let &[_, h0, h1, w0, w1, count @ 1..=4, ref fields @ ..] = header else { return Err(invalid()) };
        let [width, height] = [[w0, w1], [h0, h1]].map(|side| u16::from_be_bytes(side).into());
        let picture = Picture::new(width, height, false)?;
        let component = |&[id, sampling, _]: &[u8; 3]| {
            let (across, down) = halves(sampling);
            (across * down > 0).then_some(Component { id, across, down, lowest_bits: [None; 64] })
        };
        let fields = fields.as_chunks().0.get(..count.into()).ok_or_else(invalid)?;
        let components = fields.iter().map(component).collect::<Option<_>>().ok_or_else(invalid)?;
        Ok(Self { picture, components, marker })
    }

    pub fn is_progressive(&self) -> bool {
        self.marker & 3 == 2
    }

    pub fn is_arithmetic(&self) -> bool {
        self.marker & 8 != 0
    }

    fn is_lossless(&self) -> bool {
        self.marker & 3 == 3
    }

    /// The usual kinds, baseline and progressive.
    pub fn is_huffman_dct(&self) -> bool {
        !self.is_arithmetic() && !self.is_lossless()
    }

    pub fn coverage(&self) -> Coverage {
        let of_coefficient = |lowest_bit| match lowest_bit {
            None => Coverage::Partial,
            Some(1..) => Coverage::Coarse,
            Some(0) => Coverage::Whole,
        };
        self.components
            .iter()
            .flat_map(|it| it.lowest_bits)
            .map(of_coefficient)
            .min()
            .unwrap_or(Coverage::Partial)
    }

    /// Reads a scan's header, and counts its band as covered. A `restart_interval` of zero means none.
    pub fn add_scan(&mut self, header: &[u8], restart_interval: usize) -> Result<Scan, Diagnostic> {
        let invalid = || damaged("the header of a scan is not valid");
        let &[count @ 1..=4, ref fields @ .., first, last, bits] = header else { return Err(invalid()) };
        let members: Option<Vec<_>> = fields.as_chunks().0.iter().map(|&it| self.member(it, count)).collect();
        let members = members.filter(|it| it.len() == usize::from(count)).ok_or_else(invalid)?;
        let (band, (previous_bit, lowest_bit)) =
            if self.is_progressive() { (first.into()..=last.into(), halves(bits)) } else { (0..=63, (0, 0)) };
        let is_valid = matches!((first, last, count), (0, 0, _) | (1.., ..=63, 1)) && first <= last;
        if self.is_progressive() && !is_valid {
            return Err(invalid());
        }
        for member in &members {
            let known = &mut self.components[member.component].lowest_bits;
            let follows = |bit: &Option<u8>| usize::from(bit.unwrap_or(0)) == previous_bit;
            if !known[band.clone()].iter().all(follows) || known[0].is_none() && !band.contains(&0) {
                return Err(damaged("one of its scans is missing"));
            }
            known[band.clone()].fill(Some(lowest_bit as u8));
        }
        let units = self.units(&members);
        let units_per_interval = if restart_interval == 0 { units } else { restart_interval };
        Ok(Scan { members, band, is_refinement: previous_bit > 0, units, units_per_interval })
    }

    fn member(&self, [id, tables]: [u8; 2], count: u8) -> Option<Member> {
        let component = self.components.iter().position(|it| it.id == id)?;
        let Component { across, down, .. } = self.components[component];
        let (dc_table, ac_table) = halves(tables);
        Some(Member {
            component,
            blocks_per_unit: if count == 1 { 1 } else { across * down },
            dc_table,
            ac_table,
        })
    }

    /// A component that is alone in a scan has a unit for each of its blocks.
    fn units(&self, members: &[Member]) -> usize {
        let block_side = if self.is_lossless() { 1 } else { 8 };
        let along = |pixels: u32, sampling: fn(&Component) -> usize| {
            let most = self.components.iter().map(sampling).max().unwrap_or(1);
            let own = if let [only] = members { sampling(&self.components[only.component]) } else { 1 };
            (pixels as usize * own).div_ceil(most * block_side)
        };
        along(self.picture.width, |it| it.across) * along(self.picture.height, |it| it.down)
    }
}

impl Scan {
    pub fn intervals(&self) -> usize {
        self.units.div_ceil(self.units_per_interval)
    }
}

/// A byte's high and low four bits.
pub fn halves(byte: u8) -> (usize, usize) {
    ((byte >> 4).into(), (byte & 15).into())
}
