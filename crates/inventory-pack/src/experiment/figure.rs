//! A comparison as a picture.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Comparison, Trial};
use crate::render::{Section, svg_figure};
use crate::{Answer, Layout, Method};

const ITEMS: &str = "Each item has one colour throughout, and where there is room its name or its \
    position in the list, from 0. Grey is empty.";

impl Comparison {
    /// Draws every layout, with a key, as a whole SVG file. It is as wide as a sheet of A4, and one
    /// problem's layouts fit on one sheet.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_svg(&self, mut sink: impl Write) -> io::Result<()> {
        let methods = self.methods.iter().copied().chain([Method::Auto]).collect_vec();
        let sections = self.trials.iter().map(|trial| Section {
            title: &trial.name,
            problem: &trial.problem,
            panels: methods.iter().map(|&method| panel(trial, method)).collect(),
        });
        let terms = methods.iter().map(|method| format!("{method}: {}", method.description()));
        let any_is_strip = |is_strip| self.trials.iter().any(|trial| trial.is_strip() == is_strip);
        let notes = [
            (true, ITEMS),
            (any_is_strip(false), "A gap is the share of auto's profit that a method misses."),
            (any_is_strip(true), "A strip's gap is the share by which it is higher than auto's."),
            (self.any_refused(), "n/a: the method does not support a rule of the problem."),
        ];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        let svg = svg_figure(&sections.collect_vec(), &terms.collect_vec(), &notes.collect_vec());
        sink.write_all(svg.as_bytes())
    }
}

fn panel(trial: &Trial, method: Method) -> ([String; 2], Option<&Layout>) {
    let Some(status) = trial.status(method) else {
        return ([format!("{method}: n/a"), String::new()], None);
    };
    let Some(figure) = trial.shown_figure(method) else {
        return ([format!("{method}: no layout"), status.to_string()], None);
    };
    let standing = match trial.gap(method).filter(|_| method != Method::Auto) {
        Some(gap) => format!("gap {:.1}%", 100.0 * gap),
        None => status.to_string(),
    };
    let layout = trial.answer(method).map(Answer::layout);
    ([format!("{method}: {} {figure}", trial.measure()), standing], layout)
}
