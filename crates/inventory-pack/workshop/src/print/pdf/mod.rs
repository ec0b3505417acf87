//! Writes pages as a PDF.

mod file;
mod font;

use std::io::{self, Write};

use itertools::Itertools;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Rect, Ref, Str, TextStr};

use super::page::{Anchor, Grey, Mark, Page, Paper, Pen, Text, WHITE};
use file::File;
use font::Font;

/// Returns the characters that the font lacks.
pub(super) fn write(
    mut sink: impl Write,
    title: &str,
    pages: &[Page],
    paper: Paper,
) -> io::Result<Vec<char>> {
    let mut file = File::new();
    let [catalog, info, tree, plain, bold] = [(); 5].map(|()| file.new_id());
    let mut fonts = [false, true].map(Font::new);
    let [width, height] = paper.size();
    let (mut ids, mut bookmarks) = (Vec::new(), Vec::new());
    for page in pages {
        let (contents, id) = (file.add_stream(&draw(page, height, &mut fonts)), file.new_id());
        (file.pdf.page(id).parent(tree).contents(contents))
            .media_box(Rect::new(0.0, 0.0, width, height))
            .resources()
            .fonts()
            .pairs([(fonts[0].name(), plain), (fonts[1].name(), bold)]);
        ids.push(id);
        bookmarks.extend(page.bookmark.as_deref().map(|name| (name, id)));
    }
    fonts[0].embed(&mut file, plain)?;
    fonts[1].embed(&mut file, bold)?;
    let outline = add_outline(&mut file, &bookmarks);
    file.pdf.pages(tree).count(ids.len() as i32).kids(ids);
    file.pdf.catalog(catalog).pages(tree).outlines(outline);
    file.pdf.document_info(info).title(TextStr(title)).producer(TextStr("inventory-pack"));
    sink.write_all(&file.pdf.finish())?;
    sink.flush()?;
    Ok(fonts.iter().flat_map(Font::lacking).sorted_unstable().dedup().collect())
}

/// The list of contents that a viewer shows beside the pages.
fn add_outline(file: &mut File, bookmarks: &[(&str, Ref)]) -> Ref {
    let root = file.new_id();
    let ids = bookmarks.iter().map(|_| file.new_id()).collect_vec();
    for (index, &(name, page)) in bookmarks.iter().enumerate() {
        let mut entry = file.pdf.outline_item(ids[index]);
        entry.title(TextStr(name)).parent(root).dest().page(page).fit();
        if let Some(&previous) = ids[..index].last() {
            entry.prev(previous);
        }
        if let Some(&next) = ids.get(index + 1) {
            entry.next(next);
        }
    }
    let mut outline = file.pdf.outline(root);
    if let Some((&first, &last)) = ids.first().zip(ids.last()) {
        outline.first(first).last(last).count(ids.len() as i32);
    }
    root
}

/// A page's drawing commands. PDF measures from the bottom of the page.
fn draw(page: &Page, height: f32, fonts: &mut [Font; 2]) -> Vec<u8> {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::RoundCap);
    for mark in &page.marks {
        match mark {
            Mark::Fill(area, grey) => {
                (content.set_fill_gray(lightness(*grey)))
                    .rect(area.left, height - area.bottom(), area.width, area.height)
                    .fill_nonzero();
            }
            Mark::Line(from, to, pen) => {
                (content.set_stroke_gray(lightness(pen.grey)).set_line_width(pen.width))
                    .set_dash_pattern(pen.is_dashed.then_some(Pen::DASH), 0.0)
                    .move_to(from[0], height - from[1])
                    .line_to(to[0], height - to[1])
                    .stroke();
            }
            Mark::Text(text) => {
                draw_text(&mut content, text, height, &mut fonts[usize::from(text.style.is_bold)]);
            }
        }
    }
    content.finish().into_vec()
}

fn draw_text(content: &mut Content, text: &Text, height: f32, font: &mut Font) {
    let lead = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => text.style.width(&text.words) / 2.0,
        Anchor::End => text.style.width(&text.words),
    };
    let (x, y) = (text.at[0], height - text.at[1]);
    let placing = if text.is_upward {
        [0.0, 1.0, -1.0, 0.0, x, y - lead]
    } else {
        [1.0, 0.0, 0.0, 1.0, x - lead, y]
    };
    (content.set_fill_gray(lightness(text.grey)).begin_text())
        .set_font(font.name(), text.style.size)
        .set_text_matrix(placing)
        .show(Str(&font.encode(&text.words)))
        .end_text();
}

fn lightness(grey: Grey) -> f32 {
    f32::from(grey) / f32::from(WHITE)
}
