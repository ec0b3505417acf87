//! Writes placements for a spreadsheet.

use std::io::{self, BufWriter, Write};

use common_parse::printable;

use crate::model::{Layout, Problem};

const HEADER: &str =
    "item,id,name,container,container_id,container_name,x,y,width,height,rotated,profit,weight";

/// Writes one CSV row for each placement, in the user's units. The sink needs no buffer.
///
/// A name that a spreadsheet would run as a formula gets a leading apostrophe.
///
/// # Errors
/// When the sink fails, or a placement names an item or container that the problem lacks.
pub fn write_placements(sink: impl Write, problem: &Problem, layout: &Layout) -> io::Result<()> {
    let (mut sink, units) = (BufWriter::with_capacity(1 << 16, sink), problem.units);
    writeln!(sink, "{HEADER}")?;
    for placement in layout.placements() {
        let (item, container) = (problem.items.get(placement.item))
            .zip(problem.containers.get(placement.container))
            .ok_or_else(|| {
                io::Error::new(io::ErrorKind::InvalidInput, "the layout is of another problem")
            })?;
        let (width, height) = item.size(placement.rotated);
        write!(sink, "{},{},{},", placement.item, cell(item.id()), cell(item.name()))?;
        write!(
            sink,
            "{},{},{},",
            placement.container,
            cell(container.id()),
            cell(container.name())
        )?;
        for length in [placement.x, placement.y, width, height] {
            write!(sink, "{},", units.length(length))?;
        }
        let (profit, weight) = (units.profit(item.profit), units.weight(item.weight));
        writeln!(sink, "{},{profit},{weight}", placement.rotated)?;
    }
    sink.flush()
}

fn cell(text: Option<&str>) -> String {
    let mut text = printable(text.unwrap_or_default()).into_owned();
    let is_formula = |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula(&text) {
        text.insert(0, '\'');
    }
    // A spreadsheet may split at semicolons, whatever the file means.
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
