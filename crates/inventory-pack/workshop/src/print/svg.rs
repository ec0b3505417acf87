//! Writes pages as one SVG picture, each under the last.

use std::io::{self, BufWriter, Write};

use svg::node::Text as Escaped;

use super::direction::with_isolates;
use super::page::{Anchor, BLACK, Grey, Mark, Page, Paper, Pen, Text};

const FONTS: &str = "'DejaVu Sans', Verdana, sans-serif";
const GAP_BETWEEN_PAGES: f32 = 12.0;

pub(super) fn write(sink: impl Write, title: &str, pages: &[Page], paper: Paper) -> io::Result<()> {
    let mut sink = BufWriter::new(sink);
    let [width, height] = paper.size();
    let pitch = f64::from(height + GAP_BETWEEN_PAGES);
    let total = pitch * pages.len() as f64 - f64::from(GAP_BETWEEN_PAGES);
    writeln!(
        sink,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{total:.2}pt" viewBox="0 0 {width} {total:.2}" font-family="{FONTS}" stroke-linecap="round">"#
    )?;
    writeln!(sink, "<title>{}</title>", Escaped::new(title))?;
    for (index, page) in pages.iter().enumerate() {
        writeln!(sink, r#"<g class="page" transform="translate(0 {:.2})">"#, pitch * index as f64)?;
        writeln!(sink, r##"<rect width="{width}" height="{height}" fill="#fff" stroke="#ccc"/>"##)?;
        page.marks.iter().try_for_each(|mark| write_mark(&mut sink, mark))?;
        writeln!(sink, "</g>")?;
    }
    writeln!(sink, "</svg>")?;
    sink.flush()
}

fn write_mark(sink: &mut impl Write, mark: &Mark) -> io::Result<()> {
    match mark {
        Mark::Fill(area, grey) => {
            let [x, y, width, height] = [area.left, area.top, area.width, area.height].map(rounded);
            let fill = colour(*grey);
            writeln!(
                sink,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
            )
        }
        Mark::Line(from, to, pen) => {
            let ([x1, y1], [x2, y2]) = (from.map(rounded), to.map(rounded));
            let (stroke, width) = (colour(pen.grey), rounded(pen.width));
            write!(
                sink,
                r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{stroke}" stroke-width="{width}""#
            )?;
            if pen.is_dashed {
                write!(sink, r#" stroke-dasharray="{}""#, Pen::DASH)?;
            }
            writeln!(sink, "/>")
        }
        Mark::Text(text) => write_text(sink, text),
    }
}

fn write_text(sink: &mut impl Write, text: &Text) -> io::Result<()> {
    let [x, y] = text.at.map(rounded);
    write!(sink, r#"<text x="{x}" y="{y}" font-size="{}""#, text.style.size)?;
    if text.style.is_bold {
        write!(sink, r#" font-weight="bold""#)?;
    }
    match text.anchor {
        Anchor::Start => {}
        Anchor::Middle => write!(sink, r#" text-anchor="middle""#)?,
        Anchor::End => write!(sink, r#" text-anchor="end""#)?,
    }
    if text.grey != BLACK {
        write!(sink, r#" fill="{}""#, colour(text.grey))?;
    }
    if text.is_upward {
        write!(sink, r#" transform="rotate(-90 {x} {y})""#)?;
    }
    writeln!(sink, ">{}</text>", Escaped::new(with_isolates(&text.words)))
}

fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn colour(grey: Grey) -> String {
    format!("#{grey:02x}{grey:02x}{grey:02x}")
}
