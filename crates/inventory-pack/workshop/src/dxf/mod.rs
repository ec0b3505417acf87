//! Writes a plan's sheets as one DXF drawing, at full size, for CAD and CAM programs.

mod file;
mod names;

use std::io::{self, Write};

use dxf::entities::{Entity, EntityType, Polyline, Text, Vertex};
use dxf::enums::{HorizontalTextJustification, VerticalTextJustification};
use dxf::tables::Layer;
use dxf::{Color, Drawing, Point};
use itertools::{Itertools, izip};
use unicode_width::UnicodeWidthStr;

use super::Job;
use super::plan::{BatchPlan, CutPlan};
use super::sheet_layout::SheetLayout;
use super::words::part_title;
use crate::model::Rect;

/// The start of each layer's name, and its number in AutoCAD's palette: grey, black or white, and green.
const LAYERS: [(&str, u8); 3] = [("SHEETS", 8), ("PARTS", 7), ("LABELS", 3)];
const SHEETS_IN_A_ROW: usize = 8;
/// The tallest writing is this share of the longest sheet.
const WRITING: f64 = 1.0 / 80.0;
/// A letter's width as a share of its height, on the wide side.
const LETTER_WIDTH: f64 = 0.9;

/// A place in the drawing, in the job's whole numbers.
type Spot = [f64; 2];

struct Draughtsman<'a> {
    job: &'a Job,
    drawing: Drawing,
    /// The height of the tallest writing.
    writing: f64,
    /// The corner of the next sheet.
    corner: Spot,
    /// The far corner of all that is drawn.
    extent: Spot,
    /// Sheets start at multiples of this, and at least this far apart.
    grid: f64,
}

impl CutPlan<'_> {
    /// Writes every sheet and bar into one DXF drawing, of release 12. The sink needs no buffer.
    ///
    /// Each sheet and each part is a closed polyline at its true size. Each material has three layers, such as
    /// `SHEETS_Birch_18_mm`, `PARTS_Birch_18_mm` and `LABELS_Birch_18_mm`, and rows of its own. The first sheet's corner is the origin.
    /// The drawing's unit is the job's [likely one](Job::likely_unit).
    ///
    /// # Errors
    /// When the sink fails, or the job has [too many parts](Job::check_part_count).
    pub fn write_dxf(&self, sink: impl Write) -> io::Result<()> {
        self.job.check_part_count().map_err(io::Error::other)?;
        let longest = self.layouts().map(|layout| layout.sheet().length()).max().unwrap_or(1);
        let mut draughtsman = Draughtsman {
            job: self.job,
            drawing: file::blank(),
            writing: f64::from(longest) * WRITING,
            corner: [0.0; 2],
            extent: [0.0; 2],
            grid: 10f64.powi((longest / 10).max(1).ilog10() as i32),
        };
        let batches = self.in_cutting_order();
        let endings = names::layer_endings(batches.clone().map(|plan| plan.batch));
        for (batch, ending) in izip!(batches, endings) {
            draughtsman.draw_batch(batch, &ending);
        }
        file::write(sink, &draughtsman.finish(), self.job.likely_unit())
    }
}

impl Draughtsman<'_> {
    fn draw_batch(&mut self, batch: &BatchPlan<'_>, ending: &str) {
        if batch.layouts.is_empty() {
            return;
        }
        let layers = LAYERS.map(|(start, colour)| {
            let (name, color) = (format!("{start}{ending}"), Color::from_index(colour));
            self.drawing.add_layer(Layer { name: name.clone(), color, ..Layer::default() });
            name
        });
        let sheets = (batch.layouts.iter())
            .flat_map(|layout| layout.numbers().map(move |number| (layout, number)));
        let in_a_row = if batch.batch.is_of_bars() { 1 } else { SHEETS_IN_A_ROW };
        for row in &sheets.chunks(in_a_row) {
            row.for_each(|(layout, number)| self.draw_sheet(layout, number, &layers));
            self.corner = [0.0, self.clear_of(self.extent[1])];
        }
    }

    fn draw_sheet(&mut self, layout: &SheetLayout<'_>, number: u64, layers: &[String; 3]) {
        let ([sheets, parts, labels], [x, y]) = (layers, self.corner);
        let sheet = layout.sheet();
        self.outline(&Rect::new(0, 0, sheet.length(), sheet.width()), sheets);
        let (cut_from, length) = (layout.batch.cut_from(), f64::from(sheet.length()));
        // A bar of no known width is too thin to write in, so its writing stands over it.
        let width =
            if cut_from.has_width() { sheet.width() } else { (4.0 * self.writing) as u32 + 1 };
        for (part, rect) in layout.parts() {
            self.outline(&rect, parts);
            let lines = [part_title(part), cut_from.size(self.job, part.length(), part.width())];
            let room = if cut_from.has_width() { rect } else { Rect { height: width, ..rect } };
            self.label(&room, lines.map(|line| names::text(&line)), labels);
        }
        let size = cut_from.size(self.job, sheet.length(), sheet.width());
        let title = [layout.numbered(number), size].into_iter().chain(cut_from.name(self.job));
        let (title, top) = (names::text(&title.format(", ").to_string()), y + f64::from(width));
        let height = self.writing.min(height_to_fit(&title, length));
        self.write(title, [x + length / 2.0, top + self.writing], height, false, labels);
        let far = [x + length, top + 2.0 * self.writing];
        self.extent = [0, 1].map(|axis| self.extent[axis].max(far[axis]));
        self.corner[0] = self.clear_of(far[0]);
    }

    fn clear_of(&self, edge: f64) -> f64 {
        ((edge / self.grid).ceil() + 1.0) * self.grid
    }

    /// Anticlockwise, as CAM programs expect of an outer contour.
    fn outline(&mut self, rect: &Rect, layer: &str) {
        let [left, bottom] =
            [self.corner[0] + f64::from(rect.x), self.corner[1] + f64::from(rect.y)];
        let [right, top] = [left + f64::from(rect.width), bottom + f64::from(rect.height)];
        let mut outline = Polyline::default();
        for spot in [[left, bottom], [right, bottom], [right, top], [left, top]] {
            let vertex = Vertex::new(self.point(spot));
            outline.add_vertex(&mut self.drawing, vertex);
        }
        outline.set_is_closed(true);
        self.add(EntityType::Polyline(outline), layer);
    }

    /// Two lines in the middle of a part, along its longer side, and small enough to stay inside it.
    fn label(&mut self, rect: &Rect, lines: [String; 2], layer: &str) {
        let [width, height] = [rect.width, rect.height].map(f64::from);
        let x = self.corner[0] + f64::from(rect.x) + width / 2.0;
        let y = self.corner[1] + f64::from(rect.y) + height / 2.0;
        let fitting = lines.iter().map(|line| height_to_fit(line, width.max(height)));
        let size = fitting.fold(self.writing.min(width.min(height) / 4.0), f64::min);
        for (line, rise) in izip!(lines, [0.8 * size, -0.8 * size]) {
            let is_upward = height > width;
            let middle = if is_upward { [x - rise, y] } else { [x, y + rise] };
            self.write(line, middle, size, is_upward, layer);
        }
    }

    fn write(&mut self, value: String, [x, y]: Spot, height: f64, is_upward: bool, layer: &str) {
        // Some programs place text by its middle, and others by where it starts.
        let [along, across] = [0.4 * LETTER_WIDTH * value.width() as f64 * height, height / 2.0];
        let start = if is_upward { [x + across, y - along] } else { [x - along, y - across] };
        let text = Text {
            value,
            location: self.point(start),
            second_alignment_point: self.point([x, y]),
            text_height: self.length(height),
            rotation: if is_upward { 90.0 } else { 0.0 },
            horizontal_text_justification: HorizontalTextJustification::Center,
            vertical_text_justification: VerticalTextJustification::Middle,
            ..Text::default()
        };
        self.add(EntityType::Text(text), layer);
    }

    fn add(&mut self, kind: EntityType, layer: &str) {
        let mut entity = Entity::new(kind);
        entity.common.layer = layer.to_owned();
        self.drawing.add_entity(entity);
    }

    /// In the user's unit.
    fn length(&self, length: f64) -> f64 {
        length / 10f64.powi(self.job.units().length_places.into())
    }

    fn point(&self, [x, y]: Spot) -> Point {
        Point::new(self.length(x), self.length(y), 0.0)
    }

    /// The drawing, set to open with all of it in view.
    fn finish(mut self) -> Drawing {
        let far = self.point(self.extent);
        for view in self.drawing.view_ports_mut() {
            view.view_center = Point::new(far.x / 2.0, far.y / 2.0, 0.0);
            view.view_height = 1.1 * far.y.max(far.x);
        }
        self.drawing.header.maximum_drawing_extents = far;
        self.drawing
    }
}

fn height_to_fit(line: &str, length: f64) -> f64 {
    length / (LETTER_WIDTH * (line.width() + 2) as f64)
}
