//! The DXF file round a drawing: its version, its unit and its fixed settings.
//!
//! It is of release 12, which every CAM program reads. AutoCAD refuses the later releases as `dxf` writes them.

use std::io::{self, BufWriter, Write};

use chrono::{Local, TimeZone};
use dxf::Drawing;
use dxf::enums::{AcadVersion, DrawingUnits, Units};
use itertools::Itertools;

use crate::model::LengthUnit;

/// The code of a marker that release 12 does not have. `dxf` writes it all the same, and ezdxf then fails.
const SUBCLASS: &[u8] = b"100\r\n";

/// It has no date, so that a plan always gives the same file.
pub(super) fn blank() -> Drawing {
    let mut drawing = Drawing::new();
    let header = &mut drawing.header;
    (header.version, header.handles_enabled) = (AcadVersion::R12, false);
    // A date is written as the time since this day began, in the computer's zone.
    let start = Local.with_ymd_and_hms(1900, 1, 1, 0, 0, 0).earliest().unwrap_or_default();
    (header.creation_date, header.update_date) = (start, start);
    // The usual stroke font has only Latin letters.
    drawing.styles_mut().for_each(|style| style.primary_font_file_name = "arial.ttf".into());
    drawing
}

pub(super) fn write(
    sink: impl Write,
    drawing: &Drawing,
    unit: Option<LengthUnit>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    drawing.save(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    let (mut sink, mut settings) = (BufWriter::new(sink), Some(unit_settings(unit)));
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for (code, value) in lines.tuples().filter(|&(code, _)| code != SUBCLASS) {
        sink.write_all(code)?;
        sink.write_all(value)?;
        // After the release's name go the units, which `dxf` keeps for later ones.
        // A reader passes over a setting that it does not know.
        if (code, value) == (b"  1\r\n", b"AC1009\r\n") {
            for (name, value) in settings.take().into_iter().flatten() {
                write!(sink, "  9\r\n{name}\r\n 70\r\n{value}\r\n")?;
            }
        }
    }
    sink.flush()
}

fn unit_settings(unit: Option<LengthUnit>) -> [(&'static str, i16); 2] {
    let code = match unit {
        Some(LengthUnit::Millimetre) => Units::Millimeters,
        Some(LengthUnit::Centimetre) => Units::Centimeters,
        Some(LengthUnit::Metre) => Units::Meters,
        Some(LengthUnit::Inch) => Units::Inches,
        Some(LengthUnit::Foot) => Units::Feet,
        _ => Units::Unitless,
    };
    let is_metric = unit.is_none_or(LengthUnit::is_metric);
    let system = if is_metric { DrawingUnits::Metric } else { DrawingUnits::English };
    [("$INSUNITS", code as i16), ("$MEASUREMENT", system as i16)]
}
