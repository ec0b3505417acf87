//! Lets the library's errors and warnings advise this command's own flags.
//!
//! The task runner includes this file too, as it passes those flags on. So it uses only the library.

use inventory_pack::formats::{DecimalMark, Setting};

/// The flag that gives a setting.
pub(crate) fn flag_for(setting: Setting) -> String {
    match setting {
        Setting::Container => "`--container WxH`".into(),
        Setting::Stock => "`--stock`".into(),
        Setting::UnlimitedCopies => "`--copies unlimited`".into(),
        Setting::AllRequired => "`--all`".into(),
        Setting::Encoding => common_parse::cli::ENCODING_FLAG.into(),
        Setting::Format(None) => "`--format`".into(),
        Setting::Format(Some(format)) => format!("`--format {format}`"),
        Setting::DecimalMark(DecimalMark::Point) => "`--decimal-mark point`".into(),
        Setting::DecimalMark(DecimalMark::Comma) => "`--decimal-mark comma`".into(),
        Setting::Column(field) => format!("`--column {field}=HEADING`"),
        Setting::SkipUnsized => "`--skip-unsized`".into(),
        Setting::Unit => "`--unit`".into(),
        Setting::Worksheet => "`--worksheet`".into(),
        Setting::StockWorksheet => "`--stock-worksheet`".into(),
        Setting::CutList => "`inventory-pack cut`".into(),
        other => other.to_string(),
    }
}
