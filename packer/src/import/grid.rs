//! Any picture, cut into a sheet's frames by a rule's `grid`.

use std::io::Write;

use super::importer::Importer;
use super::input::{Input, Opened};
use super::picture::{BYTES_PER_PIXEL, Picture, with_capacity};
use super::product::{Form, Product};
use super::sheet::{self, Sheet, USUAL_FRAME_MS};
use crate::config::GridSettings;
use crate::diagnostic::{Diagnostic, Failure, changed_during_build, damaged};

/// Holds the importer of the picture's format.
pub struct Grid(pub &'static dyn Importer);

struct Cells {
    whole: Picture,
    frame: Picture,
    columns: u32,
    rows: u32,
    margin: u32,
    spacing: u32,
}

struct Decoded {
    cells: Cells,
    pixels: Vec<u8>,
}

impl Importer for Grid {
    fn version(&self) -> u32 {
        self.0.version()
    }

    fn inspect(&self, input: &mut Input) -> Result<Vec<Product>, Diagnostic> {
        let (settings, whole) = (&input.source.settings.grid, self.0.inspect(input)?.remove(0));
        let cells = Cells::new(&whole, settings)?;
        input.diagnostics.extend(cells.leftover_warning(settings));
        let count = (cells.columns * cells.rows) as usize;
        let mut sheet =
            Sheet { frame_ms: vec![settings.frame_ms.unwrap_or(USUAL_FRAME_MS); count], ..Sheet::default() };
        let order = format!(
            "frames count from 0, row by row, and this grid is {} across and {} down",
            cells.columns, cells.rows
        );
        sheet.add_animations(settings, &order)?;
        let mut products = sheet.products(input.source, cells.frame)?;
        for (number, frame) in (0_u32..).zip(&mut products[..count]) {
            *frame = frame.clone().with_notes(&(number, &whole));
        }
        Ok(products)
    }

    fn write(&self, input: &mut Input, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (_, whole): (u32, Product) = product.notes()?;
        let (cells, mut pixels) =
            (Cells::new(&whole, &input.source.settings.grid)?, with_capacity(whole.size())?);
        self.0.write(input, &whole, &mut pixels)?;
        if pixels.len() as u64 != whole.size() {
            return Err(damaged("it decodes to another size than its header gives").into());
        }
        input.keep_open(Decoded { cells, pixels }).write(product, out)
    }
}

impl Cells {
    fn new(whole: &Product, settings: &GridSettings) -> Result<Self, Diagnostic> {
        let (&Form::Picture(whole), Some(([width, height], rule))) = (&whole.form, &settings.cell) else {
            return Err(changed_during_build());
        };
        let GridSettings { margin, spacing, .. } = *settings;
        let count = |side: u32, cell: u32| (side + spacing).saturating_sub(margin) / (cell + spacing);
        let (columns, rows) = (count(whole.width, *width), count(whole.height, *height));
        if columns == 0 || rows == 0 {
            let message = format!(
                "a picture of {}×{} has no room for a cell of {width}×{height} after a margin of {margin}",
                whole.width, whole.height
            );
            return Err(rule.blame(
                Diagnostic::error(message)
                    .with_help("`grid` is the width and height of one frame, in pixels"),
            ));
        }
        let frame = Picture {
            extra_memory: whole.size() * 3 + whole.extra_memory,
            ..Picture::new(*width, *height, true)?
        };
        sheet::check_frames(u64::from(columns * rows), frame).map_err(|error| rule.blame(error))?;
        Ok(Self { whole, frame, columns, rows, margin, spacing })
    }

    /// Half a cell, or an eighth of a side, is more than an artist leaves by design.
    fn leftover_warning(&self, settings: &GridSettings) -> Option<Diagnostic> {
        let (whole, frame) = (self.whole.sides(), self.frame.sides());
        let over = |axis: usize, count: u32| {
            whole[axis] + self.spacing - self.margin - count * (frame[axis] + self.spacing)
        };
        let over = [over(0, self.columns), over(1, self.rows)];
        let is_much = |axis: usize| {
            let unexplained = over[axis].saturating_sub(self.margin.max(self.spacing));
            unexplained * 2 >= frame[axis] || unexplained * 8 > whole[axis]
        };
        let warning = Diagnostic::warning(format!(
            "cells of {}×{} leave {} columns and {} rows of pixels over, in a picture of {}×{}",
            frame[0], frame[1], over[0], over[1], whole[0], whole[1]
        ));
        let rule = &settings.cell.as_ref().filter(|_| is_much(0) || is_much(1))?.1;
        Some(rule.blame(warning.with_help("check `grid`, `margin` and `spacing`, or crop the picture")))
    }
}

impl Opened for Decoded {
    fn write(&self, product: &Product, out: &mut dyn Write) -> Result<(), Failure> {
        let (Cells { whole, frame, columns, margin, spacing, .. }, number) =
            (&self.cells, product.notes::<u32>()?);
        let (x, y) = (
            margin + number % columns * (frame.width + spacing),
            margin + number / columns * (frame.height + spacing),
        );
        for row in self
            .pixels
            .chunks(whole.width as usize * BYTES_PER_PIXEL)
            .skip(y as usize)
            .take(frame.height as usize)
        {
            out.write_all(&row[x as usize * BYTES_PER_PIXEL..][..frame.width as usize * BYTES_PER_PIXEL])?;
        }
        Ok(())
    }
}
