//! Finds and decodes the packets that hold given frames of a streamed sound.

use zerocopy::FromBytes;

use super::{Decoder, Headers};
use crate::format::stream::{Footer, Link, SeekPoint};
use crate::format::{self, U16};

#[derive(Default)]
pub(crate) struct PacketCursor(Option<OpenLink>);

struct OpenLink {
    index: usize,
    decoder: Decoder,
    next_packet: u64,
    /// The last packet's samples, and the decoded frame that they start at.
    samples: Vec<i16>,
    first_frame: u64,
}

impl PacketCursor {
    /// Fills `buffer` with the frames from `position` on. `None` means damage.
    pub fn fill<T>(
        &mut self,
        payload: &[u8],
        mut position: u64,
        channels: usize,
        mut buffer: &mut [T],
        convert: impl Fn(i16) -> T,
    ) -> Option<()> {
        let (packets, points, links) = parts(payload)?;
        while !buffer.is_empty() {
            let index = links.partition_point(|link| link.end_frame.get() <= position);
            let link = links.get(index)?;
            let link_start = index.checked_sub(1).and_then(|before| links.get(before));
            let within = position.checked_sub(link_start.map_or(0, |before| before.end_frame.get()))?;
            let (frame, unbroken) = decoded_frame(link, within)?;
            let frames = unbroken.min(link.end_frame.get().checked_sub(position)?);

            let packets = format::slice(packets, 0, link.offset.get().checked_add(link.size.get())?)?;
            let points = points.get(link.first_seek_point.get() as usize..)?;
            let points = points.get(..link.seek_point_count.get() as usize)?;
            // Taken, so that a failure leaves no half-advanced decoder behind.
            let mut open = match self.0.take() {
                Some(open) if open.index == index => open,
                earlier => OpenLink::new(index, packets, link.offset.get(), channels, earlier)?,
            };
            let samples = open.samples_from(frame, packets, points, channels)?;
            let count = (frames.min((samples.len().min(buffer.len()) / channels) as u64) as usize) * channels;
            let filled = buffer.split_off_mut(..count).filter(|filled| !filled.is_empty())?;
            filled.iter_mut().zip(samples).for_each(|(out, &sample)| *out = convert(sample));
            position += (count / channels) as u64;
            self.0 = Some(open);
        }
        Some(())
    }
}

/// A payload's packets, seek points and links.
pub(super) fn parts(payload: &[u8]) -> Option<(&[u8], &[SeekPoint], &[Link])> {
    let (rest, footer) = Footer::ref_from_suffix(payload).ok()?;
    let (rest, links) = <[Link]>::ref_from_suffix_with_elems(rest, footer.link_count.get() as usize).ok()?;
    let (packets, points) =
        <[SeekPoint]>::ref_from_suffix_with_elems(rest, footer.seek_point_count.get() as usize).ok()?;
    Some((packets, points, links))
}

/// Which decoded frame is the link's frame `within`, and how many follow it before the cut.
fn decoded_frame(link: &Link, within: u64) -> Option<(u64, u64)> {
    let (cut_start, cut_end) = (link.cut_start.get(), link.cut_end.get());
    match within.checked_sub(cut_start) {
        Some(after_cut) => Some((cut_end.checked_add(after_cut)?, u64::MAX)),
        None => Some((within, cut_start - within)),
    }
}

impl OpenLink {
    fn new(
        index: usize,
        packets: &[u8],
        mut offset: u64,
        channels: usize,
        earlier: Option<Self>,
    ) -> Option<Self> {
        let headers = Headers::parse(packet(packets, &mut offset)?, packet(packets, &mut offset)?)
            .filter(|headers| usize::from(headers.channels) == channels)?;
        let mut decoder = match earlier {
            Some(earlier) if *earlier.decoder.headers() == headers => earlier.decoder,
            _ => Decoder::new(headers)?,
        };
        decoder.reset();
        Some(Self { index, decoder, next_packet: offset, samples: Vec::new(), first_frame: 0 })
    }

    /// The samples from a decoded frame to the end of its packet.
    fn samples_from(
        &mut self,
        frame: u64,
        packets: &[u8],
        points: &[SeekPoint],
        channels: usize,
    ) -> Option<&[i16]> {
        let end = |open: &Self| open.first_frame.checked_add((open.samples.len() / channels) as u64);
        if frame < self.first_frame || frame > end(self)? {
            let point =
                points.get(points.partition_point(|point| point.frame.get() <= frame).checked_sub(1)?)?;
            self.decoder.reset();
            self.samples.clear();
            (self.first_frame, self.next_packet) = (point.frame.get(), point.offset.get());
        }
        while end(self)? <= frame {
            self.first_frame = end(self)?;
            self.samples.clear();
            self.decoder.decode(packet(packets, &mut self.next_packet)?, &mut self.samples)?;
        }
        self.samples.get(frame.checked_sub(self.first_frame)? as usize * channels..)
    }
}

pub(super) fn packet<'a>(packets: &'a [u8], offset: &mut u64) -> Option<&'a [u8]> {
    let (len, rest) = U16::read_from_prefix(packets.get(usize::try_from(*offset).ok()?..)?).ok()?;
    *offset += size_of::<U16>() as u64 + u64::from(len.get());
    rest.get(..len.get().into())
}
