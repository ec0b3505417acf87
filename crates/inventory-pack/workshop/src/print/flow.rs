//! Sets things one under another, and starts a new page when one is full.

use super::lettering::{Ruler, Style, cleaned};
use super::page::{Anchor, Area, Mark, Page, Paper, Pen, Text};

/// Half an inch, which any printer can reach.
const MARGIN: f32 = 36.0;
const FOOTER_HEIGHT: f32 = 14.0;
const PAGE_NUMBER_WIDTH: f32 = 85.0;

const TITLE: Style = Style::bold(15.0);
const HEADING: Style = Style::bold(10.5);
pub(super) const BODY: Style = Style::plain(9.0);
pub(super) const NOTE: Style = Style::plain(7.5);

const MAX_TITLE_LINES: usize = 3;

pub(super) struct Flow {
    pub(super) ruler: Ruler,
    finished: Vec<Page>,
    page: Page,
    /// The part of a page that is written on.
    pub(super) frame: Area,
    /// Where the next thing goes.
    pub(super) top: f32,
    /// The title of the section, which its further pages repeat.
    section: String,
}

impl Flow {
    pub(super) fn new(paper: Paper, ruler: &Ruler) -> Self {
        let [width, height] = paper.size().map(|side| side - 2.0 * MARGIN);
        let frame = Area { left: MARGIN, top: MARGIN, width, height: height - FOOTER_HEIGHT };
        let (finished, page, section) = Default::default();
        Self { ruler: ruler.clone(), finished, page, frame, top: MARGIN, section }
    }

    pub(super) fn add(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.page.marks.extend(marks);
    }

    /// Starts a page with a title, and with a notice in a box beside it.
    pub(super) fn section(&mut self, title: &str, notice: Option<&str>) {
        self.turn_page();
        self.section = cleaned(title);
        self.page.bookmark = Some(self.section.clone());
        let mut width = self.frame.width;
        if let Some(notice) = notice {
            let box_width = self.ruler.width(HEADING, notice) + 14.0;
            let left = self.frame.right() - box_width;
            let area = Area { left, top: self.top, width: box_width, height: TITLE.line_height() };
            let [x, y] = area.centre();
            self.add(area.outline(Pen::black(1.5)));
            let at = [x, y + HEADING.baseline_offset()];
            self.add([Mark::Text(Text::new(notice, at, HEADING, Anchor::Middle))]);
            width -= box_width + 10.0;
        }
        for line in self.ruler.wrapped(TITLE, &self.section, width, MAX_TITLE_LINES) {
            self.line(line, TITLE);
        }
        self.top += 4.0;
    }

    /// It stays on one page with this much of what it heads.
    pub(super) fn heading(&mut self, text: &str, kept_with: f32) {
        self.top += 6.0;
        self.make_room(HEADING.line_height() + 2.0 + kept_with);
        self.paragraph(text, HEADING);
    }

    pub(super) fn paragraph(&mut self, text: &str, style: Style) {
        for line in self.ruler.wrapped(style, &cleaned(text), self.frame.width, usize::MAX) {
            self.make_room(style.line_height());
            self.line(line, style);
        }
        self.top += 2.0;
    }

    fn line(&mut self, text: String, style: Style) {
        let at = [self.frame.left, self.top + style.line_height() / 2.0 + style.baseline_offset()];
        self.add([Mark::Text(Text::new(text, at, style, Anchor::Start))]);
        self.top += style.line_height();
    }

    /// Goes on to a new page unless this much is left of this one. Returns whether it did.
    pub(super) fn make_room(&mut self, height: f32) -> bool {
        let is_full = self.top + height > self.frame.bottom();
        if is_full {
            const SUFFIX: &str = " (continued)";
            let at = [self.frame.right() - PAGE_NUMBER_WIDTH, self.frame.bottom() + FOOTER_HEIGHT];
            self.add([Mark::Text(Text::new(
                "More on the next page",
                at,
                Style::bold(NOTE.size),
                Anchor::End,
            ))]);
            self.turn_page();
            let room = self.frame.width - self.ruler.width(HEADING, SUFFIX);
            let title = self.ruler.clipped(HEADING, &self.section, room);
            self.line(title + SUFFIX, HEADING);
            self.top += 8.0;
        }
        is_full
    }

    fn turn_page(&mut self) {
        if !self.page.marks.is_empty() {
            self.page.marks.shrink_to_fit();
            self.finished.push(std::mem::take(&mut self.page));
        }
        self.top = self.frame.top;
    }

    /// The pages, each with this footer and its number.
    pub(super) fn finish(mut self, footer: &str) -> Vec<Page> {
        self.turn_page();
        let footer = self.ruler.clipped(NOTE, &cleaned(footer), 0.6 * self.frame.width);
        let (count, baseline) = (self.finished.len(), self.frame.bottom() + FOOTER_HEIGHT);
        for (number, page) in (1..).zip(&mut self.finished) {
            let number = format!("Page {number} of {count}");
            page.marks.extend([
                Mark::Text(Text::new(&footer, [self.frame.left, baseline], NOTE, Anchor::Start)),
                Mark::Text(Text::new(number, [self.frame.right(), baseline], NOTE, Anchor::End)),
            ]);
        }
        self.finished
    }
}
