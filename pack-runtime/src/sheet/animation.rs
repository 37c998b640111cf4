use std::fmt;
use std::time::Duration;

use super::frame::{Frame, Frames};
use crate::format::Span;
use crate::format::sheet::{AnimationRecord, PING_PONG, REVERSE, Step};

/// A named run of a sheet's frames: an Aseprite tag, or an entry of a rule's `animations`.
///
/// It holds no state. The game keeps the time since it began, and asks for the [frame](Self::frame_at).
#[derive(Clone, Copy)]
pub struct Animation<'a> {
    pub(super) frames: Frames<'a>,
    pub(super) record: AnimationRecord,
    pub(super) data: Span,
}

/// The order in which an [`Animation`] plays its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnimationDirection {
    /// 0, 1, 2, 0, 1, 2.
    Forward,
    /// 2, 1, 0, 2, 1, 0.
    Reverse,
    /// 0, 1, 2, 1, 0, 1.
    PingPong,
    /// 2, 1, 0, 1, 2, 1.
    PingPongReverse,
}

/// The lengths in milliseconds of an animation's passes. One that turns round doesn't show its end frame twice.
struct Passes {
    first: u64,
    /// Back towards where the first began, and then away again. Zero unless it turns round.
    turning: [u64; 2],
}

impl<'a> Animation<'a> {
    /// Its name.
    pub fn name(&self) -> &'a str {
        self.frames.payload.text(self.record.name)
    }

    /// The text that the artist gave its tag, or nothing.
    pub fn user_text(&self) -> &'a str {
        self.frames.payload.text(self.data)
    }

    /// Its frames in forward order, whatever its direction.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame<'a>> + Clone + use<'a> {
        let (frames, steps) = (self.frames, self.steps());
        (0..steps.len()).map(move |at| frames.step(steps, at))
    }

    /// The order in which it plays them.
    pub fn direction(&self) -> AnimationDirection {
        match (self.record.direction & PING_PONG != 0, self.is_reversed()) {
            (false, false) => AnimationDirection::Forward,
            (false, true) => AnimationDirection::Reverse,
            (true, false) => AnimationDirection::PingPong,
            (true, true) => AnimationDirection::PingPongReverse,
        }
    }

    /// How many passes it plays, or 0 for no end. As in Aseprite, there and back are two passes.
    pub fn repeat(&self) -> u32 {
        self.record.repeat.get().into()
    }

    /// The time that all its passes take, or `None` if it has no end.
    pub fn duration(&self) -> Option<Duration> {
        self.total_ms(&self.passes()).map(Duration::from_millis)
    }

    /// The frame to show this long after it began. Once it has ended, that is the last one shown.
    pub fn frame_at(&self, elapsed: Duration) -> Frame<'a> {
        let passes = self.passes();
        let last_ms = self.total_ms(&passes).map_or(u64::MAX, |total| total.saturating_sub(1));
        let time = u64::try_from(elapsed.as_millis()).unwrap_or(u64::MAX).min(last_ms);
        let [back, away] = passes.turning;
        // How far along the first pass the same frame was shown.
        let along = match time.checked_sub(passes.first) {
            Some(later) if back > 0 => match later % back.saturating_add(away) {
                turned if turned < back => back - 1 - turned,
                turned => passes.first - away + (turned - back),
            },
            _ => time % passes.first,
        };
        let forward = if self.is_reversed() { passes.first - 1 - along } else { along };
        let steps = self.steps();
        self.frames.step(steps, steps.partition_point(|step| step.end_ms.get() <= forward))
    }

    fn steps(&self) -> &'a [Step] {
        self.frames.payload.items(self.record.steps)
    }

    fn is_reversed(&self) -> bool {
        self.record.direction & REVERSE != 0
    }

    fn passes(&self) -> Passes {
        let steps = self.steps();
        let first = steps.last().map_or(0, |step| step.end_ms.get()).max(1);
        let (true, [start, ..], [.., before_end, _]) = (self.record.direction & PING_PONG != 0, steps, steps)
        else {
            return Passes { first, turning: [0; 2] };
        };
        let (without_end, without_start) =
            (before_end.end_ms.get().min(first), first.saturating_sub(start.end_ms.get()));
        Passes {
            first,
            turning: if self.is_reversed() {
                [without_start, without_end]
            } else {
                [without_end, without_start]
            },
        }
    }

    fn total_ms(&self, passes: &Passes) -> Option<u64> {
        let later = u64::from(self.repeat().checked_sub(1)?);
        let [back, away] = if passes.turning[0] > 0 { passes.turning } else { [passes.first; 2] };
        Some(
            passes
                .first
                .saturating_add(back.saturating_mul(later.div_ceil(2)))
                .saturating_add(away.saturating_mul(later / 2)),
        )
    }
}

impl fmt::Debug for Animation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "animation {:?} ({} frames, {:?})", self.name(), self.steps().len(), self.direction())
    }
}
